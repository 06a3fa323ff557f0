// Package witness shows that a write destroys data, by running the code.
//
// The core proposes the writes that could. Each is then run on a
// few paths through its function and the callees in the same package, on values
// that stand for any input. Conditions keep their answers along a path, and
// other packages' functions act as their summaries say. A Hazard is what one of
// those paths did, so that each of its links has been seen to hold.
package witness

import (
	"go/token"
	"go/types"
	"math/rand/v2"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// A Kind says what a path has shown.
type Kind uint8

// The kinds of hazard. All but the first need another call to do their harm.
const (
	// Lost: a write lands in cells that another view shows, and that view is used.
	Lost Kind = iota
	// Extends: an append writes to the room of a slice that its holder still has, as it was.
	Extends
	// Edits: a write changes the elements of a slice that its holder still has.
	Edits
	// Scratch: a holder's buffer is written from its start.
	Scratch
	// Escapes: a view goes elsewhere while its holder keeps the array.
	Escapes
	// Shares: a new object starts with the very slice that an old one has.
	Shares
)

// A Write says how cells are written.
type Write uint8

// The writes.
const (
	Append  Write = iota
	Shift         // elements move within the array: a delete, an insert or a filter
	Refill        // a buffer gets new contents
	Recycle       // the array goes to a pool
)

// A Use says what is done with a view.
type Use uint8

// The uses.
const (
	Unused Use = iota
	Read
	Passed
	Returned
	Stored  // in memory that outlives the call
	Sent    // on a channel
	Started // a goroutine has it
)

// A Root says whose memory a slice is in.
type Root uint8

// The roots.
const (
	Made Root = iota // by the call
	Param
	Receiver
	Global
	Captured
	Context
	Pooled
	Stranger // from unknown code, or from a channel
)

// Lasts reports whether the memory is there for the next call of the same function.
func (r Root) Lasts() bool { return Receiver <= r && r <= Context }

// A Doubt says how much of a hazard rests on a guess.
type Doubt uint8

// The degrees of doubt.
const (
	Sure Doubt = iota
	// Likely: it needs one of the package's implementations of an interface, a pool's next user, or the like.
	Likely
	// Possible: it rests on a summary that has merged several paths, or on a bound.
	Possible
)

// A Hazard is one path's evidence about one array.
type Hazard struct {
	Kind  Kind
	Doubt Doubt
	// Fn is the innermost function in which the hazard is whole, and At what it does there.
	Fn *sliceflow.Func
	At token.Pos

	// Base is the slice that is written through, as Fn knows it, or nil.
	Base *sliceflow.Value
	// Name is what the user calls that slice, and Victim what loses data.
	Name, Victim string
	Write        Write
	// Cut says that the write is made through a piece, and Emptied that the piece has no elements.
	Cut, Emptied bool
	// Again says that the victim comes from the code that writes, and Looped that its use is in the write's loop.
	Again, Looped bool
	Use           Use
	// Listed says that the victim is, or is in, an element of a slice or map.
	Listed bool
	// IsWrapped says that it is returned in a field of a struct.
	IsWrapped bool
	// Spare is where the spare capacity comes from.
	Spare  sliceflow.Spare
	Type   types.Type // of the slice; nil if only other packages name it
	Layout Layout

	// Holder is who has the array when the call ends, for any kind but Lost.
	Holder Holder
	// Varies says that what is written differs from call to call, and Locked that a mutex is held meanwhile.
	Varies, Locked bool

	// Array is where the array is made or first named. Hazards of one array in one function have one cause.
	Array token.Pos
	// These are the lines of the evidence. Any may be missing.
	Passing, Cutting, Making, Keeping, Writing, Unlocking, Rewinding, Using token.Pos
	// Far is the cut, if it is in another package.
	Far formal.Site
}

// A Holder is memory that was there before the call.
type Holder struct {
	Root  Root
	Param int
	Pos   token.Pos // of the parameter, if Direct
	Field *types.Var
	// Direct says that the slice is the parameter itself, and ByValue that it is in a struct that is.
	Direct, ByValue, Listed bool
}

// A Layout gives the cells of a Lost hazard, where the path fixes them; a negative number is unknown.
type Layout struct {
	// Start and End bound the victim, and Count cells are written at From, counted from the array's first.
	Start, End, From, Count, Cap int64
}

// A Link is the first thing that a proposed write was not seen to do.
type Link uint8

// The links, in the order in which a write can fail them.
const (
	NotProposed Link = iota
	NeverRuns
	NoRoom
	NoOverlap
	SameData
	NotRead
	WrittenBack
)

// A Result is what the paths through one function have shown.
type Result struct {
	Hazards []Hazard
	// Dropped says how far each write came, by its position.
	Dropped map[token.Pos]Link
}

// The bounds of a search. Past them, hazards are missed.
const (
	mostSteps           = 3000   // instructions on one path
	leastSteps          = 20_000 // on all paths of a function; a longer one gets more
	stepsPerInstruction = 300
	searchSteps         = 300_000
	fewestRuns          = 4  // for each proposal
	manyRuns            = 32 // for one that is spelled out, or has been seen to write over something
	mostRuns            = 96 // for one that is both
)

// A search is the runs of one function.
type search struct {
	*workspace
	unit    *sliceflow.Unit
	steps   int
	found   []found
	refuted map[ssa.Instruction]bool
	dropped map[token.Pos]Link
}

// A workspace is the memory that the runs of a unit take turns with.
type workspace struct {
	values  arena[value]
	cells   arena[cell]
	views   arena[view]
	arrays  arena[array]
	choices []choice // of the one summary that is being applied
	envs    []map[ssa.Value]*value
	buffers [1 + deepestProof]scratch
	inUse   int

	valueSpares map[*sliceflow.Value]sliceflow.Spare
	fieldSpares map[*types.Var]sliceflow.Spare
}

func (w *workspace) newEnv() map[ssa.Value]*value {
	if w.inUse == len(w.envs) {
		w.envs = append(w.envs, map[ssa.Value]*value{})
	}
	w.inUse++
	clear(w.envs[w.inUse-1])
	return w.envs[w.inUse-1]
}

// Search runs the paths through a function that lead to its proposed writes.
func Search(fn *sliceflow.Func) Result {
	goals := proposals(fn)
	if goals == nil {
		return Result{}
	}
	s := &search{workspace: sliceflow.StateOf[workspace](&fn.Pkg.Memo), unit: fn.Pkg, refuted: map[ssa.Instruction]bool{}, dropped: map[token.Pos]Link{}}
	for _, op := range fn.Ops {
		if slices.ContainsFunc(goals, func(p *proposal) bool { return p.goal == op.Block }) {
			s.dropped[op.Pos()] = NeverRuns
		}
	}
	budget := min(leastSteps+stepsPerInstruction*planOf(fn).size, searchSteps)
	for len(goals) > 0 {
		goals = slices.DeleteFunc(goals, func(p *proposal) bool { return s.steps > budget || !s.try(fn, p) })
	}
	hazards := s.hazards()
	if i := slices.IndexFunc(s.found, func(f found) bool { return isOpen(f.Hazard) && !s.refuted[f.write] }); i >= 0 {
		planOf(fn).open = s.found[i].block
	}
	return Result{hazards, s.dropped}
}

// try makes one more run for a proposal, and reports whether another is worth it.
func (s *search) try(fn *sliceflow.Func, p *proposal) bool {
	s.values.used, s.cells.used, s.views.used, s.arrays.used, s.inUse = 0, 0, 0, 0, 0
	m := &machine{search: s, proposal: p, random: rand.NewPCG(uint64(p.runs), uint64(p.goal.Index))}
	m.run(fn)
	s.steps += m.steps
	p.promising = p.promising || m.visited && len(m.loans) > 0
	if p.runs++; m.wrote {
		p.arrivals++
	}
	switch {
	case !m.chose:
		return false
	case p.spelled && p.promising:
		return p.runs < mostRuns
	case p.spelled || p.promising:
		return p.runs < manyRuns
	}
	return p.arrivals < fewestRuns && p.runs < 3*fewestRuns
}

func (m *machine) run(fn *sliceflow.Func) {
	m.zero = m.new(zero)
	m.zero.steady = true
	root := m.newFrame(fn.SSA, fn, nil)
	root.route, m.at = m.newRoute(fn, m.goal), site{in: root}
	root.deadline = mostSteps * 2 / 3
	for i, p := range fn.SSA.Params {
		v := m.unknown(origin{root: Param, param: i})
		if v.at = (site{in: root, param: p}); i == 0 && fn.Receiver() != nil {
			v.origin.root, v.steady = Receiver, true
		}
		root.env[p] = v
	}
	for _, free := range fn.SSA.FreeVars {
		v := m.unknown(origin{root: Captured})
		v.steady, root.env[free] = true, v
	}
	m.finish(root, m.execute(root))
}

// spare returns the room of an array, and the code that gives it.
func (m *machine) spare(a *array) sliceflow.Spare {
	code, field := a.made.value(), a.origin.field
	switch {
	case a.first == nil && code != nil:
		return sliceflow.Spare{Room: a.room, Source: a.made.in.flow.Value(code)}
	case a.first == nil || a.room != formal.UnknownRoom:
	case a.made.sliceType() != nil && (a.made.param == nil || a.made.instr == nil) && (field == nil || !a.isInsideCall()):
		return remember(&m.valueSpares, a.made.in.flow.Value(code), (*sliceflow.Value).Spare)
	case field != nil && typeview.IsSlice(field.Type()):
		return remember(&m.fieldSpares, field, m.unit.SpareOf)
	}
	return sliceflow.Spare{Room: a.room}
}

func remember[K comparable, V any](known *map[K]V, key K, ask func(K) V) V {
	if *known == nil {
		*known = map[K]V{}
	}
	if _, ok := (*known)[key]; !ok {
		(*known)[key] = ask(key)
	}
	return (*known)[key]
}

// note records how far a write has come, at its own position and at each call that leads to it.
func (m *machine) note(at site, link Link) {
	for ; at.in != nil; at = at.in.caller {
		m.wrote = m.wrote || link > NoRoom && at.block() == m.goal
		m.dropped[at.pos()] = max(m.dropped[at.pos()], link)
	}
}
