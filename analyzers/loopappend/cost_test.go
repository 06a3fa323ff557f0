package loopappend_test

import (
	"flag"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/measure"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random loops")
	count = flag.Int("loops", 200, "number of random loops")
)

// TestCosts compiles append loops before and after their fixes, and holds that
// they allocate what their findings say.
func TestCosts(t *testing.T) {
	t.Parallel()
	// A slice that was made with room gets no finding, nor does a loop that may return early.
	shapes := slices.DeleteFunc(slices.Clone(measure.Shapes), func(s measure.Shape) bool {
		return strings.Contains(s.Body, "$cap") || strings.Contains(s.Body, "return s } }")
	})
	loops := measure.Loops(*seed, *count, shapes)
	source, calls := measure.Program(loops)
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module measured\n\ngo 1.23\n")
	write(t, filepath.Join(dir, "code.go"), source+"\nfunc main() {}\n")
	findings := checktest.Analyse(t, dir, analyzers.All())
	now := measure.Run(t, runtime.GOARCH, source, calls)
	sized := measure.Run(t, runtime.GOARCH, strings.TrimSuffix(fixed(findings), "func main() {}\n"), calls)

	costed, saved := 0, 0
	for i, l := range loops {
		j := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Check == "loopappend" && f.Func == "F"+strconv.Itoa(i) })
		if j < 0 {
			t.Errorf("%s: no finding in%s", l.Shape.Name, l.Func("F"))
			continue
		}
		f := findings[j]
		stated := f.Cost.At(l.Turns)
		if f.Cost.StackAssumed && f.Cost.Stack != l.Shape.Stack {
			continue
		}
		if costed++; !now[i].Matches(stated.Now.Allocs, stated.Now.AllocBytes) {
			t.Errorf("%s: []%s, %d × %d: measured %+v, stated %+v (%v)", l.Shape.Name, l.Type.Syntax, l.Turns, l.Batch, now[i], stated.Now, f.Cost.Stack)
		}
		// A slice that never escapes, yet is denied the local buffer, may do better than stated once it is made.
		better := strings.HasPrefix(l.Shape.Name, "local") && l.Shape.Stack != finding.LocalBuffer && sized[i].Allocs == 0
		if f.Fix == nil || better {
			continue
		}
		if l.Start > 0 {
			// slices.Grow follows the literal's own allocation.
			if sized[i].Allocs > stated.Fixed.Allocs+1 {
				t.Errorf("%s: measured %+v after the fix, stated %+v", l.Shape.Name, sized[i], stated.Fixed)
			}
		} else if saved++; !sized[i].Matches(stated.Fixed.Allocs, stated.Fixed.AllocBytes) {
			t.Errorf("%s: []%s, %d × %d: measured %+v after the fix, stated %+v", l.Shape.Name, l.Type.Syntax, l.Turns, l.Batch, sized[i], stated.Fixed)
		}
	}
	t.Logf("of %d loops, %d were costed and %d fixed", len(loops), costed, saved)
	// Half of the loops count to a parameter, which no fix allocates by.
	if costed < len(loops)*9/10 || saved < len(loops)/3 {
		t.Error("too few loops were costed or fixed")
	}
}
