package profile

import (
	"cmp"

	pprof "github.com/google/pprof/profile"

	"github.com/listlint/listlint/internal/finding"
)

// enoughPeriods is the bytes, in sampling periods, that a growing slice must
// have allocated for its last array to be among the samples.
const enoughPeriods = 16

// sized returns a finding's cost at the size of the largest object that some samples of
// a heap profile allocated, or nil if that does not give its length.
func (p *samples) sized(f *finding.Finding, seen []*pprof.Sample) *finding.Cost {
	c := f.Cost
	var allocated, inUse, total int64
	for _, s := range seen {
		for _, size := range s.NumLabel["bytes"] {
			allocated, total = max(allocated, size), total+p.columns[finding.AllocBytes].of(s)
			if p.columns[finding.InUseBytes].of(s) > 0 {
				inUse = max(inUse, size)
			}
		}
	}
	if allocated == 0 || c.Elem.Assumed || c.Elem.Size == 0 {
		return nil
	}
	fixed := func(s finding.Size) bool { return s.Basis() == finding.BasisConstant }
	length := allocated / c.Elem.Size
	switch {
	case c.Work == finding.StaleSlots:
		if inUse <= c.Elem.Pointee {
			return nil
		}
		c.Elem.Pointee, c.Elem.PointeeMeasured = inUse, true
	case isRetention(c.Work):
		if fixed(c.Len) {
			return nil
		}
		c.Len = finding.Measured(cmp.Or(inUse, allocated) / c.Elem.Size)
	case total < enoughPeriods*p.data.Period && p.data.Period > 1 || length <= c.Start:
		return nil
	case c.Work != finding.Grow && !fixed(c.Len):
		c.Len = finding.Measured(length)
	case fixed(c.Count) || !c.Len.IsZero():
		return nil
	case c.Work == finding.Grow && f.Counters.Loops == nil: // it grows in steps of an unknown size
		return nil
	case c.Work == finding.Grow:
		c.Count = finding.Measured(length - c.Start)
	default:
		c.Count = finding.Measured(length / max(c.Batch, 1))
	}
	c.Profile = p.path
	return &c
}

func isRetention(w finding.Work) bool {
	return w == finding.Pin || w == finding.StaleSlots || w == finding.Slack
}
