package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/cli/revision"
	"github.com/listlint/listlint/internal/finding"
)

// lint is the main command: analyse, then print, fix or record.
func (c *command) lint(ctx context.Context, args []string) error {
	var o lintOptions
	patterns, err := parseArgs(o.flags(), args)
	if err != nil {
		return err
	}
	if o.version {
		return c.printVersion()
	}
	if err := o.validate(); err != nil {
		return err
	}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	o.files.Flags.Dir = c.dir
	t, err := c.target(ctx, &o.analysisOptions, patterns)
	if err != nil {
		return err
	}
	var out *outcome
	if !o.modules {
		modules := findModules(t.trees)
		defer func() { c.sayUnchecked(modules(), out) }()
	}
	analyse, err := c.analysis(ctx, &o, t)
	if err != nil {
		return err
	}
	if out, err = analyse(); err != nil {
		return err
	}
	if o.fix && !o.diff {
		out = c.fix(out, analyse)
	}
	// These come after the findings, which would scroll them out of sight.
	defer c.sayStale(out)
	defer c.complain(out)
	if o.writeBaseline != "" {
		if err := c.writeBaseline(o.writeBaseline, out); err != nil {
			return fmt.Errorf("the baseline %s is not written: %w", o.writeBaseline, err)
		}
	}
	if slices.ContainsFunc(out.items, func(it render.Item) bool { return o.fails(it.Severity) }) ||
		len(out.notices) > 0 && o.fails(finding.Info) {
		c.status = max(c.status, exitFindings)
	}
	if o.diff {
		return c.diff(out)
	}
	return c.print(&o, out)
}

// analysis returns the function that finds what there is to report, as the files then are.
func (c *command) analysis(ctx context.Context, o *lintOptions, t *target) (func() (*outcome, error), error) {
	// Whoever names a finding wants it, even if the settings file accepts it.
	if flags := &o.files.Flags; t.places != nil || o.writeBaseline != "" {
		flags.Baseline = cmp.Or(flags.Baseline, new(""))
		if t.places != nil {
			flags.MinSeverity = cmp.Or(flags.MinSeverity, "info")
		}
		o.files = o.files.Anew()
	}
	var before *past
	if o.newFromRev != "" {
		rev, err := revision.Open(ctx, c.dir, o.newFromRev)
		if err != nil {
			return nil, fmt.Errorf("-new-from-rev=%s: %w", o.newFromRev, err)
		}
		before = &past{Revision: rev, name: o.newFromRev}
	}
	var picked pick
	return func() (*outcome, error) {
		out, err := c.analyse(ctx, &o.analysisOptions, t)
		if err == nil {
			err = out.dropKnown()
		}
		if err == nil && before != nil {
			err = c.dropOld(ctx, &o.analysisOptions, t, before, out)
		}
		if err == nil && t.places != nil {
			err = picked.keep(c, t.places, out)
		}
		return out, err
	}, nil
}

func (c *command) print(o *lintOptions, out *outcome) error {
	report := &render.Report{Items: out.items, Notices: out.notices, Dir: c.dir, AssumeLen: int64(o.AssumeLen)}
	for _, e := range out.errors {
		report.Errors = append(report.Errors, c.rel(e))
	}
	if o.sort.String() == "cost" {
		report.SortByCost()
	}
	if err := c.format(o, report); err != nil {
		return err
	}
	if isTerminal(c.stderr) && (len(out.items) > 0 || len(out.errors) == 0) {
		fmt.Fprintln(c.stderr, "listlint:", report.Summary(analyzers.Names()))
		if len(out.accepted) > 0 {
			c.say("the baseline accepts %s", render.Count(len(out.accepted), "finding"))
		}
		if out.old > 0 {
			c.say("%s already had %s", o.newFromRev, render.Count(out.old, "finding"))
		}
	}
	return nil
}

func (c *command) format(o *lintOptions, report *render.Report) error {
	switch o.format.String() {
	case "json":
		return report.JSON(c.stdout)
	case "sarif":
		var rules []render.Rule
		for _, a := range o.checks.Checks() {
			rules = append(rules, render.Rule{Name: a.Name, Summary: analyzers.Summary(a), Manual: a.Doc})
		}
		report.Dir = c.repositoryRoot()
		return report.SARIF(c.stdout, version(), rules)
	case "github":
		report.Dir = c.repositoryRoot()
		return report.GitHub(c.stdout)
	}
	if isTerminal(c.stdout) {
		return report.Terminal(c.stdout, columns(c.stdout), wantsColour(), o.files.Flags.MinSeverity == "")
	}
	return report.Text(c.stdout)
}

// repositoryRoot returns the folder that GitHub resolves paths against, when
// it is above the working directory, and otherwise the working directory.
func (c *command) repositoryRoot() string {
	if root := os.Getenv("GITHUB_WORKSPACE"); root != "" && render.Rel(root, c.dir) != c.dir {
		return root
	}
	return c.dir
}
