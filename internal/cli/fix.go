package cli

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/cli/apply"
	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/finding"
)

// maxRounds bounds the rounds of fixing. A fix can unblock another, so one
// round may not be enough; a chain this long means that fixes undo each other.
const maxRounds = 10

// fix applies fixes until none is left, and returns what the last analysis finds.
// If the code is worse after a batch of them, it looks by halves for the one
// to blame, and goes on without it.
func (c *command) fix(out *outcome, again func() (*outcome, error)) *outcome {
	fixed := map[string]int{} // by file
	refused, broken := map[string]bool{}, map[baseline.Key]bool{}
	defer func() { c.sayFixed(fixed, out) }()
	suspects := 0 // if any, the fix to blame is among that many of the first
	for rounds := 0; ; {
		batch := slices.DeleteFunc(fixable(out.items), func(it render.Item) bool { return refused[it.Fix.File] || broken[it.Key] })
		if suspects > 0 {
			batch = batch[:min(len(batch), (suspects+1)/2)]
		}
		changes := c.plan(batch, refused)
		if len(changes) > 0 && rounds == maxRounds {
			c.fail("listlint: internal error: the fixes do not settle in %d rounds", maxRounds)
			return out
		}
		if changes = c.write(changes, refused); len(changes) == 0 && suspects == 0 {
			return out
		}
		next, err := again()
		switch {
		case err != nil:
			c.undo(changes)
			c.fail("listlint: the last fixes were undone, because the code could not be analysed after them: %v", err)
			return out
		case len(next.errors) <= len(out.errors):
			for _, change := range changes {
				fixed[change.Path] += len(change.Fixes)
			}
			if suspects == 0 {
				rounds++
			}
			out, suspects = next, suspects/2
		case len(batch) > 1:
			c.undo(changes)
			suspects = len(batch)
		case len(batch) == 0:
			return next // something else has changed the code
		default:
			c.undo(changes)
			broken[batch[0].Key], suspects = true, 0
			c.fail("listlint: the fix at %s was undone, because the code could not be analysed after it:", render.Position(c.dir, batch[0].Span))
			for _, line := range next.errors {
				c.say("\t%s", c.rel(line))
			}
		}
	}
}

// fixable returns the findings whose fixes may be applied, the gravest first:
// of two that conflict, the first is applied.
func fixable(items []render.Item) []render.Item {
	// A finding may come from the cache, and a test or a file for another platform have changed since.
	declared := map[string]map[string]bool{}
	isTaken := func(it render.Item) bool {
		if declared[it.Key.Package] == nil {
			declared[it.Key.Package] = edit.Declared(it.Fix.File, nil)
		}
		return slices.ContainsFunc(it.Fix.Names, func(name string) bool { return declared[it.Key.Package][name] })
	}
	items = slices.DeleteFunc(slices.Clone(items), func(it render.Item) bool { return it.Fix == nil || isTaken(it) })
	slices.SortStableFunc(items, func(a, b render.Item) int { return int(b.Severity - a.Severity) })
	return items
}

// plan returns the change that some fixes make to each file, and adds to refused
// the files that cannot be fixed.
func (c *command) plan(items []render.Item, refused map[string]bool) []*apply.Change {
	byFile := map[string][]*finding.Fix{}
	for _, it := range items {
		byFile[it.Fix.File] = append(byFile[it.Fix.File], it.Fix)
	}
	var changes []*apply.Change
	planned := map[string]bool{} // links can give one file several names
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change, err := apply.Plan(byFile[file])
		if err != nil {
			refused[file] = true
			c.fail("listlint: %s is not fixed: %v", c.rel(file), err)
		} else if !planned[change.Path] && !bytes.Equal(change.Old, change.New) {
			planned[change.Path] = true
			changes = append(changes, change)
		}
	}
	return changes
}

// write writes the changes, and returns those that it wrote.
func (c *command) write(changes []*apply.Change, refused map[string]bool) []*apply.Change {
	// An interrupt waits for the file in hand, so that no temporary one stays behind.
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	written := slices.DeleteFunc(changes, func(change *apply.Change) bool {
		if len(interrupt) > 0 {
			return true
		}
		err := change.Write()
		if err != nil {
			file := change.Fixes[0].File
			refused[file] = true
			tell := c.fail
			if errors.Is(err, apply.ErrReadOnly) {
				tell = c.say // its owner wants it left alone, so its findings are left like any others
			}
			tell("listlint: %s is not fixed: %v", c.rel(file), err)
		}
		return err != nil
	})
	signal.Stop(interrupt)
	if len(interrupt) > 0 {
		c.say("listlint: interrupted after fixing %s", render.Count(len(written), "file"))
		os.Exit(exitInterrupted)
	}
	return written
}

// undo takes back changes that were written.
func (c *command) undo(changes []*apply.Change) {
	for _, change := range changes {
		if err := change.Undo(); err != nil {
			c.fail("listlint: %s keeps its fixes: %v", c.rel(change.Path), err)
		}
	}
}

func (c *command) sayFixed(fixed map[string]int, left *outcome) {
	total := 0
	for _, file := range slices.Sorted(maps.Keys(fixed)) {
		c.say("%s: fixed %s", c.rel(file), render.Count(fixed[file], "finding"))
		total += fixed[file]
	}
	c.say("listlint: fixed %s in %s; %d left", render.Count(total, "finding"), render.Count(len(fixed), "file"), len(left.items))
}

// diff prints the patch that the fixes make.
func (c *command) diff(out *outcome) error {
	changes, total := c.plan(fixable(out.items), map[string]bool{}), 0
	for _, change := range changes {
		if _, err := io.WriteString(c.stdout, change.Diff(c.dir)); err != nil {
			return err
		}
		total += len(change.Fixes)
	}
	c.say("listlint: the patch fixes %s in %s; %d left", render.Count(total, "finding"), render.Count(len(changes), "file"), len(out.items)-total)
	return nil
}
