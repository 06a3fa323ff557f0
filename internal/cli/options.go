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
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/finding"
)

// analysisOptions are the flags of every command that analyses code.
type analysisOptions struct {
	check.Settings
	checks   analyzers.Choice
	tests    bool
	files    *settings.Finder // with the flags that override a listlint.toml
	modules  bool
	profiles []string

	everything bool // no directive or setting hides a finding
}

func (o *analysisOptions) register(flags *flag.FlagSet) {
	o.Settings = check.Defaults()
	o.Register(flags)
	o.checks = analyzers.Choice{}
	o.checks.Register(flags)
	flags.BoolVar(&o.tests, "tests", true, "analyse test files too")
	o.files = &settings.Finder{Rules: analyzers.Rules(), Chosen: func(check string) bool { return o.checks[check] }}
	flags.Func("tags", "a comma-separated `list` of build tags", func(list string) error {
		o.files.Flags.Tags = []string{list}
		return nil
	})
	flags.Func("profile", "take lengths and heat from the CPU, heap or coverage profile in this `file`; repeatable", func(path string) error {
		if path != "" {
			o.profiles = append(o.profiles, path)
		}
		return nil
	})
}

// lintOptions are the flags of the main command.
type lintOptions struct {
	analysisOptions
	format, sort, failOn      choice
	fix, diff                 bool
	writeBaseline, newFromRev string
	version                   bool
}

func (o *lintOptions) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("listlint", flag.ContinueOnError)
	o.register(flags)
	o.format.register(flags, "format", "how to print findings", "text", "json", "sarif", "github")
	o.sort.register(flags, "sort", "the order of findings", "file", "cost")
	o.failOn.register(flags, "fail-on", "the lowest severity that fails the run",
		finding.Info.String(), finding.Warning.String(), finding.Error.String())
	o.failOn.index = int(finding.Warning)
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, and report what is left")
	flags.BoolVar(&o.diff, "diff", false, "with -fix, print a patch and change no file")
	o.files.Register(flags)
	flags.BoolVar(&o.modules, "modules", false, "also check every module below the working directory")
	flags.Func("new-from-rev", "report only findings that this git `revision` did not have", func(rev string) error {
		if o.newFromRev = rev; rev == "" {
			return errors.New("want a commit, branch or tag")
		}
		return nil
	})
	flags.Func("baseline", "report only findings that are not in this `file`", func(file string) error {
		o.files.Flags.Baseline = &file
		return nil
	})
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
	case o.writeBaseline != "" && o.files.Flags.Baseline != nil && *o.files.Flags.Baseline != "":
		return errors.New("-write-baseline cannot be used with -baseline")
	case o.writeBaseline != "" && o.newFromRev != "":
		return errors.New("-write-baseline cannot be used with -new-from-rev")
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
