// Package measure lets tests compile and run Go code with the running
// toolchain, and count what it allocates, keeps and moves.
package measure

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// tinyBlock is the block that the allocator shares among small objects without
// pointers, and so the error of a count of bytes.
const tinyBlock = 16

// A Result is what one call allocated.
type Result struct{ Allocs, Bytes int64 }

// Matches reports whether a prediction is right: the allocations exactly, and
// the bytes to within the tiny allocator's block.
func (r Result) Matches(allocs, bytes int64) bool {
	return r.Allocs == allocs && max(r.Bytes-bytes, bytes-r.Bytes) <= tinyBlock
}

// harness takes the least of a few runs, since the runtime allocates too, now and then.
const harness = `package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

var calls = []func(){
%s}

func main() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	var before, after runtime.MemStats
	for _, call := range calls {
		allocs, bytes := ^uint64(0), ^uint64(0)
		for range 3 {
			runtime.ReadMemStats(&before)
			call()
			runtime.ReadMemStats(&after)
			allocs, bytes = min(allocs, after.Mallocs-before.Mallocs), min(bytes, after.TotalAlloc-before.TotalAlloc)
		}
		fmt.Printf("{\"Allocs\": %%d, \"Bytes\": %%d}\n", allocs, bytes)
		if after.HeapAlloc > 64<<20 {
			runtime.GC()
		}
	}
}
`

// Run compiles source, a file of package main that has no main function, for
// goarch, and measures each of the calls, which are statements. It skips the
// test if this machine cannot run another architecture's code.
func Run(t testing.TB, goarch, source string, calls []string) []Result {
	t.Helper()
	return execute[Result](t, goarch, source, harness, "func() { %s }", calls)
}

const printer = `package main

import "fmt"

func main() {
	for _, value := range []int64{
%s} {
		fmt.Println(value)
	}
}
`

// Values compiles source as [Run] does, and evaluates some expressions in turn.
func Values(t testing.TB, source string, expressions []string) []int64 {
	t.Helper()
	return execute[int64](t, runtime.GOARCH, source, printer, "%s", expressions)
}

// execute runs source under a harness that has a row for each call, and prints a JSON value for each.
func execute[T Result | int64](t testing.TB, goarch, source, harness, row string, calls []string) []T {
	t.Helper()
	var table strings.Builder
	for _, call := range calls {
		fmt.Fprintf(&table, "\t"+row+",\n", call)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":     "module measured\n\ngo 1.23\n",
		"code.go":    source,
		"harness.go": fmt.Sprintf(harness, &table),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(dir, "measured.exe")
	build := exec.Command("go", "build", "-trimpath", "-o", program)
	build.Dir = dir
	build.Env = append(os.Environ(), "GOARCH="+goarch, "GOFLAGS=", "GOWORK=off", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the code to measure: %v\n%s", err, out)
	}

	run := exec.Command(program)
	run.Stderr = t.Output()
	out, err := run.Output()
	if errors.Is(err, syscall.ENOEXEC) && goarch != runtime.GOARCH {
		t.Skipf("this machine cannot run %s code", goarch)
	}
	if err != nil {
		t.Fatalf("running the code to measure: %v", err)
	}
	results := make([]T, len(calls))
	lines := json.NewDecoder(bytes.NewReader(out))
	for i := range results {
		if err := lines.Decode(&results[i]); err != nil {
			t.Fatalf("reading the measure of %s: %v", calls[i], err)
		}
	}
	return results
}
