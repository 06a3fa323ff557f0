package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const source = `package p

func Twins() (a, b []int) {
	base := make([]int, 1, 8)
	a = append(base, 1)
	b = append(base, 2)
	return a, b
}

func Dead() (int, []int) {
	base := make([]int, 1, 8)
	n := append(base, 1)[1]
	return n, append(base, 2)
}
`

func TestAnswers(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n\ngo 1.26\n", "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[int]string{
		1:  "nothing on this line writes",
		6:  "Twins: lost (sure): base",
		13: "Dead: dropped: no view that loses data is used afterwards",
	} {
		var out strings.Builder
		if err := run(&out, fmt.Sprint(filepath.Join(dir, "p.go"), ":", line)); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("line %d gets %q and the error %v, want %q", line, out.String(), err, want)
		}
	}
	if err := run(new(strings.Builder), "p.go"); err == nil {
		t.Error("a file without a line is no error")
	}
}
