package profile

import (
	"fmt"
	"slices"
	"strings"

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

// samples are a CPU or heap profile.
type samples struct {
	path    string
	data    *pprof.Profile
	columns map[finding.Metric]column
	// partial says that memory may be held which the profile does not show in use.
	partial bool
}

// A column is one of the values that each sample has.
type column struct {
	index int
	total int64
}

// of returns a sample's value. A difference of profiles has negative ones, which count as none.
func (c column) of(s *pprof.Sample) int64 {
	if c.total == 0 {
		return 0
	}
	return max(s.Value[c.index], 0)
}

var metrics = map[string]finding.Metric{
	"cpu": finding.CPUTime, "alloc_space": finding.AllocBytes, "inuse_space": finding.InUseBytes,
}

func parseSamples(path string, content []byte) (source, error) {
	data, err := pprof.ParseData(content)
	if err != nil {
		return source{}, fmt.Errorf("%s is not a pprof profile, nor a coverage profile in the text format (%w)", path, err)
	}
	p := &samples{path: path, data: data, columns: map[finding.Metric]column{}, partial: isPartial(data)}
	for i, kind := range data.SampleType {
		if metric, ok := metrics[kind.Type]; ok {
			c := column{index: i}
			for _, s := range data.Sample {
				c.total += max(s.Value[i], 0)
			}
			p.columns[metric] = c
		}
	}
	switch {
	case len(p.columns) == 0:
		return source{}, fmt.Errorf("%s is neither a CPU nor a heap profile", path)
	case len(data.Sample) == 0:
		return source{}, fmt.Errorf("the profile %s has no samples: profile a longer run", path)
	case len(data.Function) == 0:
		return source{}, fmt.Errorf("the profile %s names no functions: write it in the binary format, without debug=1", path)
	}
	return source{path, func(pkgs []driver.Package) witness {
		code := match(data, pkgs)
		if len(code.covered) == 0 {
			return nil
		}
		return func(pkg string, f *finding.Finding) reading { return p.read(code, pkg, f) }
	}}, nil
}

// isPartial reports whether a heap profile is the difference between two
// moments, or was written by go test, once all that the tests held was gone.
func isPartial(data *pprof.Profile) bool {
	return data.DurationNanos > 0 ||
		slices.ContainsFunc(data.Sample, func(s *pprof.Sample) bool { return s.DiffBaseSample() || slices.Min(s.Value) < 0 }) ||
		slices.ContainsFunc(data.Function, func(fn *pprof.Function) bool {
			return strings.HasPrefix(fn.Name, "testing.") && fn.Name != "testing.init"
		})
}

// metric returns the metric of this profile in which a cost shows, or "".
func (p *samples) metric(c finding.Cost) finding.Metric {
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
		if _, has := p.columns[m]; has {
			return m
		}
	}
	return ""
}

func (p *samples) read(code *matched, pkg string, f *finding.Finding) (r reading) {
	metric := p.metric(f.Cost)
	if metric == "" {
		return r
	}
	// Bytes in use belong to where the source was allocated. Where that is not
	// known, their absence from the finding's own lines shows nothing.
	sites, conclusive := f.Sites, metric != finding.InUseBytes || len(f.Sites) > 0 && !p.partial
	if metric != finding.InUseBytes || len(sites) == 0 {
		sites = append(slices.Clip(sites), finding.Site{Package: pkg, File: f.File, Line: f.Line, EndLine: f.EndLine})
	}
	covered := false
	for _, s := range sites {
		covered = covered || code.covered[s.Package]
		conclusive = conclusive && code.covered[s.Package] && !code.file(s).changed
	}
	if !covered {
		return r
	}

	col := p.columns[metric]
	certain, possible := code.attribute(sites, f.Cost.Work, metric)
	sure := col.sum(certain)
	share := finding.Measure{Metric: metric, Value: sure, Total: col.total, Profile: p.path}
	r.hot = share.Share() >= hotShare
	if metric == finding.CPUTime {
		r.hot = r.hot && sure >= hotTicks*p.data.Period
		conclusive = conclusive && col.total >= enoughTicks*p.data.Period
	} else if metric != finding.InUseBytes || len(f.Sites) > 0 {
		r.sized = p.sized(f, certain)
	}
	r.cold = conclusive && float64(sure+col.sum(possible)) < hotShare*float64(col.total)
	if sure > 0 || r.cold {
		r.share = share
	}
	return r
}

func (c column) sum(list []*pprof.Sample) (total int64) {
	for _, s := range list {
		total += c.of(s)
	}
	return total
}
