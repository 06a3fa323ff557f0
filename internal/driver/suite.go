package driver

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/driver/wire"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/toolchain"
)

// A suite is the checks with all that they require. Of go/analysis it provides
// what listlint's analyzers use: there are no package facts, and no listing of facts.
type suite struct {
	checks []*analysis.Analyzer
	// all, and the part of it that facts need, list requirements first.
	all, forFacts []*analysis.Analyzer
	factTypes     []analysis.Fact

	checkNames, factNames string
}

func newSuite(checks []*analysis.Analyzer) *suite {
	s := &suite{checks: checks}
	for _, check := range checks {
		s.all = withRequirements(s.all, check)
		s.checkNames += check.Name + " "
	}
	for _, a := range s.all {
		if len(a.FactTypes) > 0 {
			s.forFacts = withRequirements(s.forFacts, a)
			s.factTypes = append(s.factTypes, a.FactTypes...)
			s.factNames += a.Name + " "
		}
	}
	return s
}

func withRequirements(list []*analysis.Analyzer, a *analysis.Analyzer) []*analysis.Analyzer {
	if slices.Contains(list, a) {
		return list
	}
	for _, required := range a.Requires {
		list = withRequirements(list, required)
	}
	return append(list, a)
}

// analyse computes the facts of src and, if asked, runs the checks.
func (u *unit) analyse(src *source, checks bool) (report finding.Report, err error) {
	s := u.run.suite
	analyzers := s.forFacts
	if checks {
		analyzers = s.all
	}
	if len(src.files) == 0 || u.node.typesOnly() {
		return report, nil
	}
	info, results := u.info(src), map[*analysis.Analyzer]any{}
	for _, a := range analyzers {
		if a == toolchain.Analyzer {
			results[a] = toolchain.Parse(u.run.graph.Env.GOVERSION)
			continue
		}
		run := a.Run
		if a == flowpass.Analyzer {
			run = flowpass.Plain.Run
		}
		results[a], err = run(&analysis.Pass{
			Analyzer: a, ResultOf: results, Module: u.node.module(),
			Fset: u.fset, Files: src.files, ReadFile: src.readFile,
			Pkg: u.pkg, TypesInfo: info, TypesSizes: u.run.sizes,
			ImportObjectFact: u.importFact, ExportObjectFact: u.exportFact,
			Report: func(analysis.Diagnostic) {},
		})
		if err != nil {
			return report, fmt.Errorf("%s: %s: %w", u.pkg.Path(), a.Name, err)
		}
		if checks && slices.Contains(s.checks, a) {
			report.Append(results[a].(*finding.Report))
		}
	}
	if u.lacking {
		return report, errLacking
	}
	return stored(&report)
}

func (n *node) module() *analysis.Module {
	if m := n.Module; m != nil {
		return &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: m.GoVersion}
	}
	return new(analysis.Module)
}

// stored returns the report as the cache would: with no token.Pos, and no
// string that keeps a file's syntax alive.
func stored(report *finding.Report) (finding.Report, error) {
	copied, err := wire.Unmarshal[finding.Report](wire.Marshal(report))
	if err != nil {
		return finding.Report{}, err
	}
	return *copied, nil
}
