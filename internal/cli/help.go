package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/modelcmd"
)

const synopsis = `listlint finds slice hazards in Go code, and says what each one costs.

Usage:
  listlint [flags] [packages]    check the packages; ./... by default
  listlint -fix FILE:LINE        apply one finding's fix
  listlint explain FILE:LINE     one finding: picture, evidence, costs, alternatives
  listlint model [flags]         the list memory models side by side
  listlint help [CHECK]          this text, or a check's manual
  go vet -vettool=$(command -v listlint) [packages]
`

const epilogue = `
Silence a finding with "//lint:ignore CHECK reason" or "//nolint:listlint".
listlint.toml takes exclude, disable, min-severity, baseline and tags; "help CHECK" names the rules.
Exit status: 0 clean; 1 findings; 2 wrong usage, or code that could not be analysed.
LISTLINT_CACHE names the cache folder.
`

func (c *command) help(topics []string) error {
	if len(topics) == 0 || topics[0] == "explain" {
		c.usage()
		return nil
	}
	if len(topics) > 1 {
		return errors.New("help takes one check at a time")
	}
	if topics[0] == "model" {
		return modelcmd.Run([]string{"-h"}, c.stdout, c.stderr)
	}
	for _, a := range analyzers.All() {
		if a.Name == topics[0] {
			_, err := fmt.Fprintf(c.stdout, "%s: %s\n", a.Name, a.Doc)
			return err
		}
	}
	return fmt.Errorf("no check is named %q; the checks are %s", topics[0], strings.Join(analyzers.Names(), ", "))
}

func (c *command) usage() {
	w := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, synopsis, "\nChecks (-CHECK runs only those named; -CHECK=false leaves one out):\n")
	for _, a := range analyzers.All() {
		fmt.Fprintf(w, "  %s\t%s\n", a.Name, analyzers.Summary(a))
	}
	fmt.Fprint(w, "\nFlags:\n")
	new(lintOptions).flags().VisitAll(func(f *flag.Flag) {
		if slices.Contains(analyzers.Names(), f.Name) {
			return
		}
		value, usage := flag.UnquoteUsage(f)
		if c, ok := f.Value.(*choice); ok {
			value = strings.Join(c.values, "|")
		}
		value = cmp.Or(map[string]string{"report": "all", "min-severity": "info|warning|error"}[f.Name], value)
		if value != "" {
			value = "=" + value
		}
		if !slices.Contains([]string{"", "false", "default"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(w, "  -%s%s\t%s\n", f.Name, value, usage)
	})
	fmt.Fprint(w, epilogue)
	if err := w.Flush(); err != nil {
		c.fail("listlint: %v", err)
	}
}

// version is the module's version, which the go command derives from the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (c *command) printVersion() error {
	_, err := fmt.Fprintf(c.stdout, "listlint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
