package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/listlint/listlint/internal/cli/explain"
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
	if _, ok := c.parsePlace(strings.Join(places, " ")); !ok || len(places) != 1 {
		return errors.New("explain takes one FILE:LINE, such as ids.go:12")
	}
	o.everything = true
	t, err := c.target(ctx, &o, places)
	if err != nil {
		return err
	}
	out, err := c.analyse(ctx, &o, t)
	if err != nil {
		return err
	}
	c.complain(out)
	chosen, err := c.findingsAt(out.items, t.places[0])
	if err != nil {
		return err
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
