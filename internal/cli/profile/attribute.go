package profile

import (
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/listlint/listlint/internal/finding"
)

// A hit is a sample's passage through a line of the analysed code.
type hit struct {
	sample *pprof.Sample
	// callees are the functions that the line was calling, innermost first.
	callees []string
}

// index records each sample under every line on its stack, inlined frames included.
func (m *matched) index(data *pprof.Profile) {
	for _, s := range data.Sample {
		var callees []string
		for _, loc := range s.Location {
			for _, frame := range loc.Line {
				if frame.Function == nil {
					continue
				}
				if at, ok := m.functions[frame.Function]; ok {
					line := int(frame.Line) + at.moved
					at.file.hits[line] = append(at.file.hits[line], hit{s, callees})
				}
				callees = append(callees, frame.Function.Name)
			}
		}
	}
}

// attribute returns the samples at the sites, each once: those that surely are
// the finding's work, and the others that may be.
func (m *matched) attribute(sites []finding.Site, work finding.Work, metric finding.Metric) (sure, possible []*pprof.Sample) {
	certain := map[*pprof.Sample]bool{}
	for _, site := range sites {
		file, last := m.file(site), max(site.Line, site.EndLine)
		// A site that itself appends or copies does the work itself: what its
		// operands' calls cost is not the finding's.
		itself := metric != finding.InUseBytes && work != finding.Resort &&
			slices.ContainsFunc(file.copying, func(line int) bool { return site.Line <= line && line <= last })
		for line := site.Line; line <= last; line++ {
			for _, h := range file.hits[line] {
				switch {
				case itself && !h.direct():
				case metric != finding.CPUTime || work == finding.Resort:
					certain[h.sample] = true
				case work == finding.Grow:
					if h.calls("runtime.growslice") {
						certain[h.sample] = true
					}
				case h.direct() || h.calls("runtime.growslice", "runtime.memmove", "runtime.typedslicecopy", "runtime.makeslice"):
					certain[h.sample] = true
				case !certain[h.sample]:
					certain[h.sample] = false // a callee's own loop may be the shift
				}
			}
		}
	}
	for s, isCertain := range certain {
		if isCertain {
			sure = append(sure, s)
		} else {
			possible = append(possible, s)
		}
	}
	return sure, possible
}

// direct reports whether the line was at work itself, or through the runtime
// or package slices.
func (h hit) direct() bool {
	for _, name := range slices.Backward(h.callees) {
		if !strings.HasPrefix(name, "slices.") && name != "bytes.Clone" {
			// Assembly, such as gcWriteBarrier, has no package.
			return strings.HasPrefix(name, "runtime.") || !strings.Contains(name, ".")
		}
	}
	return true
}

// calls reports whether the name of some callee starts with one of the prefixes.
func (h hit) calls(prefixes ...string) bool {
	return slices.ContainsFunc(h.callees, func(name string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}
