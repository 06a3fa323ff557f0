package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
)

// analysisOptions are the flags of every command that analyses code.
type analysisOptions struct {
	check.Settings
	checks  analyzers.Choice
	tests   bool
	tags    string
	profile string

	keepSilenced bool // no flag sets it
}

func (o *analysisOptions) register(flags *flag.FlagSet) {
	o.Settings = check.Defaults()
	o.Register(flags)
	o.checks = analyzers.Choice{}
	o.checks.Register(flags)
	flags.BoolVar(&o.tests, "tests", true, "analyse test files too")
	flags.StringVar(&o.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.StringVar(&o.profile, "profile", "", "let the pprof CPU or heap profile in this `file` decide what is hot")
}

// lintOptions are the flags of the main command.
type lintOptions struct {
	analysisOptions
	format, sort, failOn    choice
	fix, diff               bool
	baseline, writeBaseline string
	version                 bool
}

func (o *lintOptions) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("listlint", flag.ContinueOnError)
	o.register(flags)
	o.format.register(flags, "format", "how to print findings", "text", "json", "sarif", "github")
	o.sort.register(flags, "sort", "the order of findings", "file", "cost")
	o.failOn.register(flags, "fail-on", "the lowest severity that fails the run",
		finding.Info.String(), finding.Warning.String(), finding.Error.String())
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, and report what is left")
	flags.BoolVar(&o.diff, "diff", false, "with -fix, print a patch and change no file")
	flags.StringVar(&o.baseline, "baseline", "", "report only findings that are not in this `file`")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "record the present findings in this `file`")
	flags.BoolVar(&o.version, "version", false, "print the version")
	return flags
}

// validate rejects flags that contradict each other.
func (o *lintOptions) validate() error {
	switch {
	case o.diff && !o.fix:
		return errors.New("-diff needs -fix")
	case o.diff && o.format.String() != "text":
		return fmt.Errorf("-diff prints a patch, and cannot be used with -format=%s", &o.format)
	case o.writeBaseline != "" && o.fix:
		return errors.New("-write-baseline cannot be used with -fix: fix first, then record what is left")
	case o.writeBaseline != "" && o.baseline != "":
		return errors.New("-write-baseline cannot be used with -baseline")
	}
	return nil
}

// fails reports whether a finding of this severity fails the run.
func (o *lintOptions) fails(s finding.Severity) bool { return s >= finding.Severity(o.failOn.index) }

// parseArgs parses the flags, wherever they stand, and returns the other arguments.
func parseArgs(flags *flag.FlagSet, args []string) ([]string, error) {
	flags.SetOutput(io.Discard)
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, fmt.Errorf("%w; run 'listlint help' for usage", err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// A choice is a flag with a fixed list of values, the first being the default.
type choice struct {
	values []string
	index  int
}

func (c *choice) register(flags *flag.FlagSet, name, usage string, values ...string) {
	c.values = values
	flags.Var(c, name, usage)
}

func (c *choice) String() string {
	if c.values == nil {
		return ""
	}
	return c.values[c.index]
}

func (c *choice) Set(text string) error {
	i := slices.Index(c.values, text)
	if i < 0 {
		return fmt.Errorf("want one of %s", strings.Join(c.values, ", "))
	}
	c.index = i
	return nil
}
