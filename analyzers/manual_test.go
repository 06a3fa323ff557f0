package analyzers_test

import (
	"flag"
	"fmt"
	"go/doc/comment"
	"os"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
)

var update = flag.Bool("update", false, "write docs/checks.md from the checks' manuals")

// TestManual holds that docs/checks.md says what each check's doc.go does.
func TestManual(t *testing.T) {
	var page strings.Builder
	page.WriteString("# The checks\n\n`listlint help CHECK` prints the same text. To change it, edit the check's `doc.go` and run\n`go test ./analyzers -run Manual -update`.\n")
	printer := comment.Printer{HeadingLevel: 3, HeadingID: func(*comment.Heading) string { return "" }}
	for _, check := range analyzers.All() {
		text := strings.ToUpper(check.Doc[:1]) + strings.Replace(check.Doc[1:], "\n\n", ".\n\n", 1)
		fmt.Fprintf(&page, "\n## %s\n\n%s", check.Name, printer.Markdown(new(comment.Parser).Parse(text)))
	}
	const path = "../docs/checks.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(written), "\r\n", "\n") != page.String() {
		t.Error("docs/checks.md is out of date: run this test with -update")
	}
}
