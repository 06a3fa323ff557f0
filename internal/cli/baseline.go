package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/apply"
	"github.com/listlint/listlint/internal/baseline"
	"github.com/listlint/listlint/internal/render"
)

// readBaseline returns the baseline in a file, or the empty one if none is named.
func readBaseline(file string) (baseline.Baseline, error) {
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	known, err := baseline.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use the baseline %s: %w", file, err)
	}
	return known, nil
}

// dropKnown removes the findings that the baseline accepts.
func (out *outcome) dropKnown(known baseline.Baseline) {
	before := len(out.items)
	out.items = slices.DeleteFunc(out.items, func(it render.Item) bool { return it.Copy < known[it.Key] })
	out.known = before - len(out.items)
}

// writeBaseline records the findings, after which none of them is new.
func (c *command) writeBaseline(file string, out *outcome) error {
	known := baseline.Baseline{}
	for _, it := range out.items {
		known[it.Key]++
	}
	var err error
	switch {
	case len(out.errors) > 0:
		err = errors.New("it would lack the findings of the code that could not be analysed")
	case strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "..."):
		err = errors.New("that name is one of Go code; write -write-baseline=FILE before the packages")
	default:
		err = apply.WriteFile(file, known.Encode())
	}
	if err != nil {
		return fmt.Errorf("the baseline %s is not written: %w", file, err)
	}
	c.say("listlint: recorded %s in %s", render.Count(len(out.items), "finding"), file)
	out.dropKnown(known)
	out.notices = nil
	return nil
}
