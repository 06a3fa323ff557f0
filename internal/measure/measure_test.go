package measure_test

import (
	"flag"
	"fmt"
	"runtime"
	"testing"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/measure"
	"github.com/listlint/listlint/internal/toolchain"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random loops")
	count = flag.Int("loops", 150, "number of random loops")
)

const changed = "If Go was upgraded, its rules have changed: update package models and docs/models.md."

// eachArch runs a test for this machine, and for its 32-bit mode if it has one.
func eachArch(t *testing.T, test func(t *testing.T, goarch string)) {
	archs := []string{runtime.GOARCH}
	if runtime.GOARCH == "amd64" && runtime.GOOS != "darwin" {
		archs = append(archs, "386")
	}
	for _, goarch := range archs {
		t.Run(goarch, func(t *testing.T) { test(t, goarch) })
	}
}

func TestAppendLoops(t *testing.T) {
	loops := measure.Loops(*seed, *count, measure.Shapes)
	// These tell each case of the stack buffer from the others.
	for _, shape := range measure.Loops(*seed, len(measure.Shapes), measure.Shapes) {
		shape.Type = measure.Type{Syntax: "int64"}
		shape.Batch, shape.Turns = 1, 3
		loops = append(loops, shape)
		shape.Batch, shape.Turns = 3, 2
		loops = append(loops, shape)
	}
	source, calls := measure.Program(loops)
	eachArch(t, func(t *testing.T, goarch string) {
		for i, got := range measure.Run(t, goarch, source, calls) {
			l := loops[i]
			if want := l.Cost(goarch).At(l.Turns).Now; !got.Matches(want.Allocs, want.AllocBytes) {
				t.Errorf("%s: []%s, start %d of %d, %d × %d: measured %+v, modelled %+v",
					l.Shape.Name, l.Type.Syntax, l.Start, l.StartCap, l.Turns, l.Batch, got, want)
			}
		}
		if t.Failed() {
			t.Log(changed)
		}
	})
}

// TestOtherWork checks the remedies, and the edits whose allocations are exact.
func TestOtherWork(t *testing.T) {
	n := finding.Assumed("n")
	codes := []struct {
		body  string
		cost  finding.Cost
		fixed bool
	}{
		{"s := make([]T, 0, n); for range n { s = append(s, v) }; return s", finding.Cost{Work: finding.Grow, Count: n, Stack: finding.ReturnedBuffer}, true},
		{"s := make([]T, 0, n); for range n { s = append(s, v) }; return nil", finding.Cost{Work: finding.Grow, Count: n, Stack: finding.LocalBuffer}, true},
		{"s := make([]T, 0, 100); for range 100 { s = append(s, v) }; return nil", finding.Cost{Work: finding.Grow, Count: finding.Exactly(100), Stack: finding.LocalBuffer}, true},
		{"s := make([]T, n); for range n { s = append(s, v) }; return s", finding.Cost{Work: finding.StrayZeros, Len: n, Count: n}, false},
		{"s := make([]T, 0, n); for range n { s = append(s, v) }; return s", finding.Cost{Work: finding.StrayZeros, Len: n, Count: n}, true},
		{"var s []T; for range n { s = append([]T{v}, s...) }; return s", finding.Cost{Work: finding.Prepend, Count: n, Copies: true}, false},
		{"var s []T; for range n { s = slices.Insert(s, 0, v) }; return s", finding.Cost{Work: finding.Prepend, Count: n}, false},
		{"var s []T; for range n { s = slices.Insert(s, len(s)/2, v, v) }; return s", finding.Cost{Work: finding.Insert, Count: n, Batch: 2}, false},
		{"var s []T; for range n { t := make([]T, len(s)+1); copy(t, s); t[len(s)] = v; s = t }; return s", finding.Cost{Work: finding.Regrow, Count: n}, false},
		{"var s []T; for range n { if len(s) == cap(s) { s = append(make([]T, 0, cap(s)+16), s...) }; s = append(s, v) }; return s", finding.Cost{Work: finding.Regrow, Count: n, Step: 16}, false},
	}
	types := []measure.Type{{Syntax: "[2]int64"}, {Syntax: "[3]*int", Pointers: true}, {Syntax: "[200]byte"}}
	lengths := []int64{1, 7, 400}

	source := "package main\n\nimport \"slices\"\n"
	var calls []string
	for i, code := range codes {
		for j, typ := range types {
			source += fmt.Sprintf("\n//go:noinline\nfunc F%d_%d(n int) []%s { type T = %[3]s; var v T; %s }\n", i, j, typ.Syntax, code.body)
			for _, length := range lengths {
				calls = append(calls, fmt.Sprintf("F%d_%d(%d)", i, j, length))
			}
		}
	}
	eachArch(t, func(t *testing.T, goarch string) {
		results := measure.Run(t, goarch, source, calls)
		for _, code := range codes {
			for _, typ := range types {
				for _, length := range lengths {
					code.cost.Elem, code.cost.Go = typ.Element(goarch), toolchain.Running()
					want := code.cost.At(length).Now
					if code.fixed {
						want = code.cost.At(length).Fixed
					}
					if got := results[0]; !got.Matches(want.Allocs, want.AllocBytes) {
						t.Errorf("%s\nT = %s, n = %d: measured %+v, modelled %+v\n%s", code.body, typ.Syntax, length, got, want, changed)
					}
					results = results[1:]
				}
			}
		}
	})
}
