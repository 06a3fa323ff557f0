package sliceflow

import (
	"iter"
	"slices"

	"honnef.co/go/tools/analysis/dfa/dense"

	"github.com/listlint/listlint/internal/ssaview"
)

// A Lock is how a function holds a mutex.
type Lock uint8

// The ways to hold a mutex, the strongest first: paths merge to the weaker.
const (
	unreached Lock = iota
	Exclusively
	ForReading
	Unlocked
)

var lockCalls = map[string]Lock{"Lock": Exclusively, "RLock": ForReading, "Unlock": Unlocked, "RUnlock": Unlocked}

// A mutex is one that a function locks, and how it is held on entry to each block.
type mutex struct {
	addr    *Value
	changes map[*ssaview.Block][]*Call
	in      *dense.Analysis[Lock, int]
}

// LockAt returns the strongest lock that f itself holds at a point, on every path to it.
func (f *Func) LockAt(p Point) Lock { return f.LockOn(nil, p) }

// LockOn is LockAt for the mutexes that lie in the object that source
// points to, or are package variables. A nil source stands for all.
func (f *Func) LockOn(source *Value, p Point) Lock {
	strongest := Unlocked
	for _, m := range f.mutexes() {
		if in := m.addr.Object(); source == nil || in.Kind == Global || in == source {
			strongest = min(strongest, m.after(m.in.In(p.Block.Index), p))
		}
	}
	return strongest
}

func (f *Func) mutexes() []*mutex {
	state := StateOf[[]*mutex](&f.Memo)
	if *state != nil {
		return *state
	}
	list := []*mutex{}
	for _, c := range f.Calls {
		if c.Callee == nil || c.Mode != Direct || len(c.Args) != 1 || c.Args[0] == nil || lockCalls[c.Callee.Name()] == unreached {
			continue
		}
		i := slices.IndexFunc(list, func(m *mutex) bool { return m.addr == c.Args[0] })
		if i < 0 {
			i, list = len(list), append(list, &mutex{addr: c.Args[0], changes: map[*ssaview.Block][]*Call{}})
		}
		list[i].changes[c.Op.Block] = append(list[i].changes[c.Op.Block], c)
	}
	for _, m := range list {
		m.in = dense.Forward[lockLattice](blockGraph(f.Blocks), map[int]Lock{0: Unlocked},
			func(from, _ int, held Lock) Lock { return m.after(held, End(f.Blocks[from])) })
	}
	*state = list
	return list
}

// after returns the lock held at a point, given the one at the start of its block.
func (m *mutex) after(held Lock, p Point) Lock {
	for _, c := range slices.Backward(m.changes[p.Block]) {
		if c.Op.Before(p) {
			return lockCalls[c.Callee.Name()]
		}
	}
	return held
}

type lockLattice struct{}

func (lockLattice) Ident() Lock           { return unreached }
func (lockLattice) Equals(a, b Lock) bool { return a == b }
func (lockLattice) Merge(a, b Lock) Lock  { return max(a, b) }

// blockGraph presents blocks to the dataflow solver.
type blockGraph []*ssaview.Block

func (g blockGraph) NumNodes() int { return len(g) }

func (g blockGraph) Nodes() iter.Seq[int] { return indices(g) }

func (g blockGraph) Out(i int) iter.Seq[int] { return indices(g[i].Succs) }

func indices(blocks []*ssaview.Block) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, b := range blocks {
			if !yield(b.Index) {
				return
			}
		}
	}
}
