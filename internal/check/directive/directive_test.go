package directive

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

// Each call of quiet must be silenced for loopappend, and no call of loud.
var sources = map[string]string{
	"lint:ignore": `package p
func f() {
	//lint:ignore loopappend a reason
	quiet()
	loud()
	quiet() //lint:ignore retention,LoopAppend a reason
	loud()
	//lint:ignore loop*  two spaces
	// and more words
	quiet(1,
		quiet())
	//lint:ignore listlint every check
	for quiet() {
		loud()
	}
	for quiet() { //lint:ignore loopappend a reason
	}
	//lint:ignore retention another check
	loud()
	//lint:ignore loopappend
	loud()
	//lint:ignore loopappend` + " " + `
	loud()
	// lint:ignore loopappend not a directive
	loud()
	_ = "//lint:ignore loopappend in a string" + loud()
}`,
	"lint:ignore after a brace": `package p
func f() {
	if quiet() { //lint:ignore loopappend a reason
		loud()
	}
}`,
	"lint:file-ignore": `package p
func f() { quiet() }
//lint:file-ignore loopappend a reason
func g() { quiet() }`,
	"nolint": `package p
func f() {
	quiet() //nolint:listlint
	loud()
	quiet() //nolint:errcheck, listlint // a reason
	quiet() //nolint
	quiet() //nolint:all
	loud() //nolint:errcheck // listlint
	loud() //nolintlint
	//nolint:listlint
	for {
		quiet()
	}
	//nolint:listlint

	loud()
}

// g has a manual.
//
//nolint:listlint
func g() {
	quiet()
}

func h() { loud() }`,
	"nolint on the package": `//nolint:listlint
package p
func f() { quiet() }`,
	"line directives": `package p
func f() {
//line a.y:7
	quiet() //nolint:listlint
//line a.y:7
	loud()
}`,
}

func TestSilences(t *testing.T) {
	for name, src := range sources {
		for _, newline := range []string{"\n", "\r\n"} {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, "p.go", strings.ReplaceAll(src, "\n", newline), parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			directives := Parse(fset, file)
			for i, line := range strings.Split(src, "\n") {
				silenced := slices.ContainsFunc(directives, func(d Directive) bool { return d.Silences("loopappend", i+1) })
				if silenced && strings.Contains(line, "loud(") || !silenced && strings.Contains(line, "quiet(") {
					t.Errorf("%s, %q, line %d: silenced is %v: %s", name, newline, i+1, silenced, line)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, src := range sources {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return
		}
		for _, d := range Parse(fset, file) {
			own := fset.PositionFor(d.Comment.Pos(), false).Line
			if own < d.from || own > d.to {
				t.Errorf("%q on line %d covers lines %d to %d", d.Comment.Text, own, d.from, d.to)
			}
			if d.Silences("loopappend", own) && d.NoReason {
				t.Errorf("%q silences with no reason", d.Comment.Text)
			}
		}
	})
}
