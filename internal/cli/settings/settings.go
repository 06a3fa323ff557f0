// Package settings finds and reads listlint.toml, and says which findings it hides.
package settings

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/finding"
)

// A Finder gives each module its settings, and reads each file once.
type Finder struct {
	// Rules are all that can be disabled, as CHECK/RULE.
	Rules []string
	// Flags override every file, key by key.
	Flags Values
	// Chosen, if set, reports whether a flag turns a check on, whatever a file disables.
	Chosen func(check string) bool

	mu        sync.Mutex
	byModule  map[string]func() (*Settings, error)
	baselines map[string]func() (baseline.Baseline, error)
}

// Register adds the flag that every host has.
func (f *Finder) Register(flags *flag.FlagSet) {
	flags.Var(&f.Flags.MinSeverity, "min-severity", "hide the findings below this `severity`")
}

// Settings are those of one module.
type Settings struct {
	Tags        []string
	MinSeverity finding.Severity
	// BaselineFile is "" if there is none.
	BaselineFile string

	disabled, excluded []string
	excludedFrom       string
	finder             *Finder
}

// For returns the settings of the code in a folder.
func (f *Finder) For(dir string) (*Settings, error) {
	return once(&f.mu, &f.byModule, cmp.Or(gomod.Root(dir), dir), f.load)
}

func once[T any](mu *sync.Mutex, memo *map[string]func() (T, error), key string, compute func(string) (T, error)) (T, error) {
	mu.Lock()
	if *memo == nil {
		*memo = map[string]func() (T, error){}
	}
	get := (*memo)[key]
	if get == nil {
		get = sync.OnceValues(func() (T, error) { return compute(key) })
		(*memo)[key] = get
	}
	mu.Unlock()
	return get()
}

// read returns the nearest file at or above a module's root, within its repository.
func (f *Finder) read(root string) (Values, error) {
	dir := gomod.Above(root, FileName, ".git", ".hg", ".jj")
	if dir == "" {
		return Values{}, nil
	}
	file := filepath.Join(dir, FileName)
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return Values{}, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return Values{}, err
	}
	return parse(file, data, f.Rules)
}

func (f *Finder) load(root string) (*Settings, error) {
	file, err := f.read(root)
	if err != nil {
		return nil, err
	}
	from := func(overridden bool) *Values {
		if overridden {
			return &f.Flags
		}
		return &file
	}
	exclude := from(f.Flags.Exclude != nil)
	s := &Settings{
		Tags:         from(f.Flags.Tags != nil).Tags,
		BaselineFile: from(f.Flags.Baseline != nil).baselinePath(),
		disabled:     from(f.Flags.Disable != nil).Disable,
		excluded:     exclude.Exclude, excludedFrom: exclude.Dir,
		finder: f,
	}
	s.MinSeverity, _ = cmp.Or(f.Flags.MinSeverity, file.MinSeverity).level()
	if f.Chosen != nil {
		s.disabled = slices.DeleteFunc(slices.Clone(s.disabled), f.Chosen)
	}
	return s, nil
}

// Baseline returns the baseline, which is empty if the settings name none.
func (s *Settings) Baseline() (baseline.Baseline, error) {
	if s.BaselineFile == "" {
		return nil, nil
	}
	return once(&s.finder.mu, &s.finder.baselines, s.BaselineFile, baseline.Read)
}

// Excludes reports whether a pattern matches a file, or a folder that holds it.
func (s *Settings) Excludes(file string) bool {
	if len(s.excluded) == 0 {
		return false
	}
	rel, err := filepath.Rel(s.excludedFrom, file)
	return err == nil && slices.ContainsFunc(s.excluded, func(pattern string) bool {
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(rel)) || doublestar.MatchUnvalidated(pattern+"/**", filepath.ToSlash(rel))
	})
}

// Hides reports whether the settings, their baseline apart, leave a finding out.
func (s *Settings) Hides(f *finding.Finding) bool {
	return f.Severity < s.MinSeverity || s.Excludes(f.File) ||
		slices.Contains(s.disabled, f.Check) || slices.Contains(s.disabled, f.Check+"/"+f.Rule)
}

// Select returns those candidates that neither the settings nor their baseline
// hide. All lie in the package pkg in dir, as do the others, which are hidden already.
func (f *Finder) Select(dir, pkg string, candidates, others []*finding.Finding) ([]*finding.Finding, error) {
	s, err := f.For(dir)
	if err != nil {
		return nil, err
	}
	known, err := s.Baseline()
	if err != nil {
		return nil, err
	}
	shown := slices.DeleteFunc(slices.Clone(candidates), s.Hides)
	hidden := slices.DeleteFunc(slices.Clone(candidates), func(f *finding.Finding) bool { return !s.Hides(f) })
	var all []baseline.Sighting
	for _, found := range slices.Concat(shown, hidden, others) {
		all = append(all, baseline.SightingOf(pkg, found))
	}
	accepted, _ := known.Match(all)
	return baseline.Fresh(shown, accepted), nil
}

// Digest changes whenever the settings or the baseline of the code in one of the
// folders do. It reads the files anew.
func (f *Finder) Digest(dirs ...string) string {
	fresh, sum := f.Anew(), sha256.New()
	for _, dir := range dirs {
		s, err := fresh.For(dir)
		if err == nil {
			var data []byte
			if s.BaselineFile != "" {
				data, err = os.ReadFile(s.BaselineFile)
			}
			fmt.Fprintf(sum, "%d %q %q %d %s", s.MinSeverity, s.disabled, s.excluded, len(data), data)
			if s.excluded != nil {
				fmt.Fprint(sum, s.excludedFrom)
			}
		}
		fmt.Fprintln(sum, err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// Anew returns a copy that has read nothing yet.
func (f *Finder) Anew() *Finder { return &Finder{Rules: f.Rules, Flags: f.Flags, Chosen: f.Chosen} }
