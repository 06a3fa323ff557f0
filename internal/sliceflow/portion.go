package sliceflow

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says how much of its array a view shows.

// A cutting gathers the cuts on the way from a view back to its array.
type cutting struct {
	formal.Pin
	by       *Value // the last cut to make the view small
	sliced   bool   // the way has a Slice
	rejoined bool   // an append has put the rest of the array back
	picked   bool   // the view is one chosen from a list of pieces
}

// past adds what v does to the value that it is made from.
func (c cutting) past(v *Value) cutting {
	switch {
	case v.Kind == Slice:
		if c.sliced = true; c.rejoined {
			return c
		}
		return c.within(v, v.ownPin())
	case v.Kind == Append && v.Y.Whole() == v.X.Whole():
		c.rejoined = true
	case v.pin != nil:
		return c.within(v, *v.pin)
	case v.Kind == Load && c.Portion <= formal.Tail:
		if elem := VariableOf(v.X); elem.Kind == ElemAddr && (elem.Y != nil && !elem.Y.VariesByTurn() || elem.X.Kind == Slice && elem.X.Call == nil && elem.X.Length().IsFixed()) {
			c.picked = true
		}
	}
	return c
}

// within restates a cutting of v, which is itself the given part of something.
func (c cutting) within(v *Value, p formal.Pin) cutting {
	c.Inner = c.Inner || p.Inner
	if p.Portion < formal.Piece {
		c.Portion = max(c.Portion, p.Portion)
		return c
	}
	if c.picked && p.Repeated {
		p.Portion, p.Repeated, c.picked = max(p.Portion, formal.Scrap), false, false
	}
	if c.Portion < formal.Piece {
		c.by, c.Len = v, p.Len
	} else if !c.Repeated {
		p.Portion = max(p.Portion, formal.Scrap)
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
func (v *Value) ownPin() formal.Pin {
	var p formal.Pin
	switch {
	case v.Call == nil && v.pin != nil:
		return *v.pin
	case v.Call == nil:
		p.Portion, p.Inner = v.portion(), v.Lo != nil
		p.Truncated = p.Portion == formal.Piece && v.truncates()
	case v.pin == nil || v.pin.Portion >= formal.Piece && v.Hi != nil && v.portion() == formal.MostOfIt:
		return p
	default:
		p = *v.pin
	}
	if p.Portion >= formal.Piece {
		if n, fixed := v.Length().Constant(); fixed {
			p.Len = n
		} else if p.Truncated && v.Hi != nil {
			for _, limit := range v.Hi.leastOf() {
				if limit.Kind == Const {
					p.Len = limit.Int
				}
			}
		}
		l, from := v.At.Block.Loop, v.X.Whole()
		p.Repeated = p.Repeated || l != nil && (!l.Contains(from.At.Block) || from.IsCarried())
	}
	if v.Call == nil && v.Func.done {
		v.pin = new(p)
	}
	return p
}

func (v *Value) portion() formal.Portion {
	whole := v.X.Length()
	if n, fixed := v.Length().Constant(); fixed {
		if all, known := whole.Constant(); n == 0 || known && 2*n >= all {
			return formal.MostOfIt
		}
		return formal.Piece
	}
	fromLast := func(bound *Value) bool {
		return bound != nil && slices.ContainsFunc(bound.Amount().Terms, func(t Term) bool {
			return t.Atom.Kind == Opaque && strings.Contains(t.Atom.maker(), "s.LastIndex") // of strings or bytes
		})
	}
	switch {
	case v.Hi != nil && !v.X.endsNear(v.Hi) && !fromLast(v.Hi), fromLast(v.Lo), v.isLastFew():
		return formal.Piece
	case v.Offset().IsFixed():
		return formal.MostOfIt
	}
	return formal.Tail
}

// maker returns the qualified name of the function, or the name of the built-in, that yields v; or "".
func (v *Value) maker() string {
	if call, ok := v.Instruction().(*ssa.Call); ok {
		return cmp.Or(ssaview.Builtin(&call.Call), typeview.QualifiedName(ssaview.Object(&call.Call)))
	}
	return ""
}

// leastOf returns the arguments of the call of min that yields v, or nil.
func (v *Value) leastOf() (args []*Value) {
	if v.Kind == Opaque && v.maker() == "min" {
		for _, arg := range v.Instruction().(*ssa.Call).Call.Args {
			args = append(args, v.Func.Value(arg))
		}
	}
	return args
}

// isLastFew reports whether a Slice is the end of its operand, at a length that is a setting.
func (v *Value) isLastFew() bool {
	return v.Hi == nil && v.Lo != nil && v.Length().isSetting() && v.Length().AtLeast(0) && !v.X.Length().isSetting()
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
	if hi := v.Hi; hi != nil && hi.leastOf() != nil {
		return slices.ContainsFunc(hi.leastOf(), isLength)
	} else if hi != nil && hi.Kind == Phi && len(hi.Args) == 2 && !hi.At.Block.IsHeader() {
		return isLength(hi.Args[0]) && hi.Args[1].IsSetting() || isLength(hi.Args[1]) && hi.Args[0].IsSetting()
	}
	return v.standsInForOperand() && v.Func.GuardedBy(v.At, func(g Guard) bool {
		larger, smaller := g.Order()
		return larger != nil && isLength(larger) && smaller.IsSetting()
	})
}

// IsSetting reports whether a number is a setting, as opposed to a position that was found.
func (v *Value) IsSetting() bool { return v.Amount().isSetting() }

func (a Amount) isSetting() bool {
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
			return op.Kind == OpStore && (v.X.Address() == op.X && typeview.IsString(v.Type) ||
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
			if _, call := g.Cond.SSA.(*ssa.Call); g.Is && (call || g.Cond.Token == token.EQL && typeview.IsString(g.Cond.X.Type)) {
				return true
			}
		}
		return false
	})
}

// A View is a value as a part of one array.
type View struct {
	formal.Pin
	// Root is the first view of the array, and Maker the value that allocates it.
	Root, Maker *Value
	// Cut is what makes the view small, or nil if it is not.
	Cut *Value
}

// Views returns the arrays that v may keep alive, each once, with the least
// that v may show of it.
func (v *Value) Views() (views []View) {
	for m := range v.Func.forms(v) {
		view := m.view(v)
		i := slices.IndexFunc(views, func(o View) bool { return o.Root == view.Root })
		if i < 0 {
			views = append(views, view)
		} else if old := views[i].Pin; view.Portion > old.Portion {
			views[i] = view
			views[i].Pin = view.Or(old)
		} else {
			views[i].Pin = old.Or(view.Pin)
		}
	}
	return views
}

// view describes one form of v.
func (m form) view(v *Value) View {
	c := m.cut
	if m.root.Kind == Const && m.cause == nil {
		return View{Root: m.root, Maker: m.root} // its text is part of the program
	}
	if elem := VariableOf(m.root); elem.Kind == ElemAddr && m.root.Kind != Load && !m.cut.sliced && typeview.IsSlice(elem.X.Type) && !typeview.IsBytes(elem.X.Type) {
		c = c.within(m.root, formal.Pin{Portion: formal.Piece, Len: 1, Inner: true, Element: true, Repeated: elem.Y == nil || elem.Y.VariesByTurn()})
		forms := slices.Collect(v.Func.forms(elem.X))
		if len(forms) == 0 {
			return View{Root: m.root, Maker: m.root}
		}
		m = forms[max(0, slices.IndexFunc(forms, func(o form) bool { return o.root.Kind != Zero || o.cause != nil }))]
	}
	maker, length := m.root, v.Func.Pkg.layers.ArrayLength
	if c.Array = length(maker); m.cause != nil && (maker.IsNew() || maker.Kind == Zero || m.moved) {
		if c.Array.N < formal.LeastArray || m.moved {
			maker = m.cause.Result
			c.Array = length(maker)
		} else if maker.Origin == Zeroed && maker.Length().Is(0) && c.Portion == formal.MostOfIt {
			c.Portion, c.by = formal.Piece, m.cause.Result // what appends have used of the room
		}
	}
	if c.Portion == formal.Piece && c.Repeated && v.isSelected() {
		c.Portion, c.Repeated = formal.Scrap, false
	}
	return View{c.Pin, m.root, maker, c.by}
}

// pinOf returns the Pin of a form of v that a summary binds to a place. A
// function answers itself for what it makes small and leaves in an object, so
// only results, and a bare map or pointer, tell the caller of that.
func (m form) pinOf(v *Value, from, to formal.Ref) formal.Pin {
	tells := to.Root == formal.InResult || to.Root == formal.InParam && strings.Count(to.Path, ".") == 1
	switch {
	case from.Root == formal.Nil || from.Root == formal.FreshStruct || !tells && (m.cut.Truncated || !from.IsGiven()):
		return formal.Pin{}
	case !from.IsGiven():
		if p := m.view(v).Pin; p.Array.Kind != scale.Unknown || p.Portion >= formal.Piece {
			return p
		}
		return formal.Pin{}
	}
	p := m.cut.Pin
	if p.Portion == formal.Piece && p.Repeated && v.isSelected() {
		p.Portion, p.Repeated = formal.Scrap, false
	}
	return p
}

// tell passes on what a callee knows of a view that it returns or stores.
func (a *application) tell(root, view *Value, s formal.Shape) {
	p := s.Pin
	if p == (formal.Pin{}) || view.Whole() != root && (view.Whole().Kind != Append || view.Whole().X.Whole() != root) {
		return
	}
	if callee := a.call.Callee; callee != nil && callee.Pkg() != nil && p.Portion > formal.MostOfIt && callee.Exported() {
		p = documentedPin(callee, p)
	}
	if !s.From.IsGiven() {
		root.pin = &formal.Pin{Array: p.Array}
	} else if view == root {
		return
	}
	view.pin = &p
}

// wholeResults are packages whose results only trim their arguments, or fill arrays that are sized for them.
var wholeResults = []string{"io", "io/fs", "io/ioutil", "net/http/httputil", "os", "os/exec", "path", "path/filepath", "runtime/debug", "slices"}

// documentedPin corrects what the standard library's source suggests of a result.
func documentedPin(callee *types.Func, p formal.Pin) formal.Pin {
	switch pkg, name := callee.Pkg().Path(), callee.Name(); {
	case pkg == "regexp" && strings.HasPrefix(name, "Find") && p.Array.Kind == scale.Unknown:
		p.Portion = formal.Match
	case pkg == "strings" || pkg == "bytes":
		if strings.HasPrefix(name, "Split") || strings.HasPrefix(name, "Fields") || name == "Lines" || name == "Cut" {
			break
		}
		fallthrough
	case slices.Contains(wholeResults, pkg) && name != "Chunk", strings.HasPrefix(pkg, "encoding/") && pkg != "encoding/csv":
		p = formal.Pin{}
	}
	return p
}

// ArrayLength returns what the callee that made v says of the length of its array.
func (v *Value) ArrayLength() scale.Scale {
	if v.pin == nil {
		return scale.Scale{}
	}
	return v.pin.Array
}
