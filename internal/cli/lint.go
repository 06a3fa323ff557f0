package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/baseline"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/render"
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
	var known baseline.Baseline
	if o.baseline != "" {
		if known, err = baseline.Read(o.baseline); err != nil {
			return err
		}
	}
	t, err := c.target(ctx, &o.analysisOptions, patterns)
	if err != nil {
		return err
	}
	analyse := func() (*outcome, error) {
		out, err := c.analyse(ctx, &o.analysisOptions, t)
		if err == nil {
			out.dropKnown(known)
		}
		return out, err
	}
	out, err := analyse()
	if err != nil {
		return err
	}
	if o.fix && !o.diff {
		out = c.fix(out, analyse)
	}
	c.complain(out)
	if o.writeBaseline != "" {
		if err := c.writeBaseline(o.writeBaseline, out); err != nil {
			return fmt.Errorf("the baseline %s is not written: %w", o.writeBaseline, err)
		}
	}
	if out.stale > 0 {
		c.say("listlint: the baseline has %s, which no finding uses and -write-baseline drops", entries(out.stale, "stale "))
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
		if out.known > 0 {
			c.say("the baseline accepts %s", render.Count(out.known, "finding"))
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
	default:
		return report.Text(c.stdout)
	}
}

// repositoryRoot returns the folder that GitHub resolves paths against, when
// it is above the working directory, and otherwise the working directory.
func (c *command) repositoryRoot() string {
	if root := os.Getenv("GITHUB_WORKSPACE"); root != "" && render.Rel(root, c.dir) != c.dir {
		return root
	}
	return c.dir
}
