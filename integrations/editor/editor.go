// Package editor is listlint's side of listlint-gopls: the checks in the form that
// gopls needs, and the settings file applied to what gopls tells an editor.
//
// gopls caches diagnostics, in memory and on disk, by a package's code and the
// names of the analyzers. A run that ends can have the settings in such a name.
// A server outlives them, so it caches every finding, with a label, and [Filter]
// applies the settings of the moment on the way out.
package editor

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/finding"
)

// A Check is one check as two analyzers of its name, since gopls gives all the
// diagnostics of an analyzer one severity.
type Check struct{ Grave, Info *analysis.Analyzer }

// ServerChecks returns the checks for a server, whose output must pass through [Filter].
func ServerChecks() []Check {
	host := analyzers.NewHost()
	host.Files = nil
	return split(host, host.Stamp(), true)
}

// CommandChecks returns the checks for one run on code in the working directory, or in dirs.
func CommandChecks(dirs ...string) []Check {
	host := analyzers.NewHost()
	return split(host, host.Stamp(dirs...), false)
}

func split(host *analyzers.Host, stamp *analysis.Analyzer, labelled bool) (checks []Check) {
	host.Category = func(dir, pkg string, f *finding.Finding) string {
		data, _ := json.Marshal(label{dir, pkg, f.File, f.Line, f.Column, f.Check, f.Rule, f.Func, f.Code, f.Locals, f.Severity}) // plain data
		return labelPrefix + string(data)
	}
	for _, check := range host.Adapt(analyzers.All()) {
		all := &analysis.Analyzer{
			Name: check.Name + "findings", Doc: check.Doc,
			Requires:   append(slices.Clip(check.Requires), stamp),
			ResultType: reflect.TypeFor[[]analysis.Diagnostic](),
			Run: func(pass *analysis.Pass) (any, error) {
				var said []analysis.Diagnostic
				own := *pass
				own.Analyzer, own.Report = check, func(d analysis.Diagnostic) { said = append(said, d) }
				_, err := check.Run(&own)
				return said, err
			},
		}
		report := func(pass *analysis.Pass, info bool) (any, error) {
			for _, d := range pass.ResultOf[all].([]analysis.Diagnostic) {
				l, isFinding := readLabel(d.Category)
				if !isFinding || !labelled {
					d.Category = "" // gopls would make a link of it, with no page behind it
				}
				if info == (isFinding && l.Severity == finding.Info) {
					pass.Report(d)
				}
			}
			return nil, nil
		}
		grave := analysis.Analyzer{Name: check.Name, Doc: check.Doc, Requires: []*analysis.Analyzer{all}}
		info := grave
		// gopls tells analyzers of one name apart by the line of their Run.
		grave.Run = func(pass *analysis.Pass) (any, error) { return report(pass, false) }
		info.Run = func(pass *analysis.Pass) (any, error) { return report(pass, true) }
		checks = append(checks, Check{&grave, &info})
	}
	return checks
}

const labelPrefix = "listlint:"

// A label is what the settings and a baseline need to know of a finding.
type label struct {
	Dir, Package, File      string
	Line, Column            int
	Check, Rule, Func, Code string
	Locals                  []string
	Severity                finding.Severity
}

func readLabel(category string) (l label, ok bool) {
	data, ok := strings.CutPrefix(category, labelPrefix)
	return l, ok && json.Unmarshal([]byte(data), &l) == nil
}

func (l label) finding() *finding.Finding {
	return &finding.Finding{
		Span:  finding.Span{File: l.File, Line: l.Line, Column: l.Column},
		Check: l.Check, Rule: l.Rule, Func: l.Func, Code: l.Code, Locals: l.Locals, Severity: l.Severity,
	}
}

// UseTags gives the go commands of this process the build tags of the working
// directory's settings. A mistake in those is reported with the findings.
func UseTags() error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	s, err := (&settings.Finder{Rules: analyzers.Rules()}).For(dir)
	if err != nil || len(s.Tags) == 0 {
		return nil
	}
	flags, err := exec.Command("go", "env", "GOFLAGS").Output()
	if err != nil {
		return err
	}
	return os.Setenv("GOFLAGS", strings.TrimSpace(strings.TrimSpace(string(flags))+" -tags="+strings.Join(s.Tags, ",")))
}
