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

// lockStates is the lock held on entry to each block.
type lockStates struct {
	changes map[*ssaview.Block][]*Call
	in      *dense.Analysis[Lock, int]
}

// LockAt returns the lock that f itself holds at a point, on every path to it.
func (f *Func) LockAt(p Point) Lock {
	if f.locks == nil {
		f.locks = &lockStates{changes: map[*ssaview.Block][]*Call{}}
		for _, c := range f.Calls {
			if c.Callee != nil && c.Mode == Direct && len(c.Args) == 1 && lockCalls[c.Callee.Name()] != unreached {
				f.locks.changes[c.Op.Block] = append(f.locks.changes[c.Op.Block], c)
			}
		}
		f.locks.in = dense.Forward[lockLattice](blockGraph(f.Blocks), map[int]Lock{0: Unlocked},
			func(from, _ int, held Lock) Lock { return f.locks.after(held, End(f.Blocks[from])) })
	}
	return f.locks.after(f.locks.in.In(p.Block.Index), p)
}

// after returns the lock held at a point, given the one at the start of its block.
func (s *lockStates) after(held Lock, p Point) Lock {
	for _, c := range slices.Backward(s.changes[p.Block]) {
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
