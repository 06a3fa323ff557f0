// Package driver loads packages and runs the checks for the standalone command.
package driver

import (
	"context"
	"errors"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/listlint/listlint/internal/finding"
)

// A Config says what to analyse.
type Config struct {
	Dir      string
	Patterns []string
	Tests    bool
	Tags     string
	// Analyzers are the checks; each one's result is a *finding.Report.
	Analyzers []*analysis.Analyzer
	// Progress, if set, is told how many packages are done.
	Progress func(done, total int)
}

// A Package is the outcome for one package that the patterns name, with its tests.
type Package struct {
	Path   string
	Name   string
	Files  []string
	Report finding.Report
}

// A Result is the outcome of a run.
type Result struct {
	Packages []Package
	// Errors name the code that could not be analysed, and why.
	Errors []string
}

// Run analyses the packages. It fails only when nothing could be loaded.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	pkgs, err := packages.Load(&packages.Config{
		Context: ctx, Dir: cfg.Dir, Tests: cfg.Tests, Mode: packages.LoadAllSyntax | packages.NeedModule,
		BuildFlags: []string{"-tags=" + cfg.Tags},
	}, cfg.Patterns...)
	if err != nil {
		return nil, err
	}
	if len(pkgs) == 0 {
		return nil, errors.New("the patterns match no packages")
	}
	res := new(Result)
	for pkg := range packages.Postorder(pkgs) {
		for _, e := range pkg.Errors {
			res.Errors = append(res.Errors, e.Error())
		}
	}
	graph, err := checker.Analyze(cfg.Analyzers, pkgs, nil)
	if err != nil {
		return nil, err
	}
	for _, act := range graph.Roots {
		if report, ok := act.Result.(*finding.Report); ok {
			res.Packages = append(res.Packages, Package{Path: act.Package.PkgPath, Name: act.Package.Name, Files: act.Package.GoFiles, Report: *report})
		}
	}
	return res, nil
}
