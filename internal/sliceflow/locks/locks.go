// Package locks says which mutexes are held at a point.
package locks

import (
	"iter"
	"slices"

	"honnef.co/go/tools/analysis/dfa/dense"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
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

// heldAfter returns how a call leaves its mutex, or unreached if it is no call of a mutex's.
func heldAfter(c *sliceflow.Call) Lock {
	if len(c.Args) != 1 {
		return unreached
	}
	switch stdlib.RoleOf(c.Callee) {
	case stdlib.Lock:
		return Exclusively
	case stdlib.ReadLock:
		return ForReading
	case stdlib.Unlock, stdlib.ReadUnlock:
		return Unlocked
	}
	return unreached
}

// A mutex is one that a function locks, and how it is held on entry to each block.
type mutex struct {
	addr    *sliceflow.Value
	changes map[*ssaview.Block][]*sliceflow.Call
	in      *dense.Analysis[Lock, int]
}

// LockAt returns the strongest lock that f itself holds at a point, on every path to it.
func LockAt(f *sliceflow.Func, p sliceflow.Point) Lock {
	strongest := Unlocked
	f.Spend(1 + len(mutexes(f)))
	for _, m := range mutexes(f) {
		strongest = min(strongest, m.after(m.in.In(p.Block.Index), p))
	}
	return strongest
}

func mutexes(f *sliceflow.Func) []*mutex {
	state := sliceflow.StateOf[[]*mutex](&f.Memo)
	if *state != nil {
		return *state
	}
	list := []*mutex{}
	for _, c := range f.Calls {
		if c.Mode != sliceflow.Direct || !Locks(c) || c.Args[0] == nil {
			continue
		}
		i := slices.IndexFunc(list, func(m *mutex) bool { return m.addr == c.Args[0] })
		if i < 0 {
			i, list = len(list), append(list, &mutex{addr: c.Args[0], changes: map[*ssaview.Block][]*sliceflow.Call{}})
		}
		list[i].changes[c.Op.Block] = append(list[i].changes[c.Op.Block], c)
	}
	for _, m := range list {
		f.Spend(10 * len(f.Blocks))
		m.in = dense.Forward[lockLattice](blockGraph(f.Blocks), map[int]Lock{0: Unlocked},
			func(from, _ int, held Lock) Lock { return m.after(held, sliceflow.End(f.Blocks[from])) })
	}
	*state = list
	return list
}

// after returns the lock held at a point, given the one at the start of its block.
func (m *mutex) after(held Lock, p sliceflow.Point) Lock {
	for _, c := range slices.Backward(m.changes[p.Block]) {
		if c.Op.Before(p) {
			return heldAfter(c)
		}
	}
	return held
}

type lockLattice struct{}

func (lockLattice) Ident() Lock { return unreached }

func (lockLattice) Equals(a, b Lock) bool { return a == b }

func (lockLattice) Merge(a, b Lock) Lock { return max(a, b) }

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

// ReadLock returns a call by which f takes a read lock, or nil.
func ReadLock(f *sliceflow.Func) *sliceflow.Call {
	for _, c := range f.Calls {
		if heldAfter(c) == ForReading {
			return c
		}
	}
	return nil
}

// LockedAt reports whether an exclusive lock is held at a point, by f or by all its callers.
func LockedAt(f *sliceflow.Func, p sliceflow.Point) bool { return lockedAt(f, p, 0) }

func lockedAt(f *sliceflow.Func, p sliceflow.Point, depth int) bool {
	if LockAt(f, p) == Exclusively {
		return true
	}
	return depth < 3 && (f.Parent != nil || !f.Exported()) && len(f.Callers) > 0 && !slices.ContainsFunc(f.Callers, func(c *sliceflow.Call) bool {
		return c.Starts() || !lockedAt(c.Op.Func, c.Op.Point, depth+1)
	})
}

// Locks reports whether a call takes or releases a mutex.
func Locks(c *sliceflow.Call) bool { return heldAfter(c) != unreached }
