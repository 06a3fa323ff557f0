package explain_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"github.com/listlint/listlint/internal/cli/explain"
	"github.com/listlint/listlint/internal/finding"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const source = `package p

func route() ([]int, []int) {
	base := make([]int, 3, 8)
	a := append(base, 1)
	b := append(base, 2)
	return a, b
}
`

// spanOf returns the span of the first occurrence of part in a file's text.
func spanOf(file, text, part string) finding.Span {
	before, _, _ := strings.Cut(text, part)
	line, column := 1+strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")
	return finding.Span{File: file, Line: line, Column: column, EndLine: line, EndColumn: column + len(part)}
}

// twin saves text, a variant of source, and returns its finding.
func twin(t *testing.T, text string) *finding.Finding {
	file := filepath.Join(t.TempDir(), "route.go")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return &finding.Finding{
		Span: spanOf(file, text, "append(base, 2)"), Check: "appendalias", Severity: finding.Error,
		Summary: "append(base, 2) overwrites a[3]: a and b share base's spare capacity",
		Advice:  "append to slices.Clip(base)",
		Related: []finding.Related{
			{Span: spanOf(file, text, "make([]int, 3, 8)"), Message: "base has length 3 and capacity 8"},
			{Span: spanOf(file, text, "a, b"), Message: "a is read here, after the overwrite"},
		},
		Cost: finding.Cost{Work: finding.Overwrite, Elem: ints, Len: finding.Exactly(4), Count: finding.Exactly(1)},
		Picture: finding.Picture{Cells: 8, From: 3, To: 4, Views: []finding.PictureView{
			{Name: "base", Len: 3, Cap: 8}, {Name: "a", Len: 4, Cap: 8}, {Name: "b", Len: 4, Cap: 8},
		}},
		Room: finding.Room{Base: "base", Cap: 8},
		Fix:  &finding.Fix{Message: "clip base"},
	}
}

var ints = finding.Element{Type: "int", Size: 8, Word: 8}

func write(t *testing.T, f *finding.Finding, opts explain.Options) string {
	t.Helper()
	opts.Path = filepath.Base
	var b strings.Builder
	if err := explain.Write(&b, f, opts); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(escapes.ReplaceAllString(b.String(), "")) {
		if runewidth.StringWidth(strings.TrimSuffix(line, "\n")) > 100 {
			t.Errorf("wider than 100 columns: %s", line)
		}
	}
	return b.String()
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;]+m")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got {
		t.Errorf("%s differs (%v); got:\n%s", path, err, got)
	}
}

func TestWholePage(t *testing.T) { golden(t, "twin", write(t, twin(t, source), explain.Options{})) }

func costs() map[string]finding.Cost {
	n := finding.Assumed("len(items)")
	return map[string]finding.Cost{
		"overwrite": {Work: finding.Overwrite, Elem: ints, Len: n, Count: finding.Exactly(1)},
		"zeros":     {Work: finding.StrayZeros, Elem: ints, Len: n, Count: n},
		"grow":      {Work: finding.Grow, Elem: ints, Count: n, Stack: finding.ReturnedBuffer},
		"pin": {Work: finding.Pin, Elem: finding.Element{Type: "byte", Size: 1},
			Len: finding.Size{Text: "the file", Unbounded: true}, Count: finding.Exactly(64)},
		"stale": {Work: finding.StaleSlots, Elem: finding.Element{Type: "*Job", Size: 8, Pointers: true, Pointee: 200}, Len: n, Count: n},
		"slack": {Work: finding.Slack, Elem: finding.Element{Type: "byte", Size: 1}, Len: finding.Size{Unbounded: true}, Count: n},

		"prepend":      {Work: finding.Prepend, Elem: ints, Count: n, Copies: true},
		"insert":       {Work: finding.Insert, Elem: ints, Count: n},
		"delete":       {Work: finding.Delete, Elem: finding.Element{Type: "Order", Size: 200}, Len: n, Count: n},
		"delete-front": {Work: finding.DeleteFront, Elem: ints, Len: finding.Exactly(4096), Count: n},
		"rebuild":      {Work: finding.Rebuild, Elem: ints, Count: n},
		"regrow":       {Work: finding.Regrow, Elem: ints, Count: finding.Exactly(5000), Step: 16},
		"resort":       {Work: finding.Resort, Elem: finding.Element{Type: "T", Size: 8, Assumed: true}, Count: n},
	}
}

func TestEveryWork(t *testing.T) {
	seen := map[finding.Work]bool{}
	for name, cost := range costs() {
		seen[cost.Work] = true
		f := &finding.Finding{Span: finding.Span{File: "gone.go", Line: 1}, Check: "check", Summary: "summary", Cost: cost}
		golden(t, name, write(t, f, explain.Options{}))
		for _, n := range []int64{1, 10, 1e9, 1<<63 - 1} {
			write(t, f, explain.Options{AssumeLen: n})
		}
	}
	if len(seen) != int(finding.Resort) {
		t.Errorf("%d of %d kinds of work are explained", len(seen), finding.Resort)
	}
}

func TestColourOnlyAddsEscapes(t *testing.T) {
	f := twin(t, source)
	plain, coloured := write(t, f, explain.Options{}), write(t, f, explain.Options{Colour: true})
	if strings.Contains(plain, "\x1b") || coloured == plain || escapes.ReplaceAllString(coloured, "") != plain {
		t.Errorf("plain:\n%s\ncoloured:\n%s", plain, coloured)
	}
}

func TestFilesAsSaved(t *testing.T) {
	want := write(t, twin(t, source), explain.Options{})
	if got := write(t, twin(t, "\ufeff"+strings.ReplaceAll(source, "\n", "\r\n")), explain.Options{}); got != want {
		t.Errorf("with CRLF and a byte-order mark:\n%s", got)
	}
}

func TestCaretsLieUnderTheCode(t *testing.T) {
	for _, comment := range []string{"日本語", "\x1b[2J", "\xff", strings.Repeat("long ", 40), strings.Repeat("語", 41)} {
		f := twin(t, strings.Replace(source, "b := ", fmt.Sprintf("b := /* %s */ ", comment), 1))
		page := write(t, f, explain.Options{})
		_, code, _ := strings.Cut(page, "      6 |")
		code, rest, _ := strings.Cut(code, "append(base, 2)\n")
		if carets := strings.Index(rest, "^"); carets != len("      6 |")+runewidth.StringWidth(code) || strings.Contains(page, "\x1b") {
			t.Errorf("after the comment %q:\n%s", comment, page)
		}
	}
}

func TestLargePicture(t *testing.T) {
	f := twin(t, source)
	f.Room = finding.Room{}
	f.Picture = finding.Picture{Cells: 65536, From: 100, To: 65536, Views: []finding.PictureView{
		{Name: "server.connections[id].buffer", Len: 65536, Cap: 65536}, {Name: "head", Start: 2, Len: 98, Cap: 65534},
	}}
	_, picture, _ := strings.Cut(write(t, f, explain.Options{}), "those cells.\n")
	picture, _, _ = strings.Cut(picture, "What it costs")
	golden(t, "large-picture", picture)
}
