// Package golangci registers listlint as a golangci-lint module plugin.
package golangci

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/gomod"
)

func init() { register.Plugin("listlint", New) }

type plugin struct{ checks []*analysis.Analyzer }

// New returns the plugin. Its settings have the names and values of the
// command's flags (each check, report and assume-len) and of the keys of
// listlint.toml, which they override.
func New(conf any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[map[string]json.RawMessage](conf)
	if err != nil {
		return nil, err
	}
	host := analyzers.NewHost()
	host.HandlesNolint, host.Rewrite = true, rewrite
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	host.Register(flags)
	choice := analyzers.Choice{}
	choice.Register(flags)
	host.Files.Chosen = func(check string) bool { return choice[check] }
	keys := &host.Files.Flags
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		switch value := settings[name]; {
		case name == "exclude":
			err = json.Unmarshal(value, &keys.Exclude)
		case name == "disable":
			err = json.Unmarshal(value, &keys.Disable)
		case name == "baseline":
			err = json.Unmarshal(value, &keys.Baseline)
		case name == "tags":
			err = errors.New("golangci-lint chooses the files, so set its run.build-tags instead")
		case flags.Lookup(name) != nil:
			err = flags.Set(name, strings.Trim(string(value), `"`))
		default:
			return nil, fmt.Errorf("unknown setting %q; the settings are exclude, disable, min-severity, baseline, report, assume-len, %s",
				name, strings.Join(analyzers.Names(), ", "))
		}
		if err != nil {
			return nil, fmt.Errorf("setting %s is %s: %w", name, settings[name], err)
		}
	}
	wd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// A plugin is not told which file its settings came from.
	keys.Dir = cmp.Or(gomod.Above(wd, ".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json"), gomod.Root(wd), wd)
	if err := cmp.Or(keys.Validate(analyzers.Rules()), host.Validate()); err != nil {
		return nil, err
	}
	checks := choice.Checks()
	if len(checks) == 0 {
		return nil, errors.New("every check is turned off")
	}
	return plugin{append(host.Adapt(checks), host.Stamp())}, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return p.checks, nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func rewrite(fset *token.FileSet, d *analysis.Diagnostic) {
	foldEvidence(fset, d)
	if len(d.SuggestedFixes) > 0 { // a finding has at most one
		fix, ok := &d.SuggestedFixes[0], false
		if fix.TextEdits, ok = groupImports(fset, fix.TextEdits); !ok {
			d.SuggestedFixes = nil
		}
	}
}

// foldEvidence moves the related positions into the message, because
// golangci-lint would make an issue of each.
func foldEvidence(fset *token.FileSet, d *analysis.Diagnostic) {
	if len(d.Related) == 0 {
		return
	}
	own := fset.Position(d.Pos)
	notes := make([]string, len(d.Related))
	for i, r := range d.Related {
		switch at := fset.Position(r.Pos); {
		case at.Filename != own.Filename:
			notes[i] = fmt.Sprintf("%s:%d: %s", filepath.Base(at.Filename), at.Line, r.Message)
		case at.Line != own.Line:
			notes[i] = fmt.Sprintf("line %d: %s", at.Line, r.Message)
		default:
			notes[i] = r.Message
		}
	}
	d.Message += " [" + strings.Join(notes, "; ") + "]"
	d.Related = nil
}
