package appendalias

import (
	"fmt"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
)

// This file finds a stack or batch that is given away, and then cut back and filled again.

// rewound reports the slice of a field or package variable that is kept
// elsewhere, while its holder goes on popping and pushing in the same array.
func (c *checker) rewound(held *sliceflow.Value) {
	if held == nil || held.Kind != sliceflow.Load || held.Var == nil || !sliceflow.IsSlice(held.Type) {
		return
	}
	// One of many objects may well be done with, and a slice that only callees read is theirs to judge.
	if isElement(held) || held.SSA == nil || held.Owner()&sliceflow.Lasting == 0 || c.hasCause(held) {
		return
	}
	// This function's own store says what becomes of the array, if it makes one.
	stores, here := c.fn.Pkg.StoresTo(held.Var), len(held.X.Stores()) > 0
	if here {
		stores = held.X.Stores()
	}
	i := slices.IndexFunc(stores, rewinds)
	if i < 0 || here && slices.ContainsFunc(stores, func(op *sliceflow.Op) bool { return !op.Y.IsMadeFrom(held) }) || !c.fn.Pkg.Grown(held.Var) {
		return
	}
	rewind := stores[i]
	for fate := range c.fn.Follow(held) {
		underLock := here && fate.Kind == sliceflow.IsReturned && fate.Carrier == held && locks.LockAt(c.fn, rewind.Point) == locks.Exclusively
		if !underLock && !isGivenAway(held, fate) || here && !c.fn.Reaches(fate.Op.Point, rewind.Point) && !underLock {
			continue
		}
		name := held.Text()
		f := c.draftFor(held, finding.Warning)
		f.Rule, f.Advice = "rewound", "give away a clone"
		f.Summary = fmt.Sprintf("%s is given away, but %s cuts it back and keeps its array: the next append overwrites what was given", name, rewind.Func.Name())
		at := fate.Op.Pos()
		if c.Evidence(&f, rewind.Pos(), "%s is cut back here", rewind.X.Text()); here {
			at = rewind.Y.Pos()
		}
		c.explainFate(&f, name, fate, "")
		c.add(held, at, f, nil)
		return
	}
}

// rewinds reports whether a store puts back the front of what was there, with the rest as spare capacity.
func rewinds(store *sliceflow.Op) bool {
	cut := store.Y
	return store.Call == nil && cut.IsCut() && cut.Lo == nil && cut.Max == nil && cut.X.ComesFrom(store.X)
}

// isGivenAway reports whether a fate gathers the held slice itself, as opposed to the object that it is in.
func isGivenAway(held *sliceflow.Value, fate sliceflow.Fate) bool {
	if !isGathered(fate) {
		return false
	}
	holder := fate.Holder
	if holder == nil {
		return fate.Carrier == held
	}
	return holder.Y == held && holder.X != held.X && (holder.X.Kind == sliceflow.ElemAddr || holder.X.Owner() == sliceflow.Local)
}
