package witness

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file runs calls: a body of this package where that may matter, and else a summary.

// A call is a callee and its arguments, the receiver first.
type call struct {
	common *ssa.CallCommon // nil for a call that unknown code makes
	sig    *types.Signature
	object *types.Func
	body   *ssa.Function // a function literal
	free   []*value
	home   *frame // where the literal is written
	args   []*value
	doubt  Doubt
}

func (m *machine) prepare(fr *frame, instr ssa.CallInstruction) call {
	common := instr.Common()
	c := call{common: common, sig: common.Signature(), args: make([]*value, 0, len(common.Args)+1)}
	if common.IsInvoke() {
		c.args = append(c.args, m.operand(fr, common.Value))
	}
	for _, arg := range common.Args {
		c.args = append(c.args, m.typed(fr, arg))
	}
	if _, builtin := common.Value.(*ssa.Builtin); common.IsInvoke() {
		m.dispatch(&c, common.Method)
	} else if !builtin {
		callee := m.operand(fr, common.Value)
		if callee.kind == unknown && m.unit.FunctionIn(common.Value) == fr.fn { // a literal that calls itself
			callee = m.new(function)
			callee.fn = fr.fn
			for _, free := range fr.fn.FreeVars {
				callee.args = append(callee.args, fr.env[free])
			}
		}
		m.resolve(&c, callee)
	}
	return c
}

func (m *machine) resolve(c *call, callee *value) {
	switch {
	case callee.kind == zero:
		m.over = true
	case callee.kind != function || strings.HasPrefix(callee.fn.Synthetic, "thunk"):
	case callee.fn.Object() == nil:
		c.body, c.free, c.home = callee.fn, callee.args, callee.at.in
	default:
		c.object, c.args = callee.fn.Object().(*types.Func).Origin(), slices.Concat(callee.args, c.args)
	}
}

// dispatch finds the method of the receiver's type. If that is unknown, one of the package's own is a guess.
func (m *machine) dispatch(c *call, method *types.Func) {
	c.object = method.Origin()
	recv := c.args[0]
	if m.over = m.over || recv.kind == zero; recv.kind == boxed {
		found, path, _ := types.LookupFieldOrMethod(recv.dynamic, false, method.Pkg(), method.Name())
		if own, ok := found.(*types.Func); ok && len(path) == 1 && !types.IsInterface(recv.dynamic) {
			c.object, c.args[0] = own.Origin(), recv.base
			if typeview.Pointee(recv.dynamic) != nil && typeview.Pointee(own.Signature().Recv().Type()) == nil {
				c.args[0] = m.load(m.target(recv.base))
			}
		}
		return
	}
	s := m.unit.SummaryOfObject(c.object)
	hasSlice := func(v *value) bool { return v.view != nil }
	if guesses := m.unit.Implementations(c.object); len(guesses) > 0 && s != nil && !s.Documented && slices.ContainsFunc(c.args, hasSlice) {
		c.object, c.doubt = guesses[m.pick(len(guesses))].Object, Likely
	}
}

// bodyOf returns the function that a call runs, and the flow that its code is part of.
func (m *machine) bodyOf(c call) (*ssa.Function, *sliceflow.Func) {
	if c.body != nil && ssaview.IsRangeBody(c.body) {
		return c.body, c.home.flow
	}
	flow := m.unit.Declared(c.object)
	if c.body != nil {
		flow = m.unit.FuncOf(c.body)
	}
	if flow == nil || flow.Failed() || flow.Summary.Documented || len(flow.SSA.Params) != len(c.args) {
		return nil, nil
	}
	return flow.SSA, flow
}

func (m *machine) call(c call) (results []*value) {
	at := m.at
	if c.common != nil && ssaview.Builtin(c.common) != "" {
		return []*value{m.builtin(c)}
	}
	fn, flow := m.bodyOf(c)
	steps := 0
	if fn != nil {
		steps = m.allowance(fn, flow, c)
	}
	if role := stdlib.RoleOf(c.object); role != stdlib.NoRole {
		results = m.play(role, c)
	} else if steps > 0 {
		results = m.inline(fn, flow, c, steps)
	} else if results = m.summarize(c, flow); !m.over {
		m.callBack(c)
	}
	m.at = at
	for len(results) < c.sig.Results().Len() {
		results = append(results, m.stranger())
	}
	return results
}

// allowance returns how many steps a call's body may take, with those of its
// callees; if none, its summary serves. A call that has to do with the slices
// in hand gets more, but never so many that the run cannot come to its end.
func (m *machine) allowance(fn *ssa.Function, flow *sliceflow.Func, c call) int {
	const tiny, aside, central, deepest = 20, 100, 600, 6
	caller, active := m.at.in, 0
	for fr := caller; fr != nil; fr = fr.caller.in {
		if fr.fn == fn {
			active++
		}
	}
	isInHand := func(v *value) bool {
		return v.kind == function || v.view != nil && (v.view.born > 0 || v.view.origin.root != Stranger) && m.typeOf(v.view) != nil && !isArgumentList(v.view)
	}
	left, plan := caller.deadline-m.steps, planOf(flow)
	switch {
	case ssaview.IsRangeBody(fn):
		return mostSteps
	case active > 1 || caller.depth >= deepest:
		return 0
	case c.body != nil:
		return max(left, min(central, mostSteps*2/3-m.steps))
	case slices.ContainsFunc(c.args, isInHand), m.holdsDamage(c.args), plan.open != nil, plan.matters && (caller.depth > 0 || m.at.block() == m.goal || typeview.HasResult(c.sig, typeview.IsSlice)):
		return min(left, central)
	case plan.size <= tiny:
		return min(left, aside)
	}
	return 0
}

func isArgumentList(v *view) bool {
	cut, ok := v.at.instr.(*ssa.Slice)
	return ok && isArguments(cut.X)
}

// holdsDamage reports whether some arguments lead to a view that has been written over.
func (m *machine) holdsDamage(args []*value) (holds bool) {
	for _, arg := range args {
		if m.watching {
			m.walk(arg, reach{}, func(v *view, _ reach) {
				if holds = holds || v.unlocked.in != nil; !holds {
					m.losses(v, v.span, func(loss) { holds = true })
				}
			})
		}
	}
	return holds
}

func (m *machine) inline(fn *ssa.Function, flow *sliceflow.Func, c call, steps int) []*value {
	fr := m.newFrame(fn, flow, c.home)
	fr.doubt, fr.deadline = max(c.doubt, m.at.in.doubt), m.steps+steps
	for i, p := range fn.Params {
		fr.env[p] = c.args[i]
	}
	for i, free := range fn.FreeVars {
		fr.env[free] = c.free[i]
	}
	results := m.execute(fr)
	for i, v := range results {
		results[i] = m.doubted(v, c.doubt)
	}
	return results
}

func (m *machine) newFrame(fn *ssa.Function, flow *sliceflow.Func, home *frame) *frame {
	if ssaview.IsRangeBody(fn) {
		return &frame{fn: fn, flow: flow, env: home.env, author: home, route: home.route}
	}
	fr := &frame{fn: fn, flow: flow, env: m.newEnv(), caller: m.at, time: m.tick()}
	if fr.author = fr; m.at.in != nil {
		fr.depth = m.at.in.depth + 1
		fr.route = m.newRoute(flow, nil)
	}
	return fr
}

// callBack runs the function literals that a callee with no body is given.
func (m *machine) callBack(outer call) {
	at := m.at
	for i, arg := range outer.args {
		if arg = arg.unboxed(); arg.kind != function || arg.fn.Parent() == nil {
			continue
		}
		turn := func(doubt Doubt) []*value {
			c := call{sig: arg.fn.Signature, doubt: doubt}
			for _, p := range arg.fn.Params {
				c.args = append(c.args, m.stranger())
				c.args[len(c.args)-1].at = site{in: at.in, instr: at.instr, param: p}
			}
			m.resolve(&c, arg)
			return m.call(c)
		}
		switch {
		case ssaview.IsRangeBody(arg.fn):
			r := arg.at.in.route
			header := r.fn.RangeHeader(arg.fn)
			for more := header != nil; more && !m.over; {
				m.pass(r, header)
				more = m.steer(r, header) && m.decide(turn(Sure)[0])
			}
		case m.iterated(outer)&(1<<i) != 0:
			if turn(Sure); !m.over {
				turn(Sure)
			}
		default:
			turn(Likely) // nothing says when it runs
		}
	}
}

func (m *machine) iterated(c call) uint64 {
	if _, flow := m.bodyOf(c); flow != nil {
		return heat.IteratedParams(flow)
	}
	return heat.IteratedArgs(c.object, m.unit.SummaryOfObject(c.object))
}

// play runs a library function that has a role.
func (m *machine) play(role stdlib.Role, c call) []*value {
	switch role {
	case stdlib.Deletes:
		from, to := m.numberOf(c.args[1]), m.numberOf(c.args[2])
		return []*value{m.slice(m.splice(c, from, from.minus(to)))}
	case stdlib.Inserts:
		return []*value{m.slice(m.splice(c, m.numberOf(c.args[1]), m.viewOf(c.args[2]).size()))}
	case stdlib.Clones:
		of := m.viewOf(c.args[0])
		return []*value{m.slice(m.append(m.viewOf(m.zero), of.size(), addition{source: of}))}
	case stdlib.Lock:
		m.locks.exclusive++
	case stdlib.ReadLock:
		m.locks.shared++
	case stdlib.Unlock:
		m.unlock(&m.locks.exclusive)
	case stdlib.ReadUnlock:
		m.unlock(&m.locks.shared)
	case stdlib.Waits:
		m.receive(true)
	case stdlib.Starts:
		if task := c.args[len(c.args)-1]; task.kind == function {
			started := call{sig: task.fn.Signature}
			m.resolve(&started, task)
			m.spawn(started)
		}
	}
	return nil
}

func (m *machine) builtin(c call) *value {
	first := func() *view { return m.viewOf(c.args[0]) }
	switch name := ssaview.Builtin(c.common); name {
	case "append":
		added := m.viewOf(c.args[1])
		return m.slice(m.append(first(), added.size(), addition{source: added, steady: m.isSteady(c.args[1])}))
	case "copy":
		return m.number(m.copy(first(), m.viewOf(c.args[1])))
	case "clear":
		m.overlay(first(), first().span, nil)
		if first().isMap {
			m.remove(first(), m.stranger())
		}
	case "delete":
		m.remove(first(), c.args[1])
	case "len", "cap":
		if _, channel := typeview.Core(c.common.Args[0].Type()).(*types.Chan); channel {
			break
		}
		end := first().hi
		if name == "cap" {
			end = first().limit
		}
		v := m.number(end.minus(first().lo))
		v.steady = c.args[0].steady
		return v
	case "min", "max":
		best := c.args[0]
		for _, arg := range c.args[1:] {
			if m.decide(m.binary(token.LSS, arg, best, c.common.Args[0].Type())) == (name == "min") {
				best = arg
			}
		}
		return best
	case "recover":
		return m.zero
	}
	return m.stranger()
}
