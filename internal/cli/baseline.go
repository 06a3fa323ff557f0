package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/apply"
	"github.com/listlint/listlint/internal/baseline"
	"github.com/listlint/listlint/internal/render"
)

// sightings returns the findings as a baseline sees them.
func sightings(items []render.Item) []baseline.Sighting {
	all := make([]baseline.Sighting, len(items))
	for i, it := range items {
		all[i] = baseline.SightingOf(it.Key.Package, it.Finding)
	}
	return all
}

// dropKnown removes the findings that the baseline accepts, and counts its stale entries.
func (out *outcome) dropKnown(known baseline.Baseline) {
	// An entry whose finding the settings hide is in use, and must not pass to another.
	accepted, unused := known.Match(sightings(slices.Concat(out.items, out.hidden)))
	var fresh []render.Item
	for i, it := range out.items {
		if !accepted[i] {
			fresh = append(fresh, it)
		}
	}
	out.known, out.items = len(out.items)-len(fresh), fresh
	for key := range unused {
		if len(out.errors) == 0 && out.coverage.covers(key) {
			out.stale++
		}
	}
}

// baselineToUpdate returns what a file that is to be written as a baseline holds now.
func baselineToUpdate(file string) (baseline.Baseline, error) {
	if strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "...") {
		return nil, errors.New("that name is one of Go code; write -write-baseline=FILE before the packages")
	}
	if info, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return baseline.Baseline{}, nil
	}
	known, err := baseline.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%w; name another file, or delete this one first", err)
	}
	return known, nil
}

// writeBaseline records the findings, after which none of them is new. It keeps
// the entries for code that the run did not cover.
func (c *command) writeBaseline(file string, out *outcome) error {
	known, err := baselineToUpdate(file)
	if err == nil && len(out.errors) > 0 {
		err = errors.New("it would lack the findings of the code that could not be analysed")
	}
	if err != nil {
		return err
	}
	_, unused := known.Match(sightings(out.items))
	maps.DeleteFunc(known, func(key baseline.Key, _ int) bool { return unused[key] == 0 || out.coverage.covers(key) })
	kept := len(known)
	for _, it := range out.items {
		known[it.Key] = max(known[it.Key], it.Copy+1)
	}
	if err := apply.WriteFile(file, known.Encode()); err != nil {
		return err
	}
	c.say("listlint: recorded %s in %s", render.Count(len(out.items), "finding"), file)
	if kept > 0 {
		c.say("listlint: kept %s that this run did not cover", entries(kept, ""))
	}
	out.known, out.items, out.notices = len(out.items), nil, nil
	return nil
}

func entries(n int, kind string) string {
	if n == 1 {
		return "1 " + kind + "entry"
	}
	return fmt.Sprintf("%d %sentries", n, kind)
}
