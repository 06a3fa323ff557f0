// Package analyzers lists listlint's checks.
package analyzers

import (
	"errors"
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/analyzers/loopappend"
	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/analyzers/midinsert"
	"github.com/listlint/listlint/analyzers/retention"
	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/cli/settings"
)

// checks are listed with the most severe first.
var checks = []struct {
	analyzer *analysis.Analyzer
	rules    []check.Rule
}{
	{appendalias.Analyzer, appendalias.Rules},
	{makeappend.Analyzer, makeappend.Rules},
	{retention.Analyzer, retention.Rules},
	{midinsert.Analyzer, midinsert.Rules},
	{loopappend.Analyzer, loopappend.Rules},
}

// All returns the checks, the most severe first.
func All() []*analysis.Analyzer {
	all := make([]*analysis.Analyzer, len(checks))
	for i, c := range checks {
		all[i] = c.analyzer
	}
	return all
}

// Rules returns every rule of every check, as CHECK/RULE.
func Rules() (names []string) {
	for _, c := range checks {
		for _, rule := range c.rules {
			names = append(names, c.analyzer.Name+"/"+rule.Name)
		}
	}
	return names
}

// A Choice holds the checks that the user turned on or off, by name.
type Choice map[string]bool

// Register adds a flag for each check.
func (c Choice) Register(flags *flag.FlagSet) {
	for _, name := range Names() {
		flags.BoolFunc(name, "", func(text string) (err error) {
			if c[name], err = strconv.ParseBool(text); err != nil {
				return errors.New("want true or false")
			}
			return nil
		})
	}
}

// Runs applies go vet's rule: the checks turned on run if there are any, and
// otherwise all but those turned off.
func (c Choice) Runs(check string) bool {
	if on, named := c[check]; named {
		return on
	}
	return !slices.Contains(slices.Collect(maps.Values(c)), true)
}

// Checks returns the checks that run.
func (c Choice) Checks() []*analysis.Analyzer {
	return slices.DeleteFunc(All(), func(a *analysis.Analyzer) bool { return !c.Runs(a.Name) })
}

// A Host holds the settings of a program that runs the checks; its Adapt
// method applies them.
type Host = check.Host

// NewHost returns a Host with the default settings, which reads listlint.toml.
func NewHost() *Host {
	return &Host{Settings: check.Defaults(), Files: &settings.Finder{Rules: Rules()}}
}

// Names returns the names of the checks, in the order of All.
func Names() []string {
	all := All()
	names := make([]string, len(all))
	for i, a := range all {
		names[i] = a.Name
	}
	return names
}

// Summary returns the first paragraph of a check's manual, on one line.
func Summary(a *analysis.Analyzer) string {
	first, _, _ := strings.Cut(a.Doc, "\n\n")
	return strings.ReplaceAll(first, "\n", " ")
}
