// Package profile costs findings at the sizes that a run shows, and lets the
// run decide which of them matter. It reads pprof's CPU and heap profiles, and
// coverage profiles that count.
//
// A command calls [Load] before the analysis, so that a bad file fails early,
// and [Set.Apply] after it, before filtering. Nothing else needs to know of
// the profiles: messages, JSON and ranking all follow from the findings.
package profile

import (
	"bytes"
	"fmt"
	"os"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sat"
)

// A remedy's saving is large from these numbers of bytes on.
const (
	largeRun   = 64 << 10 // in one run
	largeTotal = 1 << 20  // in all the runs, if each saves
	notableRun = 1 << 10  // this much
)

// A Set is the profiles of a command line.
type Set []source

// A source is one profile.
type source struct {
	path string
	// over lays it over the analysed code. It returns nil if none matches.
	over func([]driver.Package) witness
}

// A witness says what a profile shows of a finding in a package.
type witness func(pkg string, f *finding.Finding) reading

// A reading is what one profile shows of one finding. The zero reading is nothing.
type reading struct {
	// sized is the cost at the sizes seen, or nil. counted says that they come
	// from exact counts, and not from samples.
	sized   *finding.Cost
	counted bool
	share   finding.Measure
	// hot and cold say that the share is shown to be over, or under, the least that matters.
	hot, cold bool
	// unreached says that the code is shown not to have run.
	unreached bool
}

// Load reads profiles. Its errors name the file.
func Load(paths ...string) (Set, error) {
	var set Set
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return nil, fmt.Errorf("the profile %s is a folder: if it is a GOCOVERDIR, use the file that 'go tool covdata textfmt -i=%[1]s -o=FILE' writes", path)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("reading the profile: %w", err)
		}
		parse := parseSamples
		if text := bytes.TrimPrefix(content, []byte("\ufeff")); bytes.HasPrefix(text, []byte("mode:")) {
			parse, content = parseCoverage, text
		}
		s, err := parse(path, content)
		if err != nil {
			return nil, err
		}
		set = append(set, s)
	}
	return set, nil
}

// Apply measures the packages' unfiltered findings, and changes them in place.
// It fails, changing nothing, if a profile matches none of the packages.
func (set Set) Apply(pkgs []driver.Package) error {
	witnesses := make([]witness, len(set))
	for i, s := range set {
		if witnesses[i] = s.over(pkgs); witnesses[i] == nil {
			return fmt.Errorf("the profile %s matches none of the analysed code: was it taken from another program?", s.path)
		}
	}
	for _, pkg := range pkgs {
		for i := range pkg.Report.Findings {
			f := &pkg.Report.Findings[i]
			var all reading
			for _, w := range witnesses {
				all = all.and(w(pkg.Path, f))
			}
			all.judge(f)
		}
	}
	return nil
}

// and returns the worst that two readings show.
func (r reading) and(o reading) reading {
	if o.sized != nil && (r.sized == nil || o.outweighs(r)) {
		r.sized, r.counted = o.sized, o.counted
	}
	if r.share.Total == 0 || o.share.Share() > r.share.Share() {
		r.share = o.share
	}
	r.hot, r.cold, r.unreached = r.hot || o.hot, r.cold || o.cold, r.unreached || o.unreached
	return r
}

// outweighs reports whether r's sizes are to be stated rather than o's: those
// that are large, then those that leave no guess, then counted ones, then the dearer.
func (r reading) outweighs(o reading) bool {
	a, b := r.sized.At(1), o.sized.At(1)
	switch {
	case isLarge(a) != isLarge(b):
		return isLarge(a)
	case a.Basis == b.Basis && r.counted != o.counted:
		return r.counted
	}
	return a.Compare(b) > 0
}

// isLarge reports whether figures that are of a known length show a large saving.
func isLarge(f finding.Figures) bool {
	saved := f.Saved()
	return (f.Basis == finding.BasisMeasured || f.Basis == finding.BasisConstant) &&
		(saved >= largeRun || saved >= notableRun && sat.Mul(saved, f.Runs) >= largeTotal)
}

// judge changes a finding as all the profiles together say. What one shows to
// matter, no other hides.
func (r reading) judge(f *finding.Finding) {
	large := r.hot && (r.share.Metric == finding.CPUTime || r.share.Value >= largeTotal)
	if r.sized != nil {
		f.Cost = *r.sized
		// A share says more than a size: one large array is little in a larger heap.
		large = large || isLarge(f.Cost.At(1)) && (r.counted || !r.cold)
	}
	f.Cost.Measured = r.share
	switch {
	case large || r.hot:
		if f.Cold {
			f.Weak, f.Cold = "", false
		}
		if large {
			f.Severity = max(f.Severity, finding.Warning)
		}
	case r.cold && !r.unreached && f.Weak == "":
		f.Weak, f.Cold = "it is cold in the profile", true
	}
}
