package witness

import (
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/typeview"
)

// This file runs a call from its callee's summary, taking one of the ways that the summary allows.

// A pureCall is remembered so that one question gets one answer.
type pureCall struct {
	callee        *types.Func
	args, results []*value
	time          int
}

// A replay is one call's summary, as it is being applied.
type replay struct {
	*machine
	call    call
	summary *sliceflow.Summary
	results []*value
	steady  bool
	inputs  []*value // the arguments from which it may make what it appends
	hasBody bool
	// chosen has a shape for each binding that is left, with its source as it was before the call.
	chosen   []choice
	appended []choice
}

func (m *machine) summarize(c call, flow *sliceflow.Func) []*value {
	r := &replay{machine: m, call: c, summary: m.unit.SummaryOfObject(c.object), steady: len(c.args) > 0}
	if flow != nil {
		r.summary, r.hasBody = flow.Summary, true
	}
	if c.object == nil && flow == nil && c.common != nil {
		// The core knows what the functions keep that the package passes for a parameter.
		if known := m.at.in.flow.CallAt(c.common.Pos()); known != nil && known.Callee == nil && known.Targets == nil {
			r.summary, r.call.doubt = known.Summary, Likely
		}
	}
	// A function that has no summary does nothing that one would list; a dynamic call may do anything.
	blind := r.summary == nil && (c.object == nil || isAbstract(c.object) || c.object.Pkg() != nil && relevance.IsOpaque(c.object.Pkg().Path()))
	if r.summary == nil {
		r.summary = new(sliceflow.Summary)
	}
	if r.summary.NoReturn {
		m.over = true
		return nil
	}
	for i, arg := range c.args {
		if !r.passesOn(i) {
			r.steady = r.steady && m.isSteady(arg)
			r.inputs = append(r.inputs, arg)
		}
		if !r.fills(i) && !r.passesOn(i) {
			m.readAll(arg, use{how: Passed, blind: blind})
		}
		if held := arg.unboxed().view; held != nil && (blind || r.fills(i)) {
			held.blank, held.zeroed = false, false
		}
	}
	// A getter gives the same answer again: for good if it is pure, and else within a turn.
	remembers := c.object != nil && c.sig.Results().Len() == 1 && isAnswer(c.sig.Results().At(0).Type(), r.summary.Pure) && (r.summary.Pure || blind && len(c.args) <= 1)
	isRepeat := func(p pureCall) bool {
		return p.callee == c.object && slices.EqualFunc(p.args, c.args, identical) && (r.summary.Pure || p.time > m.turnStart())
	}
	if i := slices.IndexFunc(m.pure, isRepeat); i >= 0 && remembers {
		return m.pure[i].results
	}

	m.began = m.tick()
	r.run()
	m.began = 0
	if remembers {
		m.pure = append(m.pure, pureCall{c.object, c.args, r.results, m.tick()})
	}
	return r.results
}

// isListed reports whether a value is a slice whose length the code fixes, other than a list of arguments.
func isListed(v *value) bool {
	return v.view != nil && v.literal == nil && v.view.size().terms == nil && !isArgumentList(v.view) && v.view.isFixed()
}

// isFixed reports whether a view has its length on every path, and not just after the turns that this one took.
func (v *view) isFixed() bool {
	for ; v != nil; v = v.parent {
		if v.at.instr != nil && v.at.block().Loop != nil {
			return false
		}
	}
	return true
}

// someError is the type of an error that is known not to be nil: a package
// variable, or what a function makes of a message or of such an error.
var someError = types.NewStruct(nil, nil)

// complains reports whether a function is given a message, or an error that is not nil.
func (r *replay) complains() bool {
	for i, arg := range r.call.args[:min(len(r.call.args), r.call.sig.Params().Len())] {
		if arg.literal != nil && arg.literal.Kind() == exact.String {
			return true
		}
		if isNil, settled := r.settled(r.test(token.EQL, arg, r.zero)); settled && !isNil && typeview.IsError(r.call.sig.Params().At(i).Type()) {
			return true
		}
	}
	return false
}

func isAbstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

func isAnswer(t types.Type, pure bool) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (pure || basic.Kind() != types.Bool)
}

func isParam(ref formal.Ref, i int) bool {
	return ref == formal.Ref{Root: formal.InParam, Index: i}
}

// fills reports whether the callee stores to the elements of an argument, and so may have no use for them.
func (r *replay) fills(i int) bool {
	return slices.ContainsFunc(r.summary.Writes, func(w sliceflow.Write) bool { return w.Kind >= sliceflow.OpFill && isParam(w.On.From, i) })
}

// passesOn reports whether the callee returns or pools a view of an argument, which is then read or not in its turn.
func (r *replay) passesOn(i int) bool {
	return slices.ContainsFunc(r.summary.Bindings, func(b formal.Binding) bool {
		pools := b.To.Root == formal.WithKeeper && b.To.Index == int(sliceflow.ByPool)
		return slices.ContainsFunc(b.Shapes, func(s formal.Shape) bool {
			return isParam(s.From, i) && (pools || isEmptying(s) || b.To == formal.Ref{Root: formal.InResult} && r.call.args[i].view != nil)
		})
	})
}

func isEmptying(s formal.Shape) bool {
	return s.Empty || s.Hi.State == formal.Exact && s.Hi.Terms == nil && s.Hi.Const == 0
}

func (r *replay) run() {
	r.results = make([]*value, r.call.sig.Results().Len())
	for i := range r.results {
		r.results[i] = r.stranger()
		r.results[i].steady = r.steady
	}
	if len(r.results) == 1 && typeview.IsError(r.call.sig.Results().At(0).Type()) && r.call.sig.Recv() == nil && r.complains() {
		r.results[0].dynamic = someError
	}
	r.writeBuffers()
	way := 0
	if slices.ContainsFunc(r.summary.Bindings, func(b formal.Binding) bool { return len(b.Shapes) > 1 }) {
		way = r.pick(60) // which any number of shapes divides
	}
	r.chosen = r.choices[:0]
	for _, b := range r.summary.Bindings {
		r.chosen = append(r.chosen, r.choose(b, way))
	}
	r.choices = r.chosen
	// What is returned from a field is what the field holds when the call ends.
	for i, b := range r.summary.Bindings {
		isReturned := func(c choice) bool {
			return c.to.Root == formal.InResult && c.From == b.To && c.Added.State == formal.Absent
		}
		if len(b.Shapes) > 1 && slices.ContainsFunc(r.chosen, isReturned) {
			r.chosen[i].Shape = formal.Shape{From: b.To}
		}
	}
	written := len(r.writes)
	for _, w := range r.summary.Writes {
		r.write(w)
	}
	// A library leaves its objects' options as the user has set them.
	hasOptions := r.summary.Documented && slices.ContainsFunc(r.summary.Writes, func(w sliceflow.Write) bool { return w.On.When.Set })
	for i, arg := range r.call.args {
		if isBuffer := arg.kind == boxed && (stdlib.Library{}).Given(arg.dynamic, arg.dynamic) != nil; !r.summary.Pure && !isBuffer && !hasOptions {
			r.blur(arg.unboxed(), i >= 64 || r.summary.Tame&(1<<i) == 0)
		}
	}
	for len(r.chosen) > 0 {
		switch to := r.chosen[0].to; {
		case to.Root == formal.InResult && to.Path == "":
			from := r.chosen[0].From
			r.results[to.Index] = r.box(from, r.bind(), r.call.sig.Results().At(to.Index).Type())
		case to.Root == formal.WithKeeper && to.Path == "":
			r.give(sliceflow.Keeper(to.Index))
		default:
			r.storeAt(r.start(to), to.Path)
		}
	}
	if len(r.writes) > written {
		r.renew()
	}
	if r.summary.Documented && r.call.sig.Variadic() {
		r.lendTo(r.viewOf(r.call.args[len(r.call.args)-1]))
	}
}

// box gives a result the type that its callee declares: a receiver that is returned
// as an interface gets its own, and what an interface holds comes out only as what it is.
func (r *replay) box(from formal.Ref, v *value, as types.Type) *value {
	switch boxes := types.IsInterface(as); {
	case v.kind == boxed && !boxes && types.Identical(v.dynamic, as):
		return v.base
	case v.kind == boxed && !boxes:
		return r.stranger()
	case v.kind != boxed && boxes && isParam(from, 0) && r.call.object != nil && r.call.object.Signature().Recv() != nil && !isAbstract(r.call.object):
		return r.boxed(v, r.call.object.Signature().Recv().Type())
	}
	return v
}

// renew takes a callee that has written to an object's arrays to leave the object's own fields in order.
func (r *replay) renew() {
	for _, arg := range r.call.args {
		if object := arg.unboxed(); object.cell != nil {
			r.walk(object, reach{}, func(v *view, at reach) {
				if !at.listed && v.crossed && at.cell != nil && at.cell.value.view == v && v.born < r.began {
					anew := r.derive(v)
					anew.parent, at.cell.value = nil, r.slice(anew)
				}
			})
		}
	}
}

// writeBuffers lets unknown code write to a buffer that it is given as a writer, or has been.
func (r *replay) writeBuffers() {
	grow := func(buffer *value, always bool) {
		buf := r.field(r.target(buffer), stdlib.Buffer, nil)
		if held := r.viewOf(r.load(buf)); always || held.isEmpty() {
			r.store(buf, r.slice(r.append(held, r.anyLength(), addition{})))
			r.began = r.tick()
		}
	}
	if stdlib.ShowsBuffer(r.call.object) {
		grow(r.call.args[0], false)
	}
	params := r.call.sig.Params()
	for i := 0; i < params.Len() && params.Len() <= len(r.call.args); i++ {
		if arg := r.call.args[len(r.call.args)-params.Len()+i]; arg.kind == boxed {
			if s := (stdlib.Library{}).Given(arg.dynamic, params.At(i).Type()); s != nil && s.Bindings != nil {
				grow(arg, true)
			}
		}
	}
}

// lendTo stores a piece of the receiver's buffer through each argument that borrows one.
func (r *replay) lendTo(list *view) {
	for _, s := range list.slots {
		if to := r.load(s.cell); to.kind == boxed && stdlib.Borrows(r.call.object, to.dynamic) {
			buf := r.viewOf(r.load(r.field(r.target(r.call.args[0]), stdlib.Buffer, nil)))
			r.store(r.target(to), r.slice(r.cut(buf, formal.Shape{Hi: formal.Bound{State: formal.Inexact}})))
		}
	}
}

func (r *replay) write(w sliceflow.Write) {
	on := r.source(w.On)
	rewrites := func(c choice) bool { return c.From == w.On.From && c.Added.State != formal.Absent }
	edits := func(o sliceflow.Write) bool { return o.Kind == sliceflow.OpEdit && o.On.From == w.On.From }
	if on == nil || on.kind == zero || !r.allows(w.On.When) || slices.ContainsFunc(r.chosen, rewrites) {
		return
	}
	if w.Kind == sliceflow.OpAppend {
		if !w.On.Managed {
			r.instance(choice{Shape: w.On, value: on, doubt: r.doubtOf(w.On)})
		}
		return
	}
	doubt := r.doubtOf(w.On)
	if r.hasBody {
		doubt = Possible
	}
	v := r.viewOf(r.doubted(r.slice(r.viewOf(on)), doubt))
	cells := v.span
	if w.On.Lo.State == formal.Exact {
		cells.lo = cells.lo.plus(r.integer(w.On.Lo))
	}
	switch {
	case w.Kind == sliceflow.OpEdit:
		r.record(moved, v, cells)
	case w.Kind == sliceflow.OpSet || slices.ContainsFunc(r.summary.Writes, edits):
	case r.summary.Documented && w.On.From.Path != "": // a library's own buffer
		refill := r.record(Refill, r.derive(v), cells)
		refill.before, refill.byHand = r.clock, w.On.Forks > 0
		r.cross(refill)
	case w.On.Lo.State != formal.Inexact || w.On.Hi.State == formal.Absent:
		r.fill(v, cells, false)
	}
	r.overlay(v, cells, nil)
}

// blur forgets what a callee may have stored through a pointer. Slices stay, but prove nothing any more.
func (r *replay) blur(v *value, slicesToo bool) {
	if v.view != nil && v.view.first == nil && r.call.common != nil && r.call.sig.Variadic() {
		for _, s := range v.view.slots {
			r.blurTarget(r.load(s.cell).unboxed(), slicesToo)
		}
	}
	r.blurTarget(v, slicesToo)
}

func (r *replay) blurTarget(v *value, slicesToo bool) {
	if v.cell == nil {
		return
	}
	r.pure = slices.DeleteFunc(r.pure, func(p pureCall) bool {
		return slices.ContainsFunc(p.args, func(arg *value) bool { return arg.unboxed().cell == v.cell })
	})
	var forget func(c *cell)
	forget = func(c *cell) {
		if c.array != nil {
			c.array.blank, c.array.zeroed, c.array.slots = false, false, nil
		}
		switch held := c.value; {
		case held.view != nil && held.literal == nil:
			if slicesToo {
				c.value = r.doubted(held, Possible)
			}
		case held.kind == record:
			for _, p := range held.parts {
				r.field(c, p.name, nil)
			}
		case held.kind == zero && (slicesToo || !c.isSlice()), held.kind == known && held.cell == nil:
			c.value = r.guess()
		}
		for _, f := range c.fields {
			forget(f)
		}
	}
	forget(v.cell)
}

func (c *cell) isSlice() bool {
	return c.name == stdlib.Buffer && c.field == nil || c.field != nil && typeview.IsSlice(c.field.Type())
}
