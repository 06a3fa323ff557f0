//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A command is one side of a comparison.
type command struct {
	name    string
	dir     string
	args    []string
	goCache string // the folder of Go's build cache
	before  func() // untimed, before each run
}

// A sample is the wall seconds, CPU seconds and peak megabytes of one run.
// CPU includes the child processes; the peak is that of the largest process.
type sample [3]float64

func (b *bench) run(c command) sample {
	if c.before != nil {
		c.before()
	}
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(),
		"GOROOT="+b.goroot, "PATH="+filepath.Join(b.goroot, "bin")+":"+os.Getenv("PATH"), "GOCACHE="+c.goCache,
		"LISTLINT_CACHE="+b.path("linters", "listlint"), "GOLANGCI_LINT_CACHE="+b.path("linters", "peer"))
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	// Status 1 means findings. The peer stops early at a package that it cannot compile.
	if err != nil && cmd.ProcessState.ExitCode() != 1 || strings.Contains(string(out), "(typecheck)") {
		log.Fatalf("%v: %v\n%s", c.args, err, out)
	}
	state := cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return sample{wall.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peak}
}

// compare runs two commands in turn, and prints their medians.
func (b *bench) compare(situation string, first, second command) {
	var firsts, seconds []sample
	for range b.runs {
		firsts = append(firsts, b.run(first))
		seconds = append(seconds, b.run(second))
	}
	x, y := median(firsts), median(seconds)
	fmt.Printf("| %s | %s | %s | %s | %s | %.2f | %.2f | %.2f |\n", situation, first.name, x, second.name, y, y[0]/x[0], y[1]/x[1], y[2]/x[2])
}

func (s sample) String() string { return fmt.Sprintf("%.3f s | %.3f s | %.0f MB", s[0], s[1], s[2]) }

func median(samples []sample) (m sample) {
	for i := range m {
		var values []float64
		for _, s := range samples {
			values = append(values, s[i])
		}
		slices.Sort(values)
		m[i] = (values[len(values)/2] + values[(len(values)-1)/2]) / 2
	}
	return m
}
