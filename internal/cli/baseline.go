package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/apply"
	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/finding"
)

func sighting(it render.Item) baseline.Sighting {
	return baseline.SightingOf(it.Key.Package, it.Finding)
}

func sightings(items []render.Item) []baseline.Sighting {
	all := make([]baseline.Sighting, len(items))
	for i, it := range items {
		all[i] = sighting(it)
	}
	return all
}

// dropKnown removes the findings that their package's baseline accepts, and counts the stale entries.
func (out *outcome) dropKnown() error {
	out.stale = map[string]int{}
	isFresh := map[*finding.Finding]bool{}
	byFile := map[string]*settings.Settings{}
	for _, s := range out.settings {
		byFile[s.BaselineFile] = s
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		known, err := byFile[file].Baseline()
		if err != nil {
			return err
		}
		own := func(items []render.Item) []render.Item {
			return slices.DeleteFunc(slices.Clone(items), func(it render.Item) bool { return out.settings[it.Key.Package].BaselineFile != file })
		}
		// An entry whose finding is hidden is in use, and must not pass to another.
		items := own(out.items)
		accepted, unused := known.Match(sightings(slices.Concat(items, own(out.hidden))))
		for _, it := range baseline.Fresh(items, accepted) {
			isFresh[it.Finding] = true
		}
		for key := range unused {
			if len(out.errors) == 0 && out.coverage.covers(key) {
				out.stale[file]++
			}
		}
	}
	out.accepted = slices.DeleteFunc(slices.Clone(out.items), func(it render.Item) bool { return isFresh[it.Finding] })
	out.items = slices.DeleteFunc(out.items, func(it render.Item) bool { return !isFresh[it.Finding] })
	return nil
}

func (c *command) sayStale(out *outcome) {
	for _, file := range slices.Sorted(maps.Keys(out.stale)) {
		c.say("listlint: %s has %s, which no finding uses and -write-baseline drops", c.rel(file), entries(out.stale[file], "stale "))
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
	out.accepted, out.items, out.notices = out.items, nil, nil
	return nil
}

func entries(n int, kind string) string {
	if n == 1 {
		return "1 " + kind + "entry"
	}
	return fmt.Sprintf("%d %sentries", n, kind)
}
