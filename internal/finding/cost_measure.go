package finding

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// A Metric is what a profile counts.
type Metric string

// The metrics.
const (
	CPUTime    Metric = "cpu_nanoseconds"
	AllocBytes Metric = "alloc_bytes"
	InUseBytes Metric = "inuse_bytes"
)

// A Measure is a finding's part of a profile.
type Measure struct {
	Metric  Metric `json:"metric"`
	Value   int64  `json:"value"`
	Total   int64  `json:"total"` // of the whole profile
	Profile string `json:"profile"`
}

// Share is the fraction of the profile, from 0 to 1.
func (m Measure) Share() float64 { return float64(m.Value) / float64(max(m.Total, 1)) }

// String words the measure: "43.2% of CPU time (1.2s)".
func (m Measure) String() string {
	of, value := "CPU time", time.Duration(m.Value).Round(time.Millisecond).String()
	switch m.Metric {
	case AllocBytes:
		of, value = "allocated bytes", FormatBytes(m.Value)
	case InUseBytes:
		of, value = "bytes in use", FormatBytes(m.Value)
	}
	percent := strings.TrimSuffix(strconv.FormatFloat(100*m.Share(), 'f', 1, 64), ".0")
	if m.Value == 0 {
		return "0% of " + of
	}
	if percent == "0" {
		percent = "under 0.1"
	}
	return percent + "% of " + of + " (" + value + ")"
}

// MarshalJSON adds the share.
func (m Measure) MarshalJSON() ([]byte, error) {
	type fields Measure
	return json.Marshal(struct {
		fields
		Share float64 `json:"share"`
	}{fields(m), m.Share()})
}
