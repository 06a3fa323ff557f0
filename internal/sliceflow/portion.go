package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// This file says how much of its array a view shows.

// A portion is how much of an array a view shows.
type portion uint8

// The portions, the largest first.
const (
	mostOfIt portion = iota // all of it, but for some trimming
	Tail                    // the rest, from some point on
	Piece                   // one of the parts that it is divided into
	Scrap                   // a match, a chosen part, or a part of a part
)

// A Pin says how a view relates in size to the array that it keeps alive.
type Pin struct {
	Bulk    Bulk
	Portion portion
	// Len is the length of the view and Of that of the array, where the code fixes them.
	Len, Of int64
	// Inner says that the view may start after the array does.
	Inner bool
	// Repeated says that the view is one of a series cut from one array.
	Repeated bool
	// Truncated says that the code cuts the view to a limit, and so expects longer ones.
	Truncated bool
	// Element says that the view is a pointer to one element.
	Element bool
	// Stale says that the view was made by dropping slots that still hold pointers.
	Stale bool
}

// or returns a Pin that says the worst of both.
func (p Pin) or(q Pin) Pin {
	return Pin{
		Bulk: max(p.Bulk, q.Bulk), Portion: max(p.Portion, q.Portion), Len: max(p.Len, q.Len), Of: max(p.Of, q.Of),
		Inner: p.Inner || q.Inner, Repeated: p.Repeated || q.Repeated, Truncated: p.Truncated || q.Truncated,
		Element: p.Element || q.Element, Stale: p.Stale || q.Stale,
	}
}

// isNotable reports whether a caller needs to know of a string or pointer that is new.
func (p Pin) isNotable() bool {
	return p.Bulk >= Line || p.Truncated || p.Portion >= Piece && p.Bulk >= Sized
}

// A cutting gathers the cuts on the way from a view back to its array.
type cutting struct {
	Pin
	by       *Value // the last cut to make the view small
	first    *Value // the cut nearest to the array
	rejoined bool   // an append has put the rest of the array back
	picked   bool   // the view is one chosen from a list of pieces
}

// past adds what v does to the value that it is made from.
func (c cutting) past(v *Value) cutting {
	switch {
	case v.Kind == Slice:
		if c.first = v; c.rejoined {
			return c
		}
		return c.within(v, v.ownPin())
	case v.Kind == Append && v.Y.Whole() == v.X.Whole():
		c.rejoined = true
	case v.pin != nil:
		return c.within(v, *v.pin)
	case v.Kind == Load && c.Portion <= Tail:
		if elem := VariableOf(v.X); elem.Kind == ElemAddr && (elem.Y != nil && !elem.Y.VariesByTurn() || elem.X.Kind == Slice && elem.X.Call == nil && elem.X.Length().IsFixed()) {
			c.picked = true
		}
	}
	return c
}

// within restates a cutting of v, which is itself the given part of something.
func (c cutting) within(v *Value, p Pin) cutting {
	c.Inner = c.Inner || p.Inner
	if p.Portion < Piece {
		c.Portion = max(c.Portion, p.Portion)
		return c
	}
	if c.picked && p.Repeated {
		p.Portion, p.Repeated, c.picked = Scrap, false, false
	}
	if c.Portion < Piece {
		c.by, c.Len = v, p.Len
	} else if !c.Repeated {
		p.Portion = Scrap
	}
	c.Portion = max(c.Portion, p.Portion)
	c.Repeated, c.Truncated, c.Element = c.Repeated || p.Repeated, c.Truncated || p.Truncated, c.Element || p.Element
	return c
}

// VariesByTurn reports whether an index is a loop's counter or key.
func (v *Value) VariesByTurn() bool {
	return slices.ContainsFunc(v.Amount().Terms, func(t Term) bool {
		return t.Atom.At.Block.IsHeader() && (t.Atom.Kind == Phi || t.Atom.Kind == Opaque)
	})
}

// ownPin returns the part that a Slice is of its operand.
func (v *Value) ownPin() Pin {
	var p Pin
	switch {
	case v.Call == nil && v.pin != nil:
		return *v.pin
	case v.Call == nil:
		p.Portion, p.Inner = v.portion(), v.Lo != nil
		p.Truncated = p.Portion == Piece && v.truncates()
	case v.pin == nil || v.pin.Portion >= Piece && v.Hi != nil && v.portion() == mostOfIt:
		return p
	default:
		p = *v.pin
	}
	if p.Portion >= Piece {
		if n, fixed := v.Length().Constant(); fixed {
			p.Len = n
		}
		l, from := v.At.Block.Loop, v.X.Whole()
		p.Repeated = p.Repeated || l != nil && (!l.Contains(from.At.Block) || from.IsCarried())
	}
	if v.Call == nil && v.Func.done {
		v.pin = new(p)
	}
	return p
}

func (v *Value) portion() portion {
	whole := v.X.Length()
	if n, fixed := v.Length().Constant(); fixed {
		if all, known := whole.Constant(); n == 0 || known && 2*n >= all {
			return mostOfIt
		}
		return Piece
	}
	fromLast := func(bound *Value) bool {
		return bound != nil && slices.ContainsFunc(bound.Amount().Terms, func(t Term) bool {
			return t.Atom.Kind == Opaque && strings.HasPrefix(t.Atom.MakerName(), "LastIndex")
		})
	}
	switch {
	case v.Hi != nil && !v.X.endsNear(v.Hi) && !fromLast(v.Hi), fromLast(v.Lo), v.isLastFew():
		return Piece
	case v.Offset().IsFixed():
		return mostOfIt
	}
	return Tail
}

// isLastFew reports whether a Slice is the end of its operand, at a length that is a setting.
func (v *Value) isLastFew() bool {
	return v.Hi == nil && v.Lo != nil && v.Length().isLimit() && v.Length().AtLeast(0) && !v.X.Length().isLimit()
}

// endsNear reports whether an index is counted back from the end of v.
func (v *Value) endsNear(index *Value) bool {
	whole := v.Length()
	counted := func(a Amount) bool {
		if rest := whole.Minus(a); rest.AtLeast(-1) && !whole.IsFixed() && !slices.ContainsFunc(whole.Terms, func(t Term) bool { return rest.Coef(t.Atom) != 0 }) {
			return true
		}
		return a.Equals(v.Capacity())
	}
	return counted(index.Amount()) || slices.ContainsFunc(index.Amount().Terms, func(t Term) bool {
		phi := t.Atom
		return phi.IsCarried() && len(phi.Args) > 0 && counted(phi.Args[0].Amount())
	})
}

// truncates reports whether a Slice cuts its operand to a limit: it is made
// only of an operand that is too long, which otherwise serves in its place.
func (v *Value) truncates() bool {
	whole := v.X.Length()
	if whole.IsFixed() || v.Lo != nil && v.Hi != nil {
		return false
	}
	isLength := func(n *Value) bool { return n.Amount().Equals(whole) }
	if hi := v.Hi; hi != nil && hi.Kind == Opaque && hi.MakerName() == "min" {
		return slices.ContainsFunc(hi.Maker().Args, func(arg ssa.Value) bool { return isLength(v.Func.Value(arg)) })
	} else if hi != nil && hi.Kind == Phi && len(hi.Args) == 2 && !hi.At.Block.IsHeader() {
		return isLength(hi.Args[0]) && hi.Args[1].IsLimit() || isLength(hi.Args[1]) && hi.Args[0].IsLimit()
	}
	return v.standsInForOperand() && v.Func.GuardedBy(v.At, func(g Guard) bool {
		larger, smaller := g.Order()
		return larger != nil && isLength(larger) && smaller.IsLimit()
	})
}

// IsLimit reports whether a number is a setting, as opposed to a position that was found.
func (v *Value) IsLimit() bool { return v.Amount().isLimit() }

func (a Amount) isLimit() bool {
	return (!a.IsFixed() || a.Const > 1) && !slices.ContainsFunc(a.Terms, func(t Term) bool {
		return t.Atom.Kind != Param && t.Atom.Kind != Load && t.Atom.Kind != Member
	})
}

// standsInForOperand reports whether a Slice goes where its operand otherwise does.
func (v *Value) standsInForOperand() bool {
	has := func(values []*Value) bool { return slices.Contains(values, v.X) }
	return slices.ContainsFunc(v.Derived, func(d *Value) bool { return d.Kind == Phi && !d.At.Block.IsHeader() && has(d.Args) }) ||
		slices.ContainsFunc(v.Ops, func(op *Op) bool {
			if op.Kind == OpReturn {
				return slices.ContainsFunc(v.Func.Returns, func(ret *Op) bool { return ret != op && has(ret.Results) })
			}
			return op.Kind == OpStore && (v.X.Address() == op.X && IsString(v.Type) ||
				slices.ContainsFunc(op.X.stores, func(other *Op) bool { return other.Y == v.X }))
		})
}

// isSelected reports whether a loop stores v only when it passes a test.
func (v *Value) isSelected() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool {
		l := op.Block.Loop
		if op.Kind != OpStore || op.Y != v || l == nil || op.X.IsVariable() {
			return false
		}
		for g := range v.Func.Guards(op.Block) {
			if !l.Contains(g.At) || g.At == l.Header {
				break
			}
			if _, call := g.Cond.SSA.(*ssa.Call); g.Is && (call || g.Cond.Token == token.EQL && IsString(g.Cond.X.Type)) {
				return true
			}
		}
		return false
	})
}

// A View is a value as a part of one array.
type View struct {
	Pin
	// Root is the first view of the array, and Maker the value that allocates it.
	Root, Maker *Value
	// Cut is what makes the view small, or nil if it is not.
	Cut *Value
}

// Views returns the arrays that v may keep alive, each once, with the least
// that v may show of it.
func (v *Value) Views() (views []View) {
	for _, m := range v.Func.forms(v) {
		view := m.view(v)
		i := slices.IndexFunc(views, func(o View) bool { return o.Root == view.Root })
		if i < 0 {
			views = append(views, view)
		} else if old := views[i].Pin; view.Portion > old.Portion {
			views[i] = view
			views[i].Pin = view.or(old)
		} else {
			views[i].Pin = old.or(view.Pin)
		}
	}
	return views
}

// view describes one form of v.
func (m form) view(v *Value) View {
	c := m.cut
	if elem := VariableOf(m.root); elem.Kind == ElemAddr && m.root.Kind != Load && m.cut.first == nil && IsSlice(elem.X.Type) && !IsBytes(elem.X.Type) {
		c = c.within(m.root, Pin{Portion: Piece, Len: 1, Inner: true, Element: true, Repeated: elem.Y == nil || elem.Y.VariesByTurn()})
		forms := v.Func.forms(elem.X)
		if len(forms) == 0 {
			return View{Root: m.root, Maker: m.root}
		}
		m = forms[max(0, slices.IndexFunc(forms, func(o form) bool { return o.root.Kind != Zero || o.cause != nil }))]
	}
	bulk, of, maker := m.bulk(0)
	if root := m.root; (bulk == Large || bulk == Oversized && IsBytes(root.Type) && hasMargin(root.Capacity())) && root.Kind == Make && root.Origin == Zeroed && root.Length().Is(0) && m.cause != nil && c.Portion == mostOfIt {
		c.Portion, c.by = Piece, m.cause.Result // what appends have used of the room
	}
	if c.Portion == Piece && c.Repeated && v.isSelected() {
		c.Portion = Scrap
	}
	c.Bulk, c.Of = bulk, of
	return View{c.Pin, m.root, maker, c.by}
}

// pinOf returns the Pin of a form of v that a summary binds to a place. A
// function answers itself for what it makes small and leaves in an object, so
// only results, and a bare map or pointer, tell the caller of that.
func (m form) pinOf(v *Value, from, to Ref) Pin {
	tells := to.Root == InResult || to.Root == InParam && strings.Count(to.Path, ".") == 1
	switch {
	case from.Root == Nil || from.Root == FreshStruct || !tells && (m.cut.Truncated || !from.isGiven()):
		return Pin{}
	case !from.isGiven():
		if p := m.view(v).Pin; p.Bulk != NoBulk || p.Truncated {
			return p
		}
		return Pin{}
	}
	p := m.cut.Pin
	if p.Portion == Piece && p.Repeated && v.isSelected() {
		p.Portion = Scrap
	}
	if cut := m.cut.first; cut != nil && m.root.Kind == Param {
		p.Stale = cut.Func.Pkg.layers.LeavesPointers(cut)
	}
	return p
}

// tell passes on what a callee knows of a view that it returns or stores.
func (a *application) tell(root, view *Value, s Shape) {
	p := s.Pin
	if p == (Pin{}) || view.Whole() != root && (view.Whole().Kind != Append || view.Whole().X.Whole() != root) {
		return
	}
	if callee := a.call.Callee; callee != nil && callee.Pkg() != nil && p.Portion > mostOfIt {
		p = documentedPin(callee, p)
	}
	if !s.From.isGiven() {
		root.pin = &Pin{Bulk: p.Bulk, Of: p.Of}
	} else if view == root {
		return
	}
	view.pin = &p
	for cut := view; p.Stale && cut != root; cut = cut.X {
		if cut.X == root && cut != view {
			cut.pin = &Pin{Stale: true}
		}
	}
}

// documentedPin corrects what the standard library's source suggests of a result.
func documentedPin(callee *types.Func, p Pin) Pin {
	switch pkg, name := callee.Pkg().Path(), callee.Name(); {
	case inputNames[name] && inputs[QualifiedName(callee)] != NoBulk, p.Bulk != NoBulk && (pkg == "strings" || pkg == "bytes" || pkg == "regexp"):
		p = Pin{Bulk: min(p.Bulk, Sized)}
	case pkg == "regexp" && strings.HasPrefix(name, "Find"):
		p.Portion = Scrap
	case (pkg == "strings" || pkg == "bytes") && (strings.HasPrefix(name, "Trim") || name == "CutPrefix" || name == "CutSuffix" ||
		strings.HasPrefix(name, "To") || strings.HasPrefix(name, "Replace") || name == "Map"),
		strings.HasPrefix(pkg, "encoding/") && strings.Contains(name, "Decode"),
		pkg == "path" || pkg == "path/filepath" || pkg == "os/exec",
		pkg == "slices" && !strings.HasPrefix(name, "Chunk"):
		p = Pin{Bulk: p.Bulk, Of: p.Of, Stale: p.Stale}
	}
	return p
}

// IsStale reports whether the callee that made v says that it dropped slots which hold pointers.
func (v *Value) IsStale() bool { return v.pin != nil && v.pin.Stale }
