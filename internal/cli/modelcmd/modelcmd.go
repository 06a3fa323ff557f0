// Package modelcmd is the listlint model command: the list memory models side
// by side, on work that flags describe.
package modelcmd

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/listlint/listlint/internal/cli/table"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/models"
)

// Run runs the command on the arguments that follow "model". It answers -h
// itself, on stdout. A returned error is wrong usage, for the caller to print;
// after a flag that does not parse, the list of flags has gone to stderr.
func Run(args []string, stdout, stderr io.Writer) error {
	var o options
	flags := o.flags()
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		usage(flags, stdout)
		return nil
	} else if err != nil {
		usage(flags, stderr)
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("model takes only flags, such as -op=insert -len=1000 -elem=8, and not %q", flags.Arg(0))
	}
	flags.Visit(func(f *flag.Flag) { o.repeats = o.repeats || f.Name == "times" })
	if err := o.validate(); err != nil {
		return err
	}
	c := compare(o.elem, o.work(), o.stack)
	if o.format == "json" {
		enc := json.NewEncoder(stdout)
		enc.SetIndent("", "  ")
		return enc.Encode(c)
	}
	_, err := io.WriteString(stdout, c.text())
	return err
}

func usage(flags *flag.FlagSet, w io.Writer) {
	fmt.Fprint(w, "Usage: listlint model [flags]\n\nCompares what some work costs on a Go slice, and on other ways to hold a list.\n\n")
	flags.SetOutput(w)
	flags.PrintDefaults()
}

// A comparison is the command's answer, and its JSON.
type comparison struct {
	Op           string `json:"op"`
	StartLen     int64  `json:"start_len"`
	Times        int64  `json:"times"`
	Batch        int64  `json:"batch"`
	ElementBytes int64  `json:"element_bytes"`
	Pointers     bool   `json:"pointers"`
	PointeeBytes int64  `json:"pointee_bytes"`
	WordBytes    int64  `json:"word_bytes"`
	Stack        string `json:"stack_buffer"`
	Models       []row  `json:"models"`
}

type row struct {
	Name          string `json:"name"`
	Allocs        int64  `json:"allocs"`
	AllocBytes    int64  `json:"alloc_bytes"`
	CopiedBytes   int64  `json:"copied_bytes"`
	RetainedBytes int64  `json:"retained_bytes"`
	Hops          int64  `json:"hops"`
	Footprint     int64  `json:"footprint_bytes"`
	Idiom         string `json:"in_go,omitempty"`
}

func compare(e models.Elem, w models.Work, stack models.Stack) comparison {
	c := comparison{
		Op: w.Op.String(), StartLen: w.Len, Times: w.Times, Batch: w.Batch, Stack: stack.String(),
		ElementBytes: e.Size, Pointers: e.Pointers, PointeeBytes: e.Pointee, WordBytes: e.Word,
	}
	all := models.All()
	all[0] = models.GoSlice{Stack: stack}
	for _, m := range all {
		cost := m.Cost(e, w)
		c.Models = append(c.Models, row{
			m.Name(), cost.Allocs, cost.AllocBytes, cost.CopiedBytes, cost.RetainedBytes, cost.Hops,
			m.Footprint(e, w.Peak()), models.Idiom(m, w.Op),
		})
	}
	return c
}

func (c comparison) text() string {
	t := table.New("model", "allocations", "allocated", "copied", "kept alive", "links followed", "footprint")
	var idioms strings.Builder
	for _, r := range c.Models {
		t.Add(r.Name, table.Count(r.Allocs), table.Bytes(r.AllocBytes), table.Bytes(r.CopiedBytes),
			table.Bytes(r.RetainedBytes), table.Count(r.Hops), table.Bytes(r.Footprint))
		if r.Idiom != "" {
			fmt.Fprintf(&idioms, "The %s stands for: %s.\n", r.Name, r.Idiom)
		}
	}
	return fmt.Sprintf("%s %s of %s, %s, starting from length %d\n\n%s\n\n%s%s",
		c.Op, finding.Plural(c.Batch, "element"), finding.FormatBytes(c.ElementBytes), finding.Plural(c.Times, "time"), c.StartLen,
		strings.Join(t.Lines(), "\n"), &idioms, fmt.Sprintf(footnote, 8*c.WordBytes, c.Stack))
}

const footnote = `Footprint is the size of the list at its longest, had it been built by appending.
The Go slice is exact, for %d bits and -stack=%s; the other models are idealised.
`
