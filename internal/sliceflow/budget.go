package sliceflow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file keeps the work on a function in step with its size, whatever its
// shape. It counts steps and not time, so that every run ends the same way.

// budgetOf returns the steps that one piece of work on a function may take. Tests replace it.
var budgetOf = func(f *Func) int { return 20_000_000 + 2_000*f.size }

// A meter counts the steps of the work in hand.
type meter struct {
	left      int
	running   bool
	exhausted []*Func
}

// Bounded runs work on f with a budget of its own, and reports whether that was
// enough. If not, the work is cut off and f is named as skipped. Work that one
// function asks of another, and that is remembered, is bounded by that other.
func (f *Func) Bounded(work func()) (enough bool) {
	m := &f.Pkg.meter
	left, running := m.left, m.running
	defer func() {
		if m.left < 0 { // any other panic goes on, with its stack
			_ = recover()
			if !slices.Contains(m.exhausted, f) {
				m.exhausted = append(m.exhausted, f)
			}
		}
		m.left, m.running = left, running
	}()
	m.left, m.running = budgetOf(f), true
	work()
	return true
}

// Spend charges steps of a walk to the work in hand, and cuts that off when its
// budget is spent. A step is about as much as a look at one block or value.
func (f *Func) Spend(steps int) {
	if m := &f.Pkg.meter; m.running {
		if m.left -= steps; m.left < 0 {
			panic("the budget is spent")
		}
	}
}

// spendOnce is Spend for work whose result the Values keep. Once f is lowered
// that is free, or else the first check to ask would pay for the others.
func (f *Func) spendOnce(steps int) {
	if f.computing {
		f.Spend(steps)
	}
}

// Turn runs one check, and returns the functions on which it ran out of steps.
// The check starts with empty Memos, so that what it spends and finds does not
// depend on which others ran before it.
func (p *Package) Turn(check func()) (exhausted []*Func) {
	var units []*Unit
	for _, f := range p.Funcs {
		if f.Memo = (Memo{}); !slices.Contains(units, f.Pkg) {
			f.Pkg.Memo, f.Pkg.meter = Memo{}, meter{}
			units = append(units, f.Pkg)
		}
	}
	check()
	for _, u := range units {
		exhausted = append(exhausted, u.meter.exhausted...)
	}
	return exhausted
}

// sizeOf counts the instructions of a function, with those of its range-over-func loops.
func sizeOf(fn *ssa.Function) (n int) {
	for _, b := range fn.Blocks {
		n += len(b.Instrs)
	}
	for _, inner := range fn.AnonFuncs {
		if ssaview.IsRangeBody(inner) {
			n += sizeOf(inner)
		}
	}
	return n
}
