package witness

import (
	exact "go/constant"
	"go/types"
	"math/rand/v2"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A machine runs one path of a function, on values that stand for any input.
type machine struct {
	*search
	*proposal
	random *rand.PCG
	at     site
	// over says that the path has ended: in a panic, a contradiction or a bound.
	over         bool
	steps, clock int
	symbols      int
	walks        int
	// began is the time of all that a summary does, while one is applied.
	began int
	// watching says that some view may have come to harm, so that uses matter.
	watching bool
	// These say that the run has made a choice, has come to its goal, and has written in place there.
	chose, visited, wrote bool

	zero    *value
	globals []*cell
	context *value
	answers []answer
	pure    []pureCall
	writes  []*write
	glances []glance
	heap    []*value // what callees keep where the run has no name for it
	threads
}

// A frame is one activation of a function.
type frame struct {
	fn     *ssa.Function
	flow   *sliceflow.Func
	env    map[ssa.Value]*value
	caller site
	depth  int
	// time is when it was called, and deadline the step after which its callees are summarised.
	time, deadline int
	// author is the frame itself, or for the body of a range-over-func loop that of the function around it.
	author *frame
	route  *route
	defers []func()
	doubt  Doubt
}

func (m *machine) tick() int {
	m.clock++
	return m.clock
}

// execute runs a frame to its return, and returns the results.
func (m *machine) execute(fr *frame) []*value {
	var from *ssa.BasicBlock
	for b := fr.fn.Blocks[0]; !m.over; {
		m.enter(fr, from, b)
		from = b
		for _, instr := range b.Instrs {
			if m.steps++; m.steps > mostSteps {
				m.over = true
			}
			if m.over {
				return nil
			}
			m.at = site{in: fr.author, instr: instr}
			switch instr := instr.(type) {
			case *ssa.Phi:
			case *ssa.Jump:
				b = from.Succs[0]
			case *ssa.If:
				if b = from.Succs[1]; m.branch(fr, instr) {
					b = from.Succs[0]
				}
			case *ssa.Return:
				return m.operands(fr, instr.Results)
			case *ssa.Panic:
				m.over = true
			case ssa.Value:
				v, here := m.evaluate(fr, instr), site{in: fr.author, instr: instr.(ssa.Instruction)}
				if fr.env[instr] = v; v.at.in == nil && v.kind != zero {
					v.at = here
				}
			default:
				m.perform(fr, instr)
			}
		}
	}
	return nil
}

// enter gives a block's φ-nodes their values. A loop that has had its turns is
// brought to an end by forgetting how far it has counted.
func (m *machine) enter(fr *frame, from, b *ssa.BasicBlock) {
	since, overdue := m.arrive(fr, from, b)
	edge := slices.Index(b.Preds, from)
	var buffer [8]*value
	values := buffer[:0]
	for _, instr := range b.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		v := m.operand(fr, phi.Edges[edge])
		if overdue && typeview.IsInteger(phi.Type()) {
			v = m.guess()
		}
		values = append(values, v)
	}
	for i, v := range values {
		fr.env[b.Instrs[i].(*ssa.Phi)] = v
	}
	if overdue {
		for _, w := range m.writes {
			if w.time > since && w.base.room == formal.SureRoom {
				w.base.array.doubt = Possible // the turns that are left out may have filled it
			}
		}
	}
}

func (m *machine) operands(fr *frame, list []ssa.Value) []*value {
	values := make([]*value, len(list))
	for i, x := range list {
		values[i] = m.operand(fr, x)
	}
	return values
}

func (m *machine) operand(fr *frame, x ssa.Value) (v *value) {
	switch x := x.(type) {
	case *ssa.Const:
		if x.Value == nil {
			return m.zero
		}
		if !typeview.IsInteger(x.Type()) {
			v = m.new(known)
			v.literal = x.Value
		} else if n, ok := exact.Int64Val(exact.ToInt(x.Value)); ok {
			v = m.number(constant(n))
		} else {
			v = m.stranger()
		}
	case *ssa.Global:
		variable, _ := x.Object().(*types.Var)
		v = m.pointer(m.global(x.Pkg.Pkg.Path()+"."+x.Name(), variable))
	case *ssa.Function:
		v = m.new(function)
		v.fn = x
	default:
		for _, g := range m.glances {
			if g.element == x {
				m.judge(g.loss, g.use)
			}
		}
		return fr.env[x]
	}
	v.steady = true
	return v
}

func (m *machine) global(name string, variable *types.Var) *cell {
	if i := slices.IndexFunc(m.globals, func(c *cell) bool { return c.name == name }); i >= 0 {
		return m.globals[i]
	}
	c := m.newCell(m.unknown(origin{root: Global, field: variable, behind: true}))
	c.name, c.field, c.value.steady, c.old = name, variable, true, true
	if variable != nil && typeview.IsError(variable.Type()) {
		c.value.dynamic = someError
	}
	m.globals = append(m.globals, c)
	return c
}

// perform executes an instruction that has no value.
func (m *machine) perform(fr *frame, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		m.assign(m.operand(fr, instr.Addr), m.operand(fr, instr.Val), instr)
	case *ssa.MapUpdate:
		m.update(m.mapOf(m.operand(fr, instr.Map)), m.operand(fr, instr.Key), m.typed(fr, instr.Value))
	case *ssa.Send:
		m.lend(m.typed(fr, instr.X), Sent, Sure)
	case *ssa.Go:
		m.spawn(m.prepare(fr, instr))
	case *ssa.Defer:
		c, at := m.prepare(fr, instr), m.at
		fr.author.defers = append(fr.author.defers, func() { m.at = at; m.call(c) })
	case *ssa.RunDefers:
		for _, run := range slices.Backward(fr.defers) {
			run()
		}
		fr.defers = nil
	}
}

// typed is operand for a value that goes where its type is no longer seen.
func (m *machine) typed(fr *frame, x ssa.Value) *value {
	v := m.operand(fr, x)
	if v.kind == unknown && typeview.IsSlice(x.Type()) {
		m.viewOf(v)
	}
	return v
}

func (m *machine) assign(to, v *value, instr *ssa.Store) {
	c := m.target(to)
	if v.kind == unknown && typeview.IsSlice(instr.Val.Type()) {
		m.viewOf(v)
	}
	elem, indexed := instr.Addr.(*ssa.IndexAddr)
	_, variable := m.unit.Variable(instr.Addr).(*ssa.Alloc)
	switch {
	case indexed && isArguments(elem.X):
	case to.via != nil:
		m.set(to, c, v)
		v = m.keep(v)
	case !variable || m.at.isCapture():
		v = m.keep(v)
	}
	m.store(c, v)
	if alloc, ok := instr.Addr.(*ssa.Alloc); v.original().origin.behind && (!ok || alloc.Heap) {
		m.keepFields(c, instr.Val.Type())
	}
}

// keepFields notes the slices that come along when a struct from elsewhere is copied to a cell.
func (m *machine) keepFields(c *cell, t types.Type) {
	if fields, ok := typeview.Core(t).(*types.Struct); ok && m.steps < mostSteps {
		for field := range fields.Fields() {
			if m.steps++; typeview.IsStruct(field.Type()) {
				m.keepFields(m.field(c, field.Name(), field), field.Type())
			} else if typeview.IsSlice(field.Type()) {
				f := m.field(c, field.Name(), field)
				m.take(f.value)
				f.value = m.keep(f.value)
			}
		}
	}
}

func isArguments(array ssa.Value) bool {
	alloc, ok := array.(*ssa.Alloc)
	return ok && ssaview.HiddenArray(alloc) == ssaview.Arguments
}
