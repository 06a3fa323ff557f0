package render

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/zeebo/xxh3"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/finding"
)

// awkward returns a report whose paths and messages hold what formats must escape.
func awkward(t *testing.T) *Report {
	const src = "\ufeffpackage p\r\nvar é, 𝒳 = f()\r\n"
	dir := t.TempDir()
	file := filepath.Join(dir, "a b,100%#é.go")
	if err := os.WriteFile(file, []byte(src), 0o666); err != nil {
		t.Fatal(err)
	}
	call := strings.Index(src, "f()")
	at := finding.Span{File: file, Line: 2, Column: 16, EndLine: 2, EndColumn: 19}
	f := &finding.Finding{
		Span: at, Check: "retention", Severity: finding.Warning,
		Summary: "m[\"\x1b\n::error::\"](T{0}) is 50%",
		Related: []finding.Related{{Span: finding.Span{File: filepath.Join(filepath.Dir(dir), "gen.y")}, Message: "made here"}},
		Fix:     &finding.Fix{Message: "call g", File: file, Sum: xxh3.HashString(src), Edits: []finding.Edit{{Start: call, End: call + 1, New: "g"}}},
	}
	key := baseline.KeyOf("p", f)
	return &Report{
		Items:   []Item{{f, key, 0}, {f, key, 1}},
		Notices: []Notice{{at, "idle"}}, Errors: []string{"q.go:1:1: broken"},
		Dir: dir, AssumeLen: 1000,
	}
}

func TestTextStaysOnItsLine(t *testing.T) {
	var out strings.Builder
	if err := awkward(t).Text(&out); err != nil {
		t.Fatal(err)
	}
	if want := `a b,100%#é.go:2:16: warning: m["\x1b\n::error::"](T{0}) is 50% (retention)` + "\n\t"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}

func TestGitHubEscapes(t *testing.T) {
	var out strings.Builder
	if err := awkward(t).GitHub(&out); err != nil {
		t.Fatal(err)
	}
	want := "::error title=listlint::q.go:1:1: broken\n" +
		`::warning file=a b%2C100%25#é.go,line=2,col=16,endColumn=19,title=listlint retention::` +
		`a b,100%25#é.go:2:16: warning: m["\x1b\n::error::"](T{0}) is 50%25 (retention)%0A`
	if !strings.HasPrefix(out.String(), want) || strings.Count(out.String(), "\n") != 4 {
		t.Errorf("got\n%s", &out)
	}
}

func TestJSONKeepsText(t *testing.T) {
	var out bytes.Buffer
	var got JSONReport
	r := awkward(t)
	if err := r.JSON(&out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if f := got.Findings[0]; f.Message != r.Items[0].Summary || f.File != "a b,100%#é.go" || !filepath.IsAbs(f.Related[0].File) {
		t.Errorf("got %+v", f)
	}
}

// validSARIF checks a log against the OASIS schema, which the library embeds.
func validSARIF(t *testing.T, r *Report) *sarif.Run {
	var out bytes.Buffer
	if err := r.SARIF(&out, "v1", []Rule{{"retention", "summary", "manual"}}); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if err := log.Validate(); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	if run := validSARIF(t, &Report{Dir: t.TempDir()}); run.Results == nil || !*run.Invocations[0].ExecutionSuccessful {
		t.Errorf("a clean run gives %+v", run)
	}
	run := validSARIF(t, awkward(t))
	first, place := run.Results[0], run.Results[0].Locations[0].PhysicalLocation
	deleted := first.Fixes[0].ArtifactChanges[0].Replacements[0].DeletedRegion
	if got := *place.ArtifactLocation.URI; got != "a%20b,100%25%23%C3%A9.go" {
		t.Errorf("the URI is %s", got)
	}
	if got := [...]int{*place.Region.StartColumn, *place.Region.EndColumn, *deleted.StartColumn, *deleted.EndColumn}; got != [...]int{13, 16, 13, 14} {
		t.Errorf("the UTF-16 columns are %v", got)
	}
	if got := *first.Message.Text; !strings.HasSuffix(got, `"\](T{{0}}) is 50%`+"\n[made here](0)") {
		t.Errorf("the message is %q", got)
	}
	if first.RelatedLocations[0].ID != 0 || first.Locations[0].ID != 1 || run.Results[2].Locations[0].ID != 0 {
		t.Error("the ids of locations do not count from 0")
	}
	if got, want := first.PartialFingerprints["primaryLocationLineHash"], lineHashes("var é, 𝒳 = f()\n")[0]; got != want {
		t.Errorf("the line's hash is %q, want %q", got, want)
	}
	if got := *first.RelatedLocations[0].PhysicalLocation.ArtifactLocation.URI; !strings.HasPrefix(got, "file:///") {
		t.Errorf("a file elsewhere is %s", got)
	}
	if first.PartialFingerprints["listlint/v1"] == run.Results[1].PartialFingerprints["listlint/v1"] {
		t.Error("two copies share a fingerprint")
	}
	if len(run.Results) != 3 || *run.Invocations[0].ExecutionSuccessful {
		t.Error("the notice or the error is missing")
	}
}

// The wanted values are those that GitHub's upload action gives.
func TestLineHashes(t *testing.T) {
	for text, want := range map[string][]string{
		"":                     {"c129715d7a2bc9a3:1"},
		" a\r\nb\n  \t\tc\r d": {"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"},
	} {
		if got := lineHashes(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	if got := lineHashes(strings.Repeat("same\n", 30)); got[1] != strings.TrimSuffix(got[0], "1")+"2" {
		t.Errorf("equal lines give %q", got[:2])
	}
}

func TestSortAndSummary(t *testing.T) {
	grow := func(severity finding.Severity, count finding.Size) Item {
		return Item{Finding: &finding.Finding{Check: "loopappend", Severity: severity, Cost: finding.Cost{
			Work: finding.Grow, Elem: finding.Element{Size: 8, Word: 8}, Count: count,
		}}}
	}
	want := []Item{
		grow(finding.Warning, finding.Assumed("n")), grow(finding.Info, finding.Measured(128)),
		grow(finding.Info, finding.Exactly(1024)), grow(finding.Info, finding.Exactly(256)), grow(finding.Info, finding.Assumed("n")),
	}
	r := &Report{Items: slices.Clone(want), AssumeLen: 1_000_000}
	slices.Reverse(r.Items)
	if r.SortByCost(); !slices.Equal(r.Items, want) {
		t.Error("the findings are not ranked by severity, evidence and size")
	}
	got := r.Summary([]string{"retention", "loopappend"})
	if !strings.HasPrefix(got, "5 findings: 5 loopappend; 1 warning\nsizes are known for 3 findings;") || !strings.HasSuffix(got, "fixed: 11 KiB in 3 allocations") {
		t.Errorf("got\n%s", got)
	}
}
