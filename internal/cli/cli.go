// Package cli is the listlint command: it reads the arguments, runs what they
// ask for, and decides the exit status.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/listlint/listlint/internal/cli/modelcmd"
	"github.com/listlint/listlint/internal/cli/render"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitError    = 2
	// exitInterrupted is what a shell reports for Ctrl-C, which otherwise
	// keeps its default action and ends the process at once.
	exitInterrupted = 130
)

// A command is one run of the program.
type command struct {
	stdout, stderr io.Writer
	dir            string // the working directory
	status         int
}

// Main runs the command line in os.Args, and returns the exit status.
func Main() int {
	args := os.Args[1:]
	if isVetCall(args) {
		vetMain()
	}
	c := &command{stdout: os.Stdout, stderr: os.Stderr}
	if err := c.dispatch(context.Background(), args); errors.Is(err, flag.ErrHelp) {
		c.usage()
	} else if err != nil {
		c.fail("listlint: %s", c.rel(err.Error()))
	}
	return c.status
}

func (c *command) dispatch(ctx context.Context, args []string) (err error) {
	if c.dir, err = os.Getwd(); err != nil {
		return err
	}
	if len(args) > 0 {
		switch args[0] {
		case "help":
			return c.help(args[1:])
		case "explain":
			return c.explain(ctx, args[1:])
		case "model":
			return modelcmd.Run(args[1:], c.stdout, c.stderr)
		}
	}
	return c.lint(ctx, args)
}

// say prints a message that is not a finding. It may quote the user's code.
func (c *command) say(format string, args ...any) {
	fmt.Fprintln(c.stderr, render.Remark(fmt.Sprintf(format, args...)))
}

// fail prints an error that lets the run go on, and makes it end with exitError.
func (c *command) fail(format string, args ...any) {
	c.say(format, args...)
	c.status = exitError
}

// rel shortens a path that lies below the working directory.
func (c *command) rel(path string) string { return render.Rel(c.dir, path) }
