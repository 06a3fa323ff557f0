package check

import (
	"errors"
	"flag"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/toolchain"
)

// Settings are the choices that every host offers. They act on finished
// findings, and never on the analysis.
type Settings struct {
	Report    Level
	AssumeLen Length
}

// Defaults returns the settings of a user who chose none.
func Defaults() Settings { return Settings{Report: DefaultLevel, AssumeLen: 1000} }

// Register adds the settings to a set of flags.
func (s *Settings) Register(flags *flag.FlagSet) {
	flags.Var(&s.Report, "report", "with all, also report what is too cheap, too cold or too weakly evidenced")
	flags.Var(&s.AssumeLen, "assume-len", "the `length` assumed where the code does not fix one")
}

// Shows reports whether a finding is strong enough for these settings.
func (s *Settings) Shows(f *finding.Finding) bool { return f.Weak == "" || s.Report == AllLevel }

// A Level says how much to report.
type Level string

// The levels.
const (
	DefaultLevel Level = "default"
	AllLevel     Level = "all"
)

func (l *Level) String() string { return string(*l) }

// Set implements flag.Value.
func (l *Level) Set(text string) error {
	if Level(text) != DefaultLevel && Level(text) != AllLevel {
		return errors.New("want default or all")
	}
	*l = Level(text)
	return nil
}

// A Length is an assumed number of elements.
type Length int64

const maxLength = 1_000_000_000

func (n *Length) String() string { return strconv.FormatInt(int64(*n), 10) }

// Set implements flag.Value.
func (n *Length) Set(text string) error {
	v, err := strconv.ParseInt(text, 10, 64)
	if err != nil || v < 1 || v > maxLength {
		return fmt.Errorf("want a whole number from 1 to %d", maxLength)
	}
	*n = Length(v)
	return nil
}

// A Host says how a program that runs analyzers wants its diagnostics.
type Host struct {
	Settings
	// Files, if set, gives each package the settings of its listlint.toml.
	Files *settings.Finder
	// Category, if set, replaces the rule as the category of a finding in the package pkg in dir.
	Category func(dir, pkg string, f *finding.Finding) string
	// HandlesNolint says that the host applies //nolint comments itself.
	HandlesNolint bool
	// Spokesman names the one check that reports the functions which the engine
	// skipped. It is by default the first of those given to Adapt.
	Spokesman func() string
	// Rewrite, if set, fits each diagnostic to what the host can show.
	Rewrite func(*token.FileSet, *analysis.Diagnostic)
}

// Register adds the settings to a set of flags.
func (h *Host) Register(flags *flag.FlagSet) {
	h.Settings.Register(flags)
	if h.Files != nil {
		h.Files.Register(flags)
	}
}

// Validate reads the settings and baselines of the code in the working directory,
// so that a host can stop at a mistake once, and not in every package.
func (h *Host) Validate() error {
	wd, err := os.Getwd()
	if err == nil {
		_, err = h.Files.Select(wd, "", nil, nil)
	}
	return err
}

// Stamp returns an analyzer that does nothing. Its name covers what else than
// the code decides the diagnostics, for a host to key its cache on: the release
// of Go, and the settings and baselines of the working directory, of the modules
// that are built from there, and of dirs.
func (h *Host) Stamp(dirs ...string) *analysis.Analyzer {
	stamp := toolchain.Stamp()
	if wd, err := os.Getwd(); err == nil && h.Files != nil {
		stamp.Name += "_" + h.Files.Digest(append(gomod.Editable(wd), dirs...)...)
	}
	return stamp
}

// Adapt returns copies of the checks' analyzers that report as h says when they run.
func (h *Host) Adapt(checks []*analysis.Analyzer) []*analysis.Analyzer {
	if h.Spokesman == nil {
		h.Spokesman = func() string { return checks[0].Name }
	}
	adapted := make([]*analysis.Analyzer, len(checks))
	for i, check := range checks {
		adapted[i] = h.adapt(check)
	}
	return adapted
}

func (h *Host) adapt(check *analysis.Analyzer) *analysis.Analyzer {
	adapted := *check
	adapted.Run = func(pass *analysis.Pass) (any, error) {
		quiet := *pass
		quiet.Report = func(analysis.Diagnostic) {}
		result, err := check.Run(&quiet)
		if err == nil {
			h.report(pass, result.(*finding.Report))
		}
		return result, err
	}
	return &adapted
}

func (h *Host) report(pass *analysis.Pass, report *finding.Report) {
	say := func(d analysis.Diagnostic) {
		if h.Rewrite != nil {
			h.Rewrite(pass.Fset, &d)
		}
		pass.Report(d)
	}
	var shown, hidden []*finding.Finding
	for i := range report.Findings {
		f := &report.Findings[i]
		if heard := f.Silenced == finding.NoDirective || f.Silenced == finding.Nolint && h.HandlesNolint; heard && h.Shows(f) {
			shown = append(shown, f)
		} else {
			hidden = append(hidden, f)
		}
	}
	if len(shown) > 0 {
		dir, pkg := home(pass, shown[0])
		if h.Files != nil {
			// A finding that the host will silence must not take another's entry in a baseline.
			slices.SortStableFunc(shown, func(a, b *finding.Finding) int { return int(a.Silenced - b.Silenced) })
			if selected, err := h.Files.Select(dir, pkg, shown, hidden); err != nil {
				say(analysis.Diagnostic{Pos: shown[0].Pos, Category: "settings", Message: err.Error()})
			} else {
				shown = selected
			}
		}
		for _, f := range shown {
			d := f.Diagnostic(pass.Fset, int64(h.AssumeLen))
			if h.Category != nil {
				d.Category = h.Category(dir, pkg, f)
			}
			say(d)
		}
	}
	said := map[finding.Problem]bool{}
	if h.Spokesman != nil && h.Spokesman() != pass.Analyzer.Name {
		for _, p := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Problems {
			said[p] = true
		}
	}
	for _, p := range report.Problems {
		if said[p] {
			continue
		}
		if !p.Pos.IsValid() { // hosts drop a diagnostic with no position
			p.Pos = pass.Files[0].Package
		}
		say(analysis.Diagnostic{Pos: p.Pos, Category: "not-analysed", Message: p.Message})
	}
}

// home returns the folder of a finding's package, and its path as a baseline has
// it: external tests count with the package that they test.
func home(pass *analysis.Pass, f *finding.Finding) (dir, pkg string) {
	dir = filepath.Dir(pass.Fset.Position(ssaview.FileAt(pass.Files, f.Pos).Package).Filename)
	if pkg = pass.Pkg.Path(); strings.HasSuffix(pass.Pkg.Name(), "_test") {
		pkg = strings.TrimSuffix(pkg, "_test")
	}
	return dir, pkg
}
