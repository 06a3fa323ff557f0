package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/finding"
)

// parsePlace reads FILE:LINE, or a position as a finding prints it.
func (c *command) parsePlace(arg string) (at finding.Span, ok bool) {
	if !strings.Contains(arg, ":") {
		return at, false
	}
	m := regexp.MustCompile(`^(.+?):(\d{1,9})(?::(\d{1,9}))?:?$`).FindStringSubmatch(arg)
	if m == nil {
		return at, false
	}
	at.File = gomod.Absolute(c.dir, m[1])
	at.Line, _ = strconv.Atoi(m[2])
	at.Column, _ = strconv.Atoi(m[3]) // 0 if there is none
	return at, true
}

// findingsAt returns the findings that fit a place best.
func (c *command) findingsAt(items []render.Item, at finding.Span) ([]render.Item, error) {
	items = slices.DeleteFunc(slices.Clone(items), func(it render.Item) bool { return it.File != at.File })
	for _, fits := range []func(render.Item) bool{
		func(it render.Item) bool { return it.Line == at.Line && it.Column == at.Column },
		func(it render.Item) bool { return it.Line == at.Line },
		func(it render.Item) bool { return it.Line <= at.Line && at.Line <= it.EndLine },
	} {
		if found := slices.DeleteFunc(slices.Clone(items), func(it render.Item) bool { return !fits(it) }); len(found) > 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("no finding at %s:%d%s", c.rel(at.File), at.Line, otherLines(items))
}

func otherLines(items []render.Item) string {
	if len(items) == 0 {
		return ", nor elsewhere in that file"
	}
	lines := make([]string, len(items))
	for i, it := range items {
		lines[i] = strconv.Itoa(it.Line)
	}
	return "; the lines that have one: " + strings.Join(slices.Compact(lines), ", ")
}

// A pick is the findings at the places that the arguments name. It follows them
// by their keys, because a fix moves other findings onto their lines.
type pick struct {
	chosen []render.Item
	copies baseline.Baseline // how many findings had each key, before any fix
}

// keep cuts an outcome down to the picked findings.
func (p *pick) keep(c *command, places []finding.Span, out *outcome) error {
	copies := baseline.Baseline{}
	for _, it := range out.items {
		copies[it.Key]++
	}
	if p.copies == nil {
		for _, at := range places {
			found, err := c.findingsAt(out.items, at)
			if err != nil {
				c.complain(out)
				return err
			}
			p.chosen = append(p.chosen, found...)
		}
		p.copies = copies
	}
	out.notices = nil
	out.items = slices.DeleteFunc(out.items, func(it render.Item) bool {
		return copies[it.Key] != p.copies[it.Key] ||
			!slices.ContainsFunc(p.chosen, func(chosen render.Item) bool { return chosen.Key == it.Key && chosen.Copy == it.Copy })
	})
	return nil
}
