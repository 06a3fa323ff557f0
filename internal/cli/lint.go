package cli

import (
	"context"
	"slices"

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
	out, err := c.analyse(ctx, &o.analysisOptions, patterns)
	if err != nil {
		return err
	}
	c.complain(out)
	return c.print(&o, out)
}

func (c *command) print(o *lintOptions, out *outcome) error {
	report := &render.Report{Items: out.items, Notices: out.notices, Dir: c.dir, AssumeLen: int64(o.AssumeLen)}
	if slices.ContainsFunc(out.items, func(it render.Item) bool { return o.fails(it.Severity) }) ||
		len(out.notices) > 0 && o.fails(finding.Info) {
		c.status = max(c.status, exitFindings)
	}
	switch o.format.String() {
	case "json":
		return report.JSON(c.stdout)
	default:
		return report.Text(c.stdout)
	}
}
