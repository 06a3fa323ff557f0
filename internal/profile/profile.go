// Package profile lets a pprof CPU or heap profile decide which findings are hot.
//
// A command calls [Load] before the analysis, so that a bad file fails early,
// and [Profile.Apply] after it, before filtering. Nothing else needs to know of
// the profile: messages, JSON and ranking all follow from the findings.
package profile

import (
	"fmt"
	"os"
	"slices"

	pprof "github.com/google/pprof/profile"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

const (
	// hotShare is the least share of a profile that is hot.
	hotShare = 0.01
	// hotTicks is the fewest CPU samples that make a finding hot, and
	// enoughTicks the fewest in a profile that can show one to be cold.
	hotTicks    = 3
	enoughTicks = 10
)

// A Profile is a CPU or heap profile.
type Profile struct {
	path    string
	data    *pprof.Profile
	columns map[finding.Metric]column
}

// A column is one of the values that each sample has.
type column struct {
	index int
	total int64
}

var metrics = map[string]finding.Metric{
	"cpu": finding.CPUTime, "alloc_space": finding.AllocBytes, "inuse_space": finding.InUseBytes,
}

// Load reads a profile. Its errors name the file.
func Load(path string) (*Profile, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the profile: %w", err)
	}
	data, err := pprof.ParseData(content)
	if err != nil {
		return nil, fmt.Errorf("%s is not a pprof profile (%w)", path, err)
	}
	p := &Profile{path: path, data: data, columns: map[finding.Metric]column{}}
	for i, kind := range data.SampleType {
		if metric, ok := metrics[kind.Type]; ok {
			c := column{index: i}
			for _, s := range data.Sample {
				c.total += max(s.Value[i], 0) // a difference of profiles has negative values
			}
			p.columns[metric] = c
		}
	}
	switch {
	case len(p.columns) == 0:
		return nil, fmt.Errorf("%s is neither a CPU nor a heap profile", path)
	case len(data.Sample) == 0:
		return nil, fmt.Errorf("the profile %s has no samples: profile a longer run", path)
	case len(data.Function) == 0:
		return nil, fmt.Errorf("the profile %s names no functions: write it in the binary format, without debug=1", path)
	}
	return p, nil
}

// Apply measures the packages' unfiltered findings, and changes them in place.
// It fails, changing nothing, if the profile matches none of the packages.
//
// A performance finding that this kind of profile can see, in a package that
// it covers, gets its Cost.Measured. If it is hot and was Cold, it loses its
// Weak; if it is cold, it gains one, so that only -report=all shows it.
// Every other finding is left as it is.
func (p *Profile) Apply(pkgs []driver.Package) error {
	code := match(p.data, pkgs)
	if len(code.covered) == 0 {
		return fmt.Errorf("the profile %s matches none of the analysed code: was it taken from another program?", p.path)
	}
	for _, pkg := range pkgs {
		for i := range pkg.Report.Findings {
			p.judge(code, pkg.Path, &pkg.Report.Findings[i])
		}
	}
	return nil
}

// metric returns the metric of this profile in which a cost shows, or "".
func (p *Profile) metric(c finding.Cost) finding.Metric {
	var visible []finding.Metric
	switch c.Work {
	case finding.Pin, finding.StaleSlots, finding.Slack:
		visible = []finding.Metric{finding.InUseBytes}
	case finding.Grow, finding.Rebuild, finding.Regrow:
		visible = []finding.Metric{finding.CPUTime, finding.AllocBytes}
	case finding.Prepend, finding.Insert, finding.Delete, finding.DeleteFront, finding.Resort:
		visible = []finding.Metric{finding.CPUTime}
		if c.Copies { // a shift in place allocates nothing
			visible = append(visible, finding.AllocBytes)
		}
	}
	for _, m := range visible {
		if p.columns[m].total > 0 {
			return m
		}
	}
	return ""
}

func (p *Profile) judge(code *matched, pkg string, f *finding.Finding) {
	metric := p.metric(f.Cost)
	if metric == "" {
		return
	}
	// Bytes in use belong to where the source was allocated. Where that is not
	// known, their absence from the finding's own lines shows nothing.
	sites, conclusive := f.Sites, metric != finding.InUseBytes || len(f.Sites) > 0
	if metric != finding.InUseBytes || len(sites) == 0 {
		sites = append(slices.Clip(sites), finding.Site{Package: pkg, File: f.File, Line: f.Line, EndLine: f.EndLine})
	}
	covered := false
	for _, s := range sites {
		covered = covered || code.covered[s.Package]
		conclusive = conclusive && code.covered[s.Package] && !code.file(s).changed
	}
	if !covered {
		return
	}

	col := p.columns[metric]
	sure, most := code.attribute(sites, f.Cost.Work, metric, col.index)
	measured := finding.Measure{Metric: metric, Value: sure, Total: col.total}
	hot := measured.Share() >= hotShare
	if metric == finding.CPUTime {
		hot = hot && sure >= hotTicks*p.data.Period
		conclusive = conclusive && col.total >= enoughTicks*p.data.Period
	}
	cold := conclusive && float64(most) < hotShare*float64(col.total)
	if sure > 0 || cold {
		f.Cost.Measured = measured
	}
	switch {
	case hot && f.Cold:
		f.Weak, f.Cold = "", false
	case cold && f.Weak == "":
		f.Weak, f.Cold = "it is cold in the profile", true
	}
}
