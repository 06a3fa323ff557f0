package finding

import (
	"cmp"
	"strconv"
	"strings"
)

// briefAdvice is the most bytes of Advice that a first line carries.
const briefAdvice = 80

// Message is the finding's first line, costed at the assumed length n: what
// happens, what it costs, and a brief remedy.
func (f *Finding) Message(n int64) string {
	c := f.Cost
	if c.Work == 0 {
		return f.Summary
	}
	p := phraser{Cost: c, job: c.Job(n), fig: c.At(n), said: f.Summary}
	joint := ": "
	if strings.Contains(f.Summary, joint) {
		joint = "; "
	}
	line := f.Summary + joint + p.phrase() + p.caveats()
	if c.Measured.Total > 0 {
		line += "; measured at " + c.Measured.String()
	}

	advice := f.Advice
	if len(advice) > briefAdvice || c.Work == Grow { // whose phrase says it
		advice = ""
	}
	if advice == "" && c.Work >= Prepend {
		advice = c.remedy(n)
	}
	if advice != "" {
		line += "; " + advice
	}
	return line
}

// A phraser puts a cost into words.
type phraser struct {
	Cost
	job  Job
	fig  Figures
	said string // a size named here needs no naming again
}

func (p phraser) phrase() string {
	now, fixed := p.fig.Now, p.fig.Fixed
	switch p.Work {
	case Overwrite:
		return p.sized(p.Count, FormatBytes(now.OverwrittenBytes)) + " lost each time, and a copy costs " +
			p.sized(p.Len, FormatBytes(fixed.AllocBytes))
	case StrayZeros:
		return FormatBytes(now.RetainedBytes) + " wasted on " + p.sized(p.Len, Plural(p.job.Len, "zero element"))
	case Grow:
		length := " for " + p.sized(p.Count, Plural(p.fig.N, "element"))
		if now.Allocs == 0 {
			return "no allocation" + length + ", but more would regrow it"
		}
		sized := "none"
		if fixed.Allocs > 0 {
			sized = FormatCount(fixed.Allocs) + " and " + FormatBytes(fixed.AllocBytes)
		}
		return Plural(now.Allocs, "allocation") + " and " + FormatBytes(now.AllocBytes) + length + ", " + sized + " if sized first"
	case Pin, Slack:
		kept := p.sized(p.Len, FormatBytes(now.RetainedBytes)) + " kept"
		if p.job.Count == 0 || p.job.Count == p.job.Len {
			return kept
		}
		kept += " for " + p.sized(p.Count, FormatBytes(p.fig.UsedBytes)) + " in use"
		if p.Work == Pin {
			kept += ", and a copy costs " + FormatBytes(fixed.AllocBytes)
		}
		return kept
	case StaleSlots:
		return FormatBytes(now.RetainedBytes) + " kept by " + p.sized(p.Count, Plural(p.job.Count, "stale slot"))
	}
	return p.edits()
}

func (p phraser) edits() string {
	moved, noun := FormatBytes(p.fig.Now.CopiedBytes), p.job.Work.Op.String()
	switch p.Work {
	case DeleteFront:
		noun = "delete"
	case Rebuild:
		noun = "edit"
	case Resort:
		moved, noun = "at least "+moved, "sort"
	}
	count := p.sized(p.Count, Plural(p.job.Count, noun))
	p.said += " " + count
	length := " on a slice of " + p.sized(p.Len, Plural(p.fig.N, "element"))
	if p.job.Work.Len == 0 {
		length = " as it grows to " + Plural(p.fig.N, "element")
	}
	return p.order() + ", " + moved + " moved by " + count + length
}

// sized qualifies a quantity that follows from s: "an assumed 1000 edits (len(rows))".
func (p phraser) sized(s Size, quantity string) string {
	if !s.assumed() {
		return quantity
	}
	if !strings.Contains(p.said, s.Text) {
		quantity += " (" + s.Text + ")"
	}
	return "an assumed " + quantity
}

func (p phraser) caveats() string {
	list := p.Assumptions(p.fig)
	if len(list) == 0 {
		return ""
	}
	return " (" + strings.Join(list, ", ") + ")"
}

// Assumptions words what the figures assume, apart from lengths.
func (c Cost) Assumptions(f Figures) []string {
	var list []string
	if f.ElementAssumed {
		list = append(list, cmp.Or(c.Elem.Type, "an element")+" assumed to be "+FormatBytes(f.ElementBytes))
	}
	if f.PointeeAssumed {
		list = append(list, "each assumed to refer to "+FormatBytes(f.PointeeBytes))
	}
	if c.StartAssumed {
		list = append(list, "counted from an empty slice")
	}
	if f.StackAssumed {
		switch c.Stack {
		case NoBuffer:
			list = append(list, "assumed to escape to the heap")
		case LocalBuffer:
			list = append(list, "assumed not to escape")
		default:
			list = append(list, "assumed to start on the stack")
		}
	}
	return list
}

// order is the order of growth of a repeated edit, such as "O(n²)".
func (c Cost) order() string {
	count, length := c.Count.degree(), c.Len.degree()
	fixedLen, fixedCount := c.Len.at(1, 1), c.Count.at(1, 1)
	if length == 0 && (fixedLen == 0 || c.Job(1).Work.Op.Adds() && c.Work != Rebuild) {
		length = count // the edits build it
	}
	var factor string
	switch {
	case count == 0 && length == 0:
		count, length = 1, 1
	case length == 0 && !c.Len.Guessed:
		factor = " × " + FormatCount(fixedLen)
	case count == 0 && !c.Count.Guessed && fixedCount > 1:
		factor = " × " + FormatCount(fixedCount)
	}
	power := "^" + strconv.Itoa(count+length)
	if count+length <= 4 {
		power = [...]string{1: "", "²", "³", "⁴"}[count+length]
	}
	if c.Work == Resort {
		return "O(n" + power + factor + ") or worse"
	}
	return "O(n" + power + factor + ")"
}
