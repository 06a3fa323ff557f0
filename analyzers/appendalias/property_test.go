package appendalias_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the generated programs")
	programs = flag.Int("programs", 600, "how many programs to generate")
	keep     = flag.String("keep", "", "a new `folder` in which to leave the generated module")
)

// A class is what running a program shows. One that only another growth rule would corrupt has none of these.
type class string

const (
	corrupt  class = "corrupt"  // it differs from its twin, for some input
	indirect class = "indirect" // likewise, but only through a pool or an implementation that it is given
	safe     class = "safe"     // it never differs, whatever the growth rule and the input
)

// A trial is a program, and what is known and said of it.
type trial struct {
	name, body string
	class      class
	findings   []finding.Finding
	// lends says that it calls a helper which is reported for returning a pool's buffer.
	lends bool
}

func (p trial) hasError() bool { return slices.ContainsFunc(p.findings, isError) }
func (p trial) isReported() bool {
	return p.lends || slices.ContainsFunc(p.findings, func(f finding.Finding) bool { return f.Weak == "" })
}

func isError(f finding.Finding) bool { return f.Weak == "" && f.Severity == finding.Error }

func (p trial) String() string {
	text := fmt.Sprintf("func %s%s {\n%s}\n", p.name, signature, dialects["real"].Replace(p.body))
	for _, f := range p.findings {
		text += fmt.Sprintf("// %d: %v %s: %s %s\n", f.Line, f.Severity, f.Rule, f.Summary, f.Weak)
	}
	return text
}

// TestGeneratedPrograms runs random programs against twins in which slices are
// values, and holds the check's findings to what the runs show.
func TestGeneratedPrograms(t *testing.T) {
	trials := runTrials(t)
	for _, target := range []struct {
		name    string
		class   class
		holds   func(trial) bool
		percent int
	}{
		{"a corruption is an error", corrupt, trial.hasError, 95},
		{"a safe program has no error", safe, func(p trial) bool { return !p.hasError() }, 100},
		{"an indirect loss is reported", indirect, trial.isReported, 95},
		{"an indirect loss is no error", indirect, func(p trial) bool { return !p.hasError() }, 100},
	} {
		t.Run(target.name, func(t *testing.T) {
			all := slices.DeleteFunc(slices.Clone(trials), func(p trial) bool { return p.class != target.class })
			wrong := slices.DeleteFunc(slices.Clone(all), target.holds)
			slices.SortStableFunc(wrong, func(a, b trial) int { return len(a.body) - len(b.body) })
			for _, p := range wrong {
				t.Logf("not so for:\n%v", p)
			}
			right := len(all) - len(wrong)
			t.Logf("holds for %d of %d", right, len(all))
			if 100*len(all) < len(trials) {
				t.Error("there are too few such programs to tell")
			}
			if 100*right < target.percent*len(all) {
				t.Errorf("want at least %d%%", target.percent)
			}
		})
	}
}

// runTrials generates the programs, runs them and checks them.
func runTrials(t *testing.T) []trial {
	random := rand.New(rand.NewPCG(*seed, 0))
	bodies := make([]string, *programs)
	for i := range bodies {
		bodies[i] = generate(random)
	}
	dir := writeModule(t, bodies)
	run := exec.CommandContext(t.Context(), "go", "run", "-gcflags=m/twin=-N -l", ".")
	run.Dir, run.Stderr = dir, os.Stderr
	out, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	classes := strings.Fields(string(out))

	found := map[string][]finding.Finding{} // by the name that a program would call the function
	for _, f := range checktest.Analyse(t, filepath.Join(dir, "real"), []*analysis.Analyzer{appendalias.Analyzer}) {
		if isError(f) && !programNames.MatchString(f.Func) {
			t.Errorf("the helper %s has an error, though it loses nothing by itself: %s", f.Func, f.Summary)
		}
		if filepath.Base(f.File) == "lib.go" {
			f.Func = "lib." + f.Func
		}
		found[f.Func] = append(found[f.Func], f)
	}
	trials := make([]trial, len(bodies))
	for i, body := range bodies {
		p := trial{name: programName(i), body: body, class: class(classes[i]), findings: found[programName(i)]}
		for helper, findings := range found {
			p.lends = p.lends || strings.Contains(body, " "+helper+"(") &&
				slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Rule == "pooled" && f.Weak == "" })
		}
		trials[i] = p
	}
	return trials
}
