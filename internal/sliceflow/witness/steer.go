package witness

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file chooses the way at the branches that the path leaves open. It makes
// for the proposed writes, and draws the rest from a generator that is seeded
// with the number of the run, so that equal code takes equal paths.

// A loop is left after this many turns if it can be, and is cut short soon after.
const (
	mostTurns     = 3
	overdueTurns  = 6
	hopelessTurns = 8
)

// A plan is what steering knows of a function.
type plan struct {
	// notable are the blocks that write to a slice, or let one go.
	notable []*ssaview.Block
	// fruitful says, by index, which blocks can go on without failing.
	fruitful []bool
	ways     map[*ssaview.Block]way
	// matters says that the function does something to a slice that is not its own, or returns one.
	matters bool
	// open is a block that leaves a hazard for the function's callers to judge, or nil.
	open *ssaview.Block
	size int // in instructions
}

// A way says, by index, which blocks lead to a goal, and which do so within the turn.
type way struct{ ever, directly []bool }

func planOf(fn *sliceflow.Func) *plan {
	p := sliceflow.StateOf[plan](&fn.Memo)
	if p.fruitful != nil {
		return p
	}
	var ends []*ssaview.Block
	for _, op := range fn.Ops {
		if isNotable(op) && (p.notable == nil || p.notable[len(p.notable)-1] != op.Block) {
			p.notable = append(p.notable, op.Block)
		}
		p.matters = p.matters || isNotable(op) && (op.X == nil || op.X.Owner() != sliceflow.Local)
		if op.Kind == sliceflow.OpReturn && !op.IsFailure() {
			ends = append(ends, op.Block)
		}
	}
	for _, b := range fn.Blocks {
		if p.size += len(b.Instrs); b.IsHeader() {
			ends = append(ends, b)
		}
	}
	p.matters = p.matters && len(fn.Summary.Bindings)+len(fn.Summary.Writes) > 0
	p.fruitful = leadingTo(fn, true, ends...)
	return p
}

func isNotable(op *sliceflow.Op) bool {
	isSlice := func(v *sliceflow.Value) bool {
		return v != nil && v.Kind != sliceflow.Zero && typeview.IsSlice(v.Type)
	}
	switch op.Kind {
	case sliceflow.OpAppend, sliceflow.OpEdit, sliceflow.OpFill, sliceflow.OpKeep:
		return true
	case sliceflow.OpStore:
		return isSlice(op.Y)
	}
	return slices.ContainsFunc(op.Results, isSlice)
}

func leadingTo(fn *sliceflow.Func, roundLoops bool, goals ...*ssaview.Block) []bool {
	leads := make([]bool, len(fn.Blocks))
	for len(goals) > 0 {
		b := goals[len(goals)-1]
		if goals = goals[:len(goals)-1]; !leads[b.Index] {
			leads[b.Index] = true
			for _, p := range b.Preds {
				if roundLoops || p.Index < b.Index {
					goals = append(goals, p)
				}
			}
		}
	}
	return leads
}

// A route is the blocks that one activation has yet to pass, and the turns of its loops so far.
type route struct {
	*plan
	fn     *sliceflow.Func
	goals  []*ssaview.Block
	laps   []lap // by the depth of the loop
	last   *ssaview.Block
	isRoot bool
}

// A lap is a loop that is running: its turns so far, and when it and its latest turn began.
type lap struct{ turns, since, latest int }

// newRoute plans to pass a block, twice if a loop repeats it, and by chance others that matter.
func (m *machine) newRoute(fn *sliceflow.Func, goal *ssaview.Block) *route {
	r := &route{plan: planOf(fn), fn: fn, isRoot: goal != nil}
	detour := func(odds int) {
		if len(fn.Blocks) > 1 && len(r.notable) > 0 && m.chance(odds, 4) {
			b := r.notable[m.pick(len(r.notable))]
			if goal == nil || b != goal && (slices.Contains(r.goals, goal) || r.way(goal).ever[b.Index]) {
				r.goals = append(r.goals, b)
			}
		}
	}
	if goal == nil {
		if r.open != nil && m.chance(3, 4) {
			r.goals = append(r.goals, r.open)
		} else {
			detour(3)
		}
		return r
	}
	if via := m.via; via != goal && m.chance(3, 4) {
		if via.Index < goal.Index {
			r.goals = append(r.goals, via, goal)
		} else {
			r.goals = append(r.goals, goal, via)
		}
		if goal.Loop != nil {
			r.goals = append(r.goals, r.goals...)
		}
		return r
	}
	detour(2)
	if r.goals = append(r.goals, goal); goal.Loop != nil {
		detour(2)
		if r.goals = append(r.goals, goal); (m.spelled || m.promising) && m.chance(1, 2) {
			r.goals = append(r.goals, goal)
		}
	}
	detour(2)
	return r
}

func (r *route) way(goal *ssaview.Block) way {
	return remember(&r.ways, goal, func(b *ssaview.Block) way { return way{leadingTo(r.fn, true, b), leadingTo(r.fn, false, b)} })
}

// arrive notes a frame's coming to a block. It reports whether that starts a
// turn too many of a loop, and when the loop began.
func (m *machine) arrive(fr *frame, from, to *ssa.BasicBlock) (since int, overdue bool) {
	if header := fr.flow.RangeHeader(fr.fn); header != nil && from == nil && fr.route.last != header {
		m.pass(fr.route, header)
	}
	if b := fr.flow.BlockOf(to.Instrs[0]); b != nil {
		return m.pass(fr.route, b)
	}
	return 0, false
}

func (m *machine) pass(r *route, b *ssaview.Block) (since int, overdue bool) {
	if len(r.goals) > 0 && r.goals[0] == b {
		r.goals = r.goals[1:]
	}
	m.visited = m.visited || b == m.goal
	m.over = m.over || !m.visited && r.isRoot && !r.way(m.goal).ever[b.Index]
	last := r.last
	if r.last = b; !b.IsHeader() {
		return 0, false
	}
	for len(r.laps) <= b.Loop.Depth {
		r.laps = append(r.laps, lap{})
	}
	l := &r.laps[b.Loop.Depth]
	if last == nil || !b.Loop.Contains(last) {
		*l = lap{since: m.clock}
	} else if l.turns++; l.turns == hopelessTurns {
		m.over = true
	}
	l.latest = m.tick()
	return l.since, l.turns == overdueTurns
}

// rounds yields when each of the running calls and turns began, the innermost first.
func (m *machine) rounds(yield func(time int, turn bool) bool) {
	for at := m.at; at.in != nil; at = at.in.caller {
		for l := at.block().Loop; l != nil; l = l.Parent {
			if laps := at.in.route.laps; l.Depth < len(laps) && !yield(laps[l.Depth].latest, true) {
				return
			}
		}
		if !yield(at.in.time, false) {
			return
		}
	}
}

// turnStart returns when the innermost running turn began, or zero.
func (m *machine) turnStart() int {
	for time, turn := range m.rounds {
		if turn {
			return time
		}
	}
	return 0
}

// roundAfter returns the start of the outermost running call or turn that began after a time.
func (m *machine) roundAfter(time int) int {
	start := m.clock
	for began := range m.rounds {
		if began > time {
			start = began
		}
	}
	return start
}

func (r *route) turns(l *ssaview.Loop) int {
	if l.Depth < len(r.laps) {
		return r.laps[l.Depth].turns
	}
	return 0
}

// branch returns the answer to an if's condition.
func (m *machine) branch(fr *frame, instr *ssa.If) bool {
	cond := m.operand(fr, instr.Cond)
	if cmp, ok := instr.Cond.(*ssa.BinOp); ok && m.fastForward(fr, cmp) {
		cond = m.evaluate(fr, cmp)
	}
	is, ok := m.settled(cond)
	if !ok {
		if b := fr.flow.BlockOf(instr); b != nil && b.Cond() == instr.Cond {
			is = m.steer(fr.route, b)
		} else {
			is = m.chance(1, 2)
		}
		m.settle(cond, is)
	}
	return is
}

// fastForward lets the latest append stand for many turns, if a loop compares
// the list's length with a constant that a path has too few turns to reach.
func (m *machine) fastForward(fr *frame, cmp *ssa.BinOp) bool {
	length, ok := cmp.X.(*ssa.Call)
	if !ok || ssaview.Builtin(&length.Call) != "len" || !typeview.IsSlice(length.Call.Args[0].Type()) || m.turnStart() == 0 {
		return false
	}
	list := m.operand(fr, length.Call.Args[0]).view
	want, fixed := m.numberOf(m.operand(fr, cmp.Y)).fixed()
	if list == nil || !list.appended || list.first != nil || list.born < m.turnStart() || !fixed || want <= mostTurns || len(list.size().terms) > 0 || list.size().c >= want {
		return false
	}
	end := list.lo.shift(want + map[token.Token]int64{token.GTR: 1, token.LEQ: 1}[cmp.Op])
	if list.cut != nil && !list.cut.emptied || m.chance(1, 2) || !suppose(end, list.limit) {
		return false
	}
	list.hi, list.used, list.zeroed = end, end, false
	fr.env[length] = m.number(list.size())
	return true
}

// steer reports whether to take the first of a block's two successors.
func (m *machine) steer(r *route, b *ssaview.Block) bool {
	first, second := b.Succs[0], b.Succs[1]
	leaves, stays := false, false // the branch decides whether to leave its loop; the first successor does not
	turns := 0
	if l := b.Loop; l != nil {
		stays, turns = l.Contains(first), r.turns(l)
		if leaves = stays != l.Contains(second); leaves && turns >= mostTurns && (len(r.goals) == 0 || turns > mostTurns) {
			return !stays
		}
	}
	for ; len(r.goals) > 0; r.goals = r.goals[1:] {
		w := r.way(r.goals[0])
		if w.ever[first.Index] != w.ever[second.Index] {
			return w.ever[first.Index]
		}
		directly := func(to *ssaview.Block) bool { return to.Index > b.Index && w.directly[to.Index] }
		if is := directly(first); is != directly(second) && (!leaves || is == stays) {
			return is == m.chance(7, 8)
		}
		if w.ever[first.Index] {
			break
		}
	}
	switch {
	case r.fruitful[first.Index] != r.fruitful[second.Index]:
		return r.fruitful[first.Index] == m.chance(15, 16)
	case leaves && len(r.goals) == 0 && b.Loop.Parent != nil && r.turns(b.Loop.Parent) >= 2:
		return stays == m.chance(1, 8) // so that a list of work runs out
	case leaves:
		return stays == m.chance([...]int{7, 5, 2, 0}[min(turns, mostTurns)], 8)
	}
	return m.chance(1, 2)
}

// pick makes one of n choices.
func (m *machine) pick(n int) int {
	m.chose = m.chose || n > 1
	return int(m.random.Uint64() % uint64(n))
}

func (m *machine) chance(times, in int) bool { return m.pick(in) < times }
