// Package check turns a question about slice flow into an analysis.Analyzer,
// and does what all checks have in common.
package check

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/toolchain"
)

// A Check is one kind of hazard.
type Check struct {
	Name string
	// Manual is the source of the check's doc.go. Its package comment has a
	// heading "# Analyzer NAME", and under it "NAME: summary" and the rest.
	Manual string
	// Rules lists every rule that a finding of the check can have.
	Rules []Rule
	// Tests says that the check also applies to test files.
	Tests bool
	// Run examines one function.
	Run func(*Pass, *sliceflow.Func)
	// End, if set, runs after the package's last function.
	End func(*Pass)
	// Begin, if set, returns the Run for one package, which may then keep state.
	Begin func(*Pass) func(*Pass, *sliceflow.Func)
}

// A Rule is one kind of finding within a check. A user can turn it off by name.
type Rule struct {
	Name    string
	Summary string // one line
}

// Analyzer returns the check as an analyzer whose result is a *finding.Report.
// It reports diagnostics with the default settings; see [Host] for others.
func (c Check) Analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       c.Name,
		Doc:        c.doc() + c.rulesDoc(),
		Requires:   []*analysis.Analyzer{flowpass.Analyzer, toolchain.Analyzer, turns},
		ResultType: reflect.TypeFor[*finding.Report](),
		Run: func(pass *analysis.Pass) (any, error) {
			report := c.run(pass)
			(&Host{Settings: Defaults()}).report(pass, report)
			return report, nil
		},
	}
}

// turns gives the checks of one package a lock. Hosts run them in parallel, and
// the engine's result, which they share, fills its caches as it is asked.
var turns = &analysis.Analyzer{
	Name:       "sliceturns",
	Doc:        "let the slice checks take turns on a package",
	ResultType: reflect.TypeFor[*sync.Mutex](),
	Run:        func(*analysis.Pass) (any, error) { return new(sync.Mutex), nil },
}

// doc cuts the analyzer's documentation out of the manual. It runs at every
// start of the program, and so does not parse.
func (c Check) doc() string {
	var text strings.Builder
	for line := range strings.Lines(c.Manual) {
		if strings.HasPrefix(line, "package ") {
			break
		}
		if rest, ok := strings.CutPrefix(line, "//"); ok {
			text.WriteString(strings.TrimRight(strings.TrimPrefix(rest, " "), "\r\n"))
			text.WriteByte('\n')
		}
	}
	doc := text.String()
	if _, section, ok := strings.Cut(doc, "# Analyzer "+c.Name+"\n"); ok {
		doc = section
	}
	return strings.TrimPrefix(strings.TrimSpace(doc), c.Name+": ")
}

// rulesDoc is the section of the documentation that names the rules.
func (c Check) rulesDoc() string {
	var text strings.Builder
	text.WriteString("\n\n# Rules\n")
	for _, rule := range c.Rules {
		fmt.Fprintf(&text, "\n  - %s/%s: %s", c.Name, rule.Name, rule.Summary)
	}
	return text.String()
}

func (c Check) run(pass *analysis.Pass) *finding.Report {
	turn := pass.ResultOf[turns].(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()

	p := &Pass{Pass: pass, Flow: pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package), name: c.Name}
	p.Source, p.sources = edit.NewPackage(pass), sourcesOf(pass, c.Tests)
	for _, problem := range p.Flow.Problems {
		if problem.Fatal || !problem.Pos.IsValid() || p.sourceAt(problem.Pos) != nil {
			p.report.Problems = append(p.report.Problems, problem)
		}
	}
	exhausted := p.Flow.Turn(func() {
		if c.Begin != nil {
			c.Run = c.Begin(p)
		}
		for _, fn := range p.Flow.Funcs {
			if c.Tests || !fn.InTest {
				c.examine(p, fn)
			}
		}
	})
	for _, fn := range exhausted {
		if p.sourceAt(fn.Pos) != nil {
			p.problem(fn, false, fmt.Sprintf("%s is skipped by %s: it takes too many steps to check", p.nameOf(fn), c.Name))
		}
	}
	if c.End != nil {
		c.End(p)
	}
	slices.SortStableFunc(p.report.Findings, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Pos, b.Pos))
	})
	p.silence()
	dropConflictingFixes(p.report.Findings)
	// The report outlives the pass, and must not keep its SSA alive.
	return new(p.report)
}

// examine runs the check on one function within its budget, and contains a panic.
func (c Check) examine(p *Pass, fn *sliceflow.Func) {
	defer func() {
		if cause := recover(); cause != nil {
			p.problem(fn, true, fmt.Sprintf("internal error: %s failed on %s: %v%s", c.Name, p.nameOf(fn), cause, finding.PanicSite()))
		}
	}()
	if before := len(p.report.Findings); !fn.Bounded(func() { c.Run(p, fn) }) {
		p.report.Findings = p.report.Findings[:before]
	}
}

func (p *Pass) problem(fn *sliceflow.Func, fatal bool, message string) {
	p.report.Problems = append(p.report.Problems, finding.Problem{Span: p.Span(point(fn.Pos)), Message: message, Fatal: fatal})
}

// nameOf names the declaration that a function is, or is written in.
func (p *Pass) nameOf(fn *sliceflow.Func) (name string) {
	if src := p.sourceAt(fn.Pos); src != nil {
		name = declName(src.file, fn.Pos)
	}
	return cmp.Or(name, "a function")
}

// dropConflictingFixes leaves fixes that can all be applied together. Findings
// that are shown by default keep theirs first.
func dropConflictingFixes(findings []finding.Finding) {
	kept := map[string][]*finding.Fix{}
	for _, weak := range []bool{false, true} {
		for i := range findings {
			f := &findings[i]
			if f.Fix == nil || f.Silenced != finding.NoDirective || weak != (f.Weak != "") {
				continue
			}
			if slices.ContainsFunc(kept[f.Fix.File], f.Fix.Conflicts) {
				f.Fix = nil
			} else {
				kept[f.Fix.File] = append(kept[f.Fix.File], f.Fix)
			}
		}
	}
}
