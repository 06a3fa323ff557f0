//go:build hosts

package hosttest

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/listlint/listlint/analyzers"
)

var listlintGopls = program("integrations/gopls", "GOTOOLCHAIN=go1.27.3")

// The severities of LSP.
const (
	warning     = 2
	information = 3
)

func ours(all []diagnostic) []diagnostic {
	return slices.DeleteFunc(slices.Clone(all), func(d diagnostic) bool { return !slices.Contains(analyzers.Names(), d.Source) })
}

func gopls(t *testing.T, dir string, analyses object) []said {
	return pullAll(t, startEditor(t, listlintGopls(t), dir, object{"pullDiagnostics": true, "analyses": analyses}), dir)
}

// pullAll asks for the findings in every file, and holds that just the info ones are shown as information.
func pullAll(t *testing.T, e *editor, dir string) []said {
	isInfo := map[said]bool{}
	for _, f := range standaloneReport(t, dir).Findings {
		isInfo[said{f.File, f.Line, f.Check, ""}] = f.Severity == "info"
	}
	var all []said
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		for _, d := range ours(e.pull(uriOf(filepath.Join(dir, name)))) {
			s := said{filepath.FromSlash(name), d.Range.Start.Line + 1, d.Source, ""}
			if want := map[bool]int{true: information, false: warning}[isInfo[s]]; d.Severity != want {
				t.Errorf("%v has severity %d, want %d", s, d.Severity, want)
			}
			s.message = d.Message
			all = append(all, s)
		}
		return nil
	})
	return must(all, err)(t)
}

func TestGoplsOnCases(t *testing.T) {
	dir := cases(t)
	agree(t, gopls(t, dir, object{}), standalone(t, dir))
}

func TestGoplsSettings(t *testing.T) {
	dir := sample(t)
	agree(t, gopls(t, dir, object{}), standalone(t, dir))
	agree(t, gopls(t, dir, object{"loopappend": false}), standalone(t, dir, "-loopappend=false"))
}

func TestGoplsSettingsFile(t *testing.T) {
	dir := settingsSample(t)
	e := startEditor(t, listlintGopls(t), dir, object{"pullDiagnostics": true})
	changeSettings(t, dir, func(want []said) {
		agree(t, pullAll(t, e, dir), want)
		// A command of gopls has no server between it and the user.
		files := []string{"cmd/main.go", "ids/ids.go", "ids/outside_test.go"}
		out := string(run(t, dir, listlintGopls(t), append([]string{"check", "-severity=info"}, files...)...))
		for _, file := range files {
			wanted := slices.ContainsFunc(want, func(s said) bool { return filepath.ToSlash(s.file) == file })
			if strings.Contains("\n"+out, "\n"+filepath.Join(dir, file)+":") != wanted {
				t.Errorf("gopls check differs on %s:\n%s", file, out)
			}
		}
	})

	write(t, dir, "listlint.toml", `tags = ["extra"]`)
	write(t, dir, "inner/tagged.go", "//go:build extra\n\npackage inner\n"+twins)
	agree(t, gopls(t, dir, object{}), standalone(t, dir))
}

// TestGoplsPublishesAnew changes the settings, and tells the server nothing.
func TestGoplsPublishesAnew(t *testing.T) {
	dir := sample(t)
	e := startEditor(t, listlintGopls(t), dir, object{})
	file := filepath.Join(dir, "outer", "outer.go")
	e.edit(uriOf(file), string(must(os.ReadFile(file))(t)))
	await := func(n int) { e.await(uriOf(file), func(all []diagnostic) bool { return len(ours(all)) == n }) }
	await(1)
	write(t, dir, "listlint.toml", `disable = ["appendalias"]`)
	await(0)
	write(t, dir, "listlint.toml", `disabel = ["appendalias"]`)
	for m := e.receive(); m.Method != "window/showMessage" || !strings.Contains(string(m.Params), "listlint.toml:1: unknown key"); {
		m = e.receive()
	}
	await(1)
}

func TestGoplsWhileTyping(t *testing.T) {
	dir := sample(t)
	e := startEditor(t, listlintGopls(t), dir, object{})
	file := filepath.Join(dir, "inner", "inner.go")
	uri, text := uriOf(file), string(must(os.ReadFile(file))(t))
	e.edit(uri, text)
	text += twins
	e.edit(uri, text)
	d := ours(e.await(uri, func(all []diagnostic) bool { return len(ours(all)) > 0 }))[0]
	if d.Source != "appendalias" || d.RelatedInformation == nil || d.CodeDescription != nil {
		t.Fatalf("got %+v", d)
	}

	type textEdit struct {
		Range   lspRange
		NewText string
	}
	type codeAction struct {
		Edit struct{ DocumentChanges []struct{ Edits []textEdit } }
	}
	actions := call[[]codeAction](e, "textDocument/codeAction", object{
		"textDocument": object{"uri": uri}, "range": d.Range,
		"context": object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	})
	if len(actions) != 1 {
		t.Fatalf("got %d quick fixes, want 1", len(actions))
	}
	var edits []textEdit
	for _, change := range actions[0].Edit.DocumentChanges {
		edits = append(edits, change.Edits...)
	}
	lines := strings.SplitAfter(text, "\n")
	offset := func(p lspPosition) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(a.Range.Start) - offset(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}

	e.edit(uri, text)
	e.await(uri, func(all []diagnostic) bool { return len(ours(all)) == 0 })
	// The first publication after an edit can precede the analysis; a pull cannot.
	if left := e.pull(uri); len(left) > 0 {
		t.Errorf("the fix leaves %+v in\n%s", left, text)
	}
}

var (
	stockGopls = flag.String("stock", "gopls", "the stock gopls, for BenchmarkEditToDiagnostic")
	editedFile = flag.String("file", "", "the absolute path of a file in a large package, for BenchmarkEditToDiagnostic")
)

// BenchmarkEditToDiagnostic types a self-assignment into each server in turn,
// and waits for the diagnostic that both give for it.
func BenchmarkEditToDiagnostic(b *testing.B) {
	if *editedFile == "" {
		b.Skip("needs -file")
	}
	uri, text := uriOf(*editedFile), string(must(os.ReadFile(*editedFile))(b))
	round := 0
	typeInto := func(e *editor) time.Duration {
		round++
		name := fmt.Sprintf("typed%dx", round)
		start := time.Now()
		e.edit(uri, fmt.Sprintf("%s\nfunc _(%s []int) { %[2]s = %[2]s }\n", text, name))
		e.await(uri, func(all []diagnostic) bool {
			return slices.ContainsFunc(all, func(d diagnostic) bool { return d.Source == "assign" && strings.Contains(d.Message, name) })
		})
		return time.Since(start)
	}
	// By default gopls waits a second before it analyses, which would hide the difference,
	// and indexes the whole module cache in the background.
	settings := object{"diagnosticsDelay": "0s", "importsSource": "off"}
	var editors [2]*editor
	for i, server := range []string{*stockGopls, listlintGopls(b)} {
		editors[i] = startEditor(b, server, filepath.Dir(*editedFile), settings)
		typeInto(editors[i])
	}
	var delays [2][]time.Duration
	for b.Loop() {
		for i, e := range editors {
			delays[i] = append(delays[i], typeInto(e))
		}
	}
	median := func(d []time.Duration) float64 { return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() }
	b.ReportMetric(median(delays[0]), "stock-s")
	b.ReportMetric(median(delays[1]), "listlint-s")
	b.ReportMetric(median(delays[1])/median(delays[0]), "ratio")
}
