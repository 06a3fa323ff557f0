package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/table"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/models"
)

// A scenario is a cost at one size.
type scenario struct {
	cost finding.Cost
	n    int64
}

// scenarios returns three sizes, one of which is the finding's own.
func scenarios(c finding.Cost, n int64) []scenario {
	job, more := c.Job(n), c.Job(sat.Mul(n, 100))
	// The rows must differ in a size that the table shows.
	showsCount := c.Work == finding.Grow || c.Work == finding.StaleSlots || c.Work >= finding.Prepend
	if job.Len != more.Len || showsCount && job.Count != more.Count {
		if n < 10 {
			return []scenario{{c, n}, {c, 100 * n}, {c, 10_000 * n}}
		}
		return []scenario{{c, max(n/100, min(n/2, 10))}, {c, n}, {c, sat.Mul(n, 100)}}
	}
	// None follows from the assumed length, so the code's own is scaled.
	all := []scenario{{c, n}}
	for _, factor := range []int64{10, 100} {
		larger := c
		if job.Len == 0 || c.Work == finding.Grow || c.Work == finding.StaleSlots {
			larger.Count = finding.Exactly(sat.Mul(job.Count, factor))
		} else {
			larger.Len = finding.Exactly(sat.Mul(job.Len, factor))
		}
		all = append(all, scenario{larger, n})
	}
	return all
}

var amountHeads = []string{"allocations", "allocated", "copied", "kept alive", "overwritten"}

func amountCells(a finding.Amount) []table.Cell {
	return []table.Cell{
		table.Count(a.Allocs), table.Bytes(a.AllocBytes), table.Bytes(a.CopiedBytes),
		table.Bytes(a.RetainedBytes), table.Bytes(a.OverwrittenBytes),
	}
}

func (p *page) table(t *table.Table) {
	lines := t.Lines()
	p.line(indent + p.paint(faint, lines[0]))
	for _, line := range lines[1:] {
		p.line(indent + line)
	}
}

func (p *page) costs(c finding.Cost) {
	counted := "" // what a row's second size counts
	switch {
	case c.Work == finding.StaleSlots:
		counted = "stale slots"
	case c.Work >= finding.Prepend:
		counted = "edits"
	}
	own := c.At(p.AssumeLen)
	t := table.New(append([]string{"", "length", counted}, amountHeads...)...)
	for _, s := range scenarios(c, p.AssumeLen) {
		fig, count := s.cost.At(s.n), table.Cell{}
		if counted != "" {
			count = table.Count(s.cost.Job(s.n).Count)
		}
		label := "now"
		if fig == own {
			label = "now *"
		}
		t.Add(label, append([]table.Cell{table.Count(fig.N), count}, amountCells(fig.Now)...)...)
		t.Add("fixed", append([]table.Cell{{}, {}}, amountCells(fig.Fixed)...)...)
	}
	p.table(t)
	p.line("")
	p.paragraphs(p.basis(c, own))
	if c.Work == finding.Grow {
		p.paragraphs(growth(c, p.AssumeLen))
	}
}

// basis says where the finding's own figures come from.
func (p *page) basis(c finding.Cost, fig finding.Figures) string {
	text := "* is the size that the code fixes."
	switch {
	case fig.Basis == finding.BasisMeasured:
		text = "* is the size that " + fig.Profile + " shows."
	case fig.Basis == finding.BasisBounded:
		text = "* is the most that the code allows."
	case c.Work == finding.StaleSlots && fig.Rate:
		text = "* is one slot: the code does not fix how many there are."
	case c.Len.Unbounded || c.Count.Unbounded:
		text = "* is an assumed size: the source has no bound, and is taken to be 1 MiB."
	case fig.Basis == finding.BasisAssumed && fig != c.At(sat.Mul(p.AssumeLen, 100)):
		text = fmt.Sprintf("* is an assumed size, from -assume-len=%d.", p.AssumeLen)
	case fig.Basis == finding.BasisAssumed:
		text = "* is an assumed size."
	}
	if !fig.ElementAssumed {
		text += " An element"
		if c.Elem.Type != "" {
			text += ", of type " + c.Elem.Type + ","
		}
		text += " takes " + finding.FormatBytes(fig.ElementBytes)
		if c.Elem.Pointee > 0 {
			text += ", and refers to " + finding.FormatBytes(c.Elem.Pointee)
		}
		text += "."
	}
	if assumptions := c.Assumptions(fig); len(assumptions) > 0 {
		text += " Not known from the code: " + strings.Join(assumptions, "; ") + "."
	}
	return text
}

// growth lists the capacities that a growing slice goes through.
func growth(c finding.Cost, n int64) string {
	job := c.Job(n)
	var steps []string
	for _, capacity := range c.Slice().Capacities(job.Elem, job.Work) {
		steps = append(steps, finding.FormatCount(capacity))
	}
	if len(steps) == 0 {
		return ""
	}
	if len(steps) > 14 {
		steps = slices.Replace(steps, 10, len(steps)-2, "...")
	}
	text := "At that size the capacity goes " + strings.Join(steps, ", ") + "."
	if c.Slice().Buffer() != finding.NoBuffer && job.Elem.Size <= 32 {
		text += " Up to 32 B can lie on the stack, with no allocation."
	}
	return text
}

func (p *page) alternatives(c finding.Cost, l lesson) {
	head := "at the size marked *"
	if job := c.Job(p.AssumeLen); job.Rate && c.Work >= finding.Prepend {
		// One edit would hide what another model pays only once.
		edits := max(job.Len/job.Work.Batch, 1)
		c.Count, head = finding.Exactly(edits), "at *, for "+finding.Plural(edits, "edit")
	}
	job, fig := c.Job(p.AssumeLen), c.At(p.AssumeLen)
	t := table.New(append([]string{head}, amountHeads...)...)
	t.Add("Go slice, now", amountCells(fig.Now)...)
	t.Add("Go slice, fixed", amountCells(fig.Fixed)...)
	var abouts []string
	for _, other := range l.others {
		cost := other.model.Cost(job.Elem, job.Work)
		amount := finding.Spent(cost)
		if job.Work.Op == models.Slice {
			amount.RetainedBytes = cost.RetainedBytes
		}
		if c.Work == finding.Slack {
			amount.CopiedBytes = 0 // a fresh buffer starts empty
		}
		// Nobody changes a data structure for less than a clear gain.
		if amount.Bytes() > max(fig.Fixed.Bytes(), fig.Now.Bytes()/3) {
			continue
		}
		t.Add(other.model.Name(), amountCells(amount)...)
		text := other.model.Name() + ": " + other.about + "."
		if idiom := models.Idiom(other.model, job.Work.Op); idiom != "" && c.Work != finding.Slack {
			text += " In Go: " + idiom + "."
		}
		abouts = append(abouts, text)
	}
	if abouts != nil {
		p.heading("Other ways to hold the list")
		p.table(t)
		p.line("")
	}
	for _, text := range abouts {
		p.paragraphs(text)
	}
	if c.Work == finding.Pin && 0 < job.Count && job.Count < job.Len {
		views := models.Sharing{Elem: job.Elem, Len: job.Len, ViewLen: job.Count}
		p.line("")
		p.paragraphs(fmt.Sprintf("Views of one array share it, and clones do not: with %s or more such views of it kept, cloning frees nothing.",
			finding.FormatCount(views.BreakEven())))
	}
}
