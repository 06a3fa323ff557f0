package finding

import (
	"cmp"
	"strings"
)

// Message is the finding's first line, costed at the assumed length n: the
// problem, the remedy, and what the code costs now.
func (f *Finding) Message(n int64) string {
	c := f.Cost
	if c.Work == 0 {
		return f.Summary
	}
	line := f.Summary
	if remedy := f.remedy(n); remedy != "" {
		line += "; " + remedy
	}
	p := phraser{Cost: c, job: c.Job(n), fig: c.At(n)}
	return line + "; " + p.phrase() + p.sources()
}

// remedy returns the Advice without the details after its colon.
func (f *Finding) remedy(n int64) string {
	if f.Advice == "" && f.Cost.Work >= Prepend {
		return f.Cost.remedy(n)
	}
	if brief, _, _ := strings.Cut(f.Advice, ": "); !strings.ContainsAny(brief, "({\"`") { // whose colon is in code
		return brief
	}
	return f.Advice
}

// A phraser puts a cost into words, of which at most one figure is a guess.
type phraser struct {
	Cost
	job Job
	fig Figures
}

func (p phraser) phrase() string {
	now := p.fig.Now
	switch p.Work {
	case Overwrite:
		if p.job.Rate {
			return p.bytes(now.OverwrittenBytes) + " lost or more"
		}
		return qualified(p.Count.Basis(), p.bytes(now.OverwrittenBytes)) + " lost"
	case StrayZeros:
		return qualified(p.Len.Basis(), p.bytes(now.RetainedBytes)) + " wasted"
	case Grow:
		return p.growth()
	case Pin, Slack:
		kept := qualified(p.Len.Basis(), p.bytes(now.RetainedBytes)) + " kept"
		if p.Count.assumed() || p.job.Count == 0 || p.job.Count == p.job.Len {
			return kept
		}
		return kept + " for " + qualified(p.Count.Basis(), p.bytes(p.fig.UsedBytes))
	case StaleSlots:
		kept := FormatBytes(now.RetainedBytes) + " kept"
		if p.fig.PointeeAssumed {
			kept = qualified(BasisAssumed, kept)
		}
		if p.job.Rate || p.job.Count == 1 {
			return kept + " per slot"
		}
		return kept + " by " + qualified(p.Count.Basis(), Plural(p.job.Count, "slot"))
	}
	return p.edits()
}

func (p phraser) growth() string {
	now := p.fig.Now
	if now.Allocs == 0 {
		return "no allocation for " + p.length(p.fig.Basis)
	}
	spent := Plural(now.Allocs, "allocation")
	if !p.Elem.Assumed {
		spent += " and " + FormatBytes(now.AllocBytes)
	}
	if p.fig.Basis != BasisAssumed && (p.fig.StackAssumed || p.StartAssumed || p.Elem.Assumed) {
		spent = "about " + spent
	}
	return spent + " spent on " + p.length(p.fig.Basis)
}

func (p phraser) edits() string {
	moved, noun := p.bytes(p.fig.Now.CopiedBytes)+" moved", p.job.Work.Op.String()
	switch p.Work {
	case DeleteFront:
		noun = "delete"
	case Rebuild:
		noun = "edit"
	case Regrow:
		noun = "growth"
	case Resort:
		noun = "sort"
	}
	if p.Work == Resort || p.StartAssumed {
		moved = "at least " + moved
	}
	at := " at " + p.length(p.Len.Basis())
	if p.Len.Basis() == BasisBounded {
		at = " at a length of at most " + FormatCount(p.fig.N)
	}
	switch {
	case p.job.Len == 0 || p.Drains:
		return "O(n²), " + moved + " for " + p.length(p.fig.Basis)
	case !p.job.Rate:
		return moved + " by " + qualified(p.Count.Basis(), Plural(p.job.Count, noun)) + at
	case p.Len.assumed():
		moved = "O(n²), " + moved
	}
	return moved + " per " + noun + at
}

func (p phraser) length(basis Basis) string { return qualified(basis, Plural(p.fig.N, "element")) }

// bytes words the size of some elements, by their number if an element's size is a guess.
func (p phraser) bytes(n int64) string {
	if p.Elem.Assumed {
		return Plural(n/max(p.Elem.Size, 1), "element")
	}
	return FormatBytes(n)
}

// qualified says how sure a quantity is: "an assumed 1000 elements".
func qualified(basis Basis, quantity string) string {
	switch basis {
	case BasisAssumed:
		return "an assumed " + quantity
	case BasisBounded:
		return "at most " + quantity
	case BasisMeasured:
		return "a measured " + quantity
	}
	return quantity
}

// sources says what profiles have added.
func (p phraser) sources() (text string) {
	switch {
	case p.Runs > 1:
		text = ", " + FormatCount(p.Runs) + " times in " + p.Profile
	case p.Profile != "" && p.Profile != p.Measured.Profile:
		text = " in " + p.Profile
	}
	if p.Measured.Total > 0 {
		text += ", measured at " + p.Measured.String() + " in " + p.Measured.Profile
	}
	return text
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
		list = append(list, "counted as if the slice held no other elements")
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
