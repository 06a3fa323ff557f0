package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/profile"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/finding"
)

// An outcome is what one analysis gives, after the settings and directives.
type outcome struct {
	items    []render.Item // in file order
	hidden   []render.Item // the findings that are not to be shown
	notices  []render.Notice
	accepted []render.Item  // the findings that a baseline took out of items
	old      int            // how many -new-from-rev took out
	stale    map[string]int // by baseline, the entries whose findings are gone
	errors   []string       // code that could not be analysed
	skipped  []string       // what was left out and fails no run, such as functions past the size limit

	coverage *coverage
	settings map[string]*settings.Settings // by import path
}

func (c *command) analyse(ctx context.Context, o *analysisOptions, t *target) (*outcome, error) {
	checks := o.checks.Checks()
	if len(checks) == 0 {
		return nil, errors.New("every check is turned off")
	}
	profiles, err := profile.Load(o.profiles...)
	if err != nil {
		return nil, err
	}
	res, err := c.run(ctx, t.queries, checks)
	if err != nil {
		return nil, err
	}
	if err := profiles.Apply(res.Packages); err != nil {
		return nil, errors.New(strings.Join(append(res.Errors, err.Error()), "\n"))
	}
	return sift(res, o, t, c.dir)
}

// run runs the driver on each query, and joins the results.
func (c *command) run(ctx context.Context, queries []query, checks []*analysis.Analyzer) (*driver.Result, error) {
	cfg := driver.Config{Analyzers: checks}
	if isTerminal(c.stderr) {
		p := showProgress(c.stderr, time.Second)
		defer p.erase()
		cfg.Progress = p.set
	}
	all := new(driver.Result)
	for _, q := range queries {
		cfg.Dir, cfg.Patterns, cfg.Tests, cfg.Tags, cfg.Env, cfg.Overlay = q.Dir, q.Patterns, q.Tests, q.Tags, q.Env, q.Overlay
		res, err := driver.Run(ctx, cfg)
		if _, empty := errors.AsType[load.NoPackagesError](err); empty && q.mayBeEmpty {
			continue
		} else if err != nil && len(queries) == 1 {
			return nil, err
		} else if err != nil {
			res = &driver.Result{Errors: []string{q.Dir + ": " + err.Error()}}
		}
		for _, pkg := range res.Packages {
			q.narrow(&pkg)
			all.Packages = append(all.Packages, pkg)
		}
		all.Untested = append(all.Untested, res.Untested...)
		all.Errors = append(all.Errors, slices.DeleteFunc(res.Errors, func(e string) bool { return slices.Contains(all.Errors, e) })...)
	}
	return all, nil
}

// sift orders what the driver found, and keeps what the options ask for.
func sift(res *driver.Result, o *analysisOptions, t *target, dir string) (*outcome, error) {
	out := &outcome{errors: res.Errors, coverage: newCoverage(t, o.checks), settings: map[string]*settings.Settings{}}
	var all finding.Report
	type place struct {
		file, check, summary string
		line, column         int
	}
	seen := map[place]bool{}
	for _, pkg := range res.Packages {
		if len(pkg.Files) == 0 {
			continue
		}
		s, err := o.files.For(filepath.Dir(pkg.Files[0]))
		if err != nil {
			return nil, err
		}
		out.settings[pkg.Path] = s
		out.coverage.files[pkg.Path] = append(out.coverage.files[pkg.Path], pkg.Files...)
		all.Append(&finding.Report{
			Problems: slices.DeleteFunc(pkg.Report.Problems, func(p finding.Problem) bool { return !p.Fatal && s.Excludes(p.File) }),
			Ignores: slices.DeleteFunc(pkg.Report.Ignores, func(i finding.Ignore) bool {
				return s.MinSeverity > finding.Info || s.Excludes(i.File)
			}),
		})
		for i := range pkg.Report.Findings {
			f := &pkg.Report.Findings[i]
			if !pkg.Own {
				f.Fix = nil
			}
			at := place{f.File, f.Check, f.Summary, f.Line, f.Column}
			it := render.Item{Finding: f, Key: baseline.KeyOf(pkg.Path, f)}
			switch {
			case seen[at]:
			case o.everything || f.Silenced == finding.NoDirective && o.Shows(f) && !s.Hides(f):
				seen[at] = true
				out.items = append(out.items, it)
			default:
				out.hidden = append(out.hidden, it)
			}
		}
	}
	slices.SortStableFunc(out.items, func(a, b render.Item) int {
		return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Summary, b.Summary))
	})
	copies := baseline.Baseline{}
	for i, it := range out.items {
		out.items[i].Copy = copies[it.Key]
		copies[it.Key]++
	}
	slices.SortStableFunc(all.Problems, func(a, b finding.Problem) int { return compareSpans(a.Span, b.Span) })
	for _, p := range all.Problems {
		line := render.Position(dir, p.Span) + ": " + p.Message
		if p.Fatal {
			out.errors = append(out.errors, line)
		} else {
			out.skipped = append(out.skipped, line)
		}
	}
	if untested := slices.Compact(slices.Sorted(slices.Values(res.Untested))); len(untested) > 0 {
		out.skipped = append(out.skipped, "listlint: skipped the tests of dependencies that do not load from here: "+strings.Join(untested, ", "))
	}
	out.notices = idleIgnores(all.Ignores, o.checks)
	return out, nil
}

// complain prints what was not analysed.
func (c *command) complain(out *outcome) {
	for _, line := range out.skipped {
		c.say("%s", line)
	}
	for _, line := range out.errors {
		c.fail("%s", c.rel(line))
	}
}

// idleIgnores returns a notice for each //lint:ignore that silences nothing.
func idleIgnores(ignores []finding.Ignore, chosen analyzers.Choice) []render.Notice {
	slices.SortStableFunc(ignores, func(a, b finding.Ignore) int { return compareSpans(a.Span, b.Span) })
	var notices []render.Notice
	for len(ignores) > 0 {
		// Each check that a directive names has its own entry for it.
		first, used := ignores[0], false
		for len(ignores) > 0 && compareSpans(ignores[0].Span, first.Span) == 0 {
			used, ignores = used || ignores[0].Used, ignores[1:]
		}
		named := analyzers.Names()
		if !slices.Contains(first.Checks, "listlint") {
			named = slices.DeleteFunc(named, func(name string) bool { return !slices.Contains(first.Checks, name) })
		}
		allRan := !slices.ContainsFunc(named, func(name string) bool { return !chosen.Runs(name) })
		switch {
		case first.NoReason:
			notices = append(notices, render.Notice{Span: first.Span,
				Message: "this directive silences nothing without a reason: write //lint:ignore CHECK reason"})
		case allRan && !used:
			notices = append(notices, render.Notice{Span: first.Span,
				Message: fmt.Sprintf("this //lint:ignore silences nothing: there is no finding of %s here", strings.Join(named, " or "))})
		}
	}
	return notices
}

func compareSpans(a, b finding.Span) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}
