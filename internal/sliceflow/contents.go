package sliceflow

import "slices"

// Options returns the values that v may be: the operands of a φ-node or a
// Choice, or, for an element of a container that the function fills, what it
// put there. It returns nil when v is only itself.
func (f *Func) Options(v *Value) []*Value {
	switch v.Kind {
	case Phi, Choice:
		return v.Args
	case Load, Snapshot:
		return f.optionsAt(v.X)
	}
	return nil
}

func (f *Func) optionsAt(addr *Value) []*Value {
	switch addr.Kind {
	case ElemAddr:
		if addr.Y == nil && addr.X.isGiven() {
			return nil
		}
		return f.elementsOf(addr.X)
	case FieldAddr:
		structs := slices.Clone(f.optionsAt(addr.X))
		for i, s := range structs {
			structs[i] = f.Member(s, addr.Name)
		}
		return structs
	}
	return nil
}

// elementsOf returns what an element of a container may be, or nil if it is only itself.
func (f *Func) elementsOf(container *Value) []*Value {
	if c := f.contents[container]; c.elements != nil {
		return c.elements
	}
	elements, given := f.contentsOf(container)
	if len(given) == 1 && given[0] == container.Whole() {
		return nil
	}
	for _, other := range given {
		elements = append(elements, f.anyElement(other))
	}
	if c, ok := f.contents[container]; ok {
		c.elements = slices.Clip(elements)
		f.contents[container] = c
	}
	return slices.Clip(elements)
}

// nestedOptions returns what a container that is an element of another may be.
func (f *Func) nestedOptions(v *Value) []*Value {
	if v.Kind != Load || f.nesting >= Deepest {
		return nil
	}
	f.nesting++
	defer func() { f.nesting-- }()
	return f.optionsAt(v.X)
}

// isGiven reports whether the function got the container v from elsewhere,
// with whatever is in it.
func (v *Value) isGiven() bool {
	switch v.Kind {
	case Make, Alloc, Closure:
		return v.Call != nil && !slices.ContainsFunc(v.parts, func(p *Value) bool { return len(p.stores) > 0 })
	case Zero, Const, Convert, Slice, Append, Phi, Choice:
		return false
	}
	return true
}

func (f *Func) anyElement(container *Value) *Value {
	addr := f.Elem(container, nil)
	if addr.anyOf == nil {
		addr.anyOf = f.Load(addr, End(container.At.Block))
	}
	return addr.anyOf
}

// contentsOf returns the values that the function puts in a slice, array, map or
// iterator, at any time, and the containers from elsewhere that it is made from.
func (f *Func) contentsOf(container *Value) (added, given []*Value) {
	if c, ok := f.contents[container]; ok {
		return slices.Clip(c.added), c.given
	}
	const most = 64
	seen := map[*Value]bool{}
	full := func() bool { return len(seen) > MostForms || len(added) > most }
	var visit func(v *Value, copied bool)
	visit = func(v *Value, copied bool) {
		if seen[v] || full() {
			return
		}
		f.spendOnce(formSteps + len(v.Ops)/8)
		seen[v] = true
		if options := f.nestedOptions(v); options != nil {
			for _, option := range options {
				visit(option, copied)
			}
		} else if v.isGiven() {
			if copied {
				added = append(added, f.anyElement(v))
				return
			}
			given = append(given, v)
		}
		for _, p := range v.parts[:min(len(v.parts), most)] {
			for _, store := range p.stores {
				if p.Kind == ElemAddr {
					added = append(added, store.Y)
				}
			}
		}
		for _, op := range v.Ops {
			if op.Kind == OpFill && op.X == v && op.Y != nil {
				visit(op.Y, true)
			}
		}
		switch v.Kind {
		case Append:
			visit(v.X, copied)
			visit(v.Y, true)
		case Slice:
			if !v.Length().Is(0) {
				visit(v.X, copied)
			}
		case Phi, Choice:
			for _, arg := range v.Args {
				if visit(arg, copied); full() {
					break
				}
			}
		}
	}
	visit(container, false)
	if f.done {
		if f.contents == nil {
			f.contents = map[*Value]contents{}
		}
		f.contents[container] = contents{added: added, given: given}
	}
	return slices.Clip(added), given
}

type contents struct{ added, given, elements []*Value }

// An ownerSet is a set of the parties that a value may be reached from.
type ownerSet uint8

// The owners.
const (
	Local     ownerSet = 1 << iota // made by this function or for it
	Caller                         // a parameter
	program                        // a package variable
	Enclosing                      // a captured variable
	Context                        // a Shared value
	Pool                           // a Pooled value
	Stranger                       // the result of unknown code, or received from a channel

	// Lasting are the owners that outlive a call.
	Lasting = Caller | program | Enclosing | Context
)

// Owner returns where the memory that v refers to came from.
func (v *Value) Owner() ownerSet {
	if v.owner != 0 {
		return v.owner
	}
	var owner ownerSet
	seen := map[*Value]bool{}
	var visit func(*Value)
	visit = func(v *Value) {
		if v.owner != 0 || len(seen) > MostForms {
			owner |= v.owner
			return
		}
		if options := v.Func.Options(v); options != nil {
			if !seen[v] {
				seen[v] = true
				for _, option := range options {
					visit(option)
				}
			}
			return
		}
		switch v.Kind {
		case Append:
			if v.Reallocates() {
				owner |= Local
				return
			}
			visit(v.X)
		case FieldAddr, ElemAddr, Load, Snapshot, Member, Slice:
			visit(v.X)
		case Param:
			owner |= Caller
		case Global:
			owner |= program
		case Captured:
			owner |= Enclosing
		case Shared:
			owner |= Context
		case Pooled:
			owner |= Pool
		case Opaque:
			owner |= Stranger
		default:
			owner |= Local
		}
	}
	visit(v)
	if v.Func.done {
		v.owner = owner
	}
	return owner
}
