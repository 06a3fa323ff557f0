package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/cli/revision"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

// A past is the revision that -new-from-rev names.
type past struct {
	*revision.Revision
	name string
	out  *outcome // nil until there is something to compare with it
}

// dropOld removes what the revision had too.
func (c *command) dropOld(ctx context.Context, o *analysisOptions, t *target, p *past, out *outcome) error {
	if p.Same() {
		out.old, out.items, out.notices = len(out.items), nil, nil
	}
	if len(out.items)+len(out.notices) == 0 {
		return nil
	}
	if p.out == nil {
		if err := c.analysePast(ctx, o, t, p); err != nil {
			return err
		}
	}
	isOld := p.compare(out)
	out.items = slices.DeleteFunc(out.items, func(it render.Item) bool {
		if isOld[it.Finding] {
			out.old++
		} else if p.out.errors != nil && p.out.coverage.files[it.Key.Package] == nil && p.Content(it.File) != nil {
			out.skipped = append(out.skipped, "listlint: "+it.Key.Package+" could not be analysed at "+p.name+
				", so all its findings count as new: "+c.rel(p.out.errors[0]))
		}
		return isOld[it.Finding]
	})
	out.skipped = slices.Compact(out.skipped)

	earlier := slices.Clone(p.out.notices)
	out.notices = slices.DeleteFunc(out.notices, func(n render.Notice) bool {
		i := slices.IndexFunc(earlier, func(old render.Notice) bool { return old.File == n.File && old.Message == n.Message })
		if i >= 0 {
			earlier = slices.Delete(earlier, i, i+1)
		}
		return i >= 0
	})
	return nil
}

func (c *command) analysePast(ctx context.Context, o *analysisOptions, t *target, p *past) error {
	dir, err := os.MkdirTemp("", "listlint")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	view, err := p.View(dir)
	if err != nil {
		return err
	}
	var queries []query
	for _, q := range t.queries {
		q.Dir, q.Patterns, q.Overlay, q.files = view.In(q.Dir), slices.Clone(q.Patterns), view.Overlay, nil
		for i, pattern := range q.Patterns {
			q.Patterns[i] = view.In(pattern)
		}
		queries = append(queries, q)
	}
	res, err := c.run(ctx, queries, o.checks.Checks())
	if err != nil { // the packages may be new
		res = &driver.Result{Errors: []string{err.Error()}}
	}
	for _, pkg := range res.Packages {
		for i, file := range pkg.Files {
			pkg.Files[i] = view.Out(file)
		}
		for i, f := range pkg.Report.Findings {
			pkg.Report.Findings[i].File = view.Out(f.File)
		}
		for i, ignore := range pkg.Report.Ignores {
			pkg.Report.Ignores[i].File = view.Out(ignore.File)
		}
	}
	p.out, err = sift(res, o, t, c.dir)
	return err
}

// unheard is the gravity of a finding that is weak or silenced.
const unheard = finding.Info - 1

func gravity(it render.Item) finding.Severity {
	if it.Weak != "" || it.Silenced != finding.NoDirective {
		return unheard
	}
	return it.Severity
}

// compare returns the findings that the revision had, and as gravely.
func (p *past) compare(out *outcome) map[*finding.Finding]bool {
	now := slices.Concat(out.items, out.accepted, out.hidden)
	// Of two that read the same, the one on a changed line is the new one.
	changed := map[string]map[int]bool{}
	touched := func(it render.Item) int {
		if changed[it.File] == nil {
			changed[it.File] = p.ChangedLines(it.File)
		}
		if changed[it.File][it.Line] {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(now, func(a, b render.Item) int { return cmp.Compare(touched(a), touched(b)) })

	isOld, used := map[*finding.Finding]bool{}, map[*finding.Finding]bool{}
	pair := func(old []render.Item, see func(render.Item) baseline.Sighting) {
		for level := finding.Error; level >= unheard; level-- {
			olds := slices.DeleteFunc(slices.Clone(old), func(it render.Item) bool { return used[it.Finding] || gravity(it) < level })
			news := slices.DeleteFunc(slices.Clone(now), func(it render.Item) bool { return isOld[it.Finding] || gravityInCode(it) != level })
			for i, j := range partners(olds, news, see) {
				if j >= 0 {
					isOld[news[i].Finding], used[olds[j].Finding] = true, true
				}
			}
		}
	}
	old := slices.Concat(p.out.items, p.out.hidden)
	inPlace := func(it render.Item) baseline.Sighting { return baseline.Sighting{Key: it.Key, Locals: it.Locals} }
	pair(old, inPlace)

	// Only a finding that has left its place, and not one that has become graver there, may be another's evidence now.
	old = slices.DeleteFunc(old, func(it render.Item) bool { return used[it.Finding] })
	now = slices.DeleteFunc(now, func(it render.Item) bool { return isOld[it.Finding] })
	for _, j := range partners(old, now, inPlace) {
		if j >= 0 {
			used[old[j].Finding] = true
		}
	}
	pair(old, sighting)

	// A function that is gone may be one that is new, renamed or moved with its findings as they were.
	old = slices.DeleteFunc(old, func(it render.Item) bool {
		return used[it.Finding] || declaredIn(goFiles(filepath.Dir(it.File)))[it.Func]
	})
	now = slices.DeleteFunc(now, func(it render.Item) bool {
		return len(old) == 0 || isOld[it.Finding] || declaredBy(p.Content(it.File))[it.Func]
	})
	pair(old, func(it render.Item) baseline.Sighting {
		return baseline.Sighting{Key: baseline.Key{Check: it.Check, Code: it.Code}}
	})
	return isOld
}

// partners returns for each of now the index of the old finding that it is, or -1.
func partners(old, now []render.Item, see func(render.Item) baseline.Sighting) []int {
	keys, seen := make([]baseline.Key, len(old)), make([]baseline.Sighting, len(now))
	for j, it := range old {
		keys[j] = see(it).Key
	}
	for i, it := range now {
		seen[i] = see(it)
	}
	return baseline.Pair(keys, seen)
}

// gravityInCode leaves out what a profile adds, since none describes the revision.
func gravityInCode(it render.Item) finding.Severity {
	if it.Cost.Measured != (finding.Measure{}) {
		return unheard
	}
	return gravity(it)
}
