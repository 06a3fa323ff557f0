package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/explain"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/render"
)

// explain tells at length the findings on one line, whether or not a plain run shows them.
func (c *command) explain(ctx context.Context, args []string) error {
	var o analysisOptions
	flags := flag.NewFlagSet("explain", flag.ContinueOnError)
	o.register(flags)
	places, err := parseArgs(flags, args)
	if err != nil {
		return err
	}
	at, err := parsePlace(places)
	if err != nil {
		return err
	}
	if _, err := os.Stat(at.File); err != nil {
		return err
	}
	o.Report, o.keepSilenced = check.AllLevel, true
	t, err := c.target(ctx, &o, []string{at.File})
	if err != nil {
		return err
	}
	out, err := c.analyse(ctx, &o, t)
	if err != nil {
		return err
	}
	c.complain(out)

	inFile := slices.DeleteFunc(out.items, func(it render.Item) bool { return it.File != at.File })
	chosen := findingsAt(inFile, at)
	if len(chosen) == 0 {
		return fmt.Errorf("no finding at %s:%d%s", c.rel(at.File), at.Line, otherLines(inFile))
	}
	opts := explain.Options{AssumeLen: int64(o.AssumeLen), Colour: isTerminal(c.stdout) && wantsColour(), Path: c.rel}
	for i, it := range chosen {
		if i > 0 {
			fmt.Fprintln(c.stdout)
		}
		if err := explain.Write(c.stdout, it.Finding, opts); err != nil {
			return err
		}
	}
	return nil
}

func wantsColour() bool { return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" }

// parsePlace reads FILE:LINE, or a position as a finding prints it.
func parsePlace(args []string) (at finding.Span, err error) {
	m := regexp.MustCompile(`^(.+?):(\d{1,9})(?::(\d{1,9}))?:?$`).FindStringSubmatch(strings.Join(args, " "))
	if len(args) != 1 || m == nil {
		return at, errors.New("explain takes one FILE:LINE, such as ids.go:12")
	}
	at.Line, _ = strconv.Atoi(m[2])
	at.Column, _ = strconv.Atoi(m[3]) // 0 if there is none
	at.File, err = filepath.Abs(m[1])
	return at, err
}

// findingsAt returns the findings that fit a place best.
func findingsAt(items []render.Item, at finding.Span) []render.Item {
	for _, fits := range []func(render.Item) bool{
		func(it render.Item) bool { return it.Line == at.Line && it.Column == at.Column },
		func(it render.Item) bool { return it.Line == at.Line },
		func(it render.Item) bool { return it.Line <= at.Line && at.Line <= it.EndLine },
	} {
		if found := slices.DeleteFunc(slices.Clone(items), func(it render.Item) bool { return !fits(it) }); len(found) > 0 {
			return found
		}
	}
	return nil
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
