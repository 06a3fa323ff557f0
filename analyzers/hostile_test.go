package analyzers_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/cli/apply"
	"github.com/listlint/listlint/internal/finding"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random surroundings")
	mixes = flag.Int("mixes", 150, "number of programs with several surroundings")
)

// A shape is the body of a function that gets a fix. It changes a slice s
// while x runs over the input xs, and has places for surroundings.
type shape struct{ results, body string }

var shapes = map[string]shape{
	"nil":      {"[]item", "$first; var s []item; $before; for _, x := range xs {; $during; s = append(s, mk(x)); }; $after; return s"},
	"empty":    {"[]item", "$first; s := []item{}; $before; for _, x := range xs {; s = append(s, mk(x), mk(-x)); $during; }; $after; return s"},
	"result":   {"(s []item)", "$first; $before; for x := 0;; x < len(xs);; x++ {; $during; s = append(s, mk(x)); }; $after; return"},
	"unseen":   {"[]item", "$first; var s []item; $before; for x := range xs {; $during; s = append(s, mk(x)); }; $after; t.log(len(s)); return nil"},
	"call":     {"[]item", "$first; s := make([]item, 0); $before; for _, x := range t.next(xs) {; $during; s = append(s, mk(x)); }; $after; return s"},
	"constant": {"[]item", "$first; var s []item; $before; for x := range 40 {; $during; s = append(s, mk(x)); }; $after; return s"},
	"arms":     {"[]item", "$first; var s []item; $before; for _, x := range xs {; if x > 2 {; s = append(s, mk(x)); continue; }; $during; s = append(s, mk(0)); }; $after; return s"},
	"prepend":  {"[]item", "$first; var s []item; $before; for _, x := range xs {; $during; s = append([]item{mk(x)}, s...); }; $after; return s"},
	"queue": {"[]*item", "$first; var s []*item; mk := pointer; $before; for {; x, ok := <-t.in; if !ok {; break; }; $during; " +
		"if x%3 > 0 || len(s) == 0 {; s = append(s, mk(x)); } else {; t.log(s[0]); s = s[1:]; }; }; $after; return s"},
	// What follows hides the one thing that the fix is meant to change.
	"twins": {"[]item", "$first; s := make([]item, 1, 8); $before; a := append(s, mk(1)); b := append(s, mk(2)); " +
		"for _, x := range xs {; t.log(x); $during; }; $after; t.logFirst(a); return b"},
	"keys": {"[]item", "$first; m := set(xs); s := make([]item, len(m)); for x := range m {; s = append(s, x); }; t.log(total(s)); return nil"},
	"text": {"[]item", "$first; name, _, _ := strings.Cut(string(file()), \"\\n\"); kept = name; t.log(kept); return nil"},
}

// A surrounding is code for the places of a shape.
type surrounding struct{ first, before, during, after string }

var surroundings = map[string]surrounding{
	"none":            {},
	"lock":            {first: "t.mu.Lock(); defer t.mu.Unlock()"},
	"lock each turn":  {during: "t.inner.Lock(); t.log(x); t.inner.Unlock()"},
	"closure":         {before: "peek := func() { t.log(s == nil, s) }", during: "peek()"},
	"closure reads":   {before: "head := func() {; if len(s) > 0 {; t.log(s[0]); }; }", during: "head()"},
	"closure appends": {before: "add := func() { s = append(s, mk(9)) }", during: "add()"},
	"later closure":   {after: "func() { t.log(s == nil, s) }()"},
	"deferred":        {before: "defer func() { t.log(s == nil, s) }()", during: "t.check(x)"},
	"recovery":        {first: "defer func() { t.log(recover()) }()", during: "t.check(x)"},
	"error":           {during: "if t.fails(x) != nil {; return nil; }"},
	"partial result":  {during: "if t.fails(x) != nil {; return s; }"},
	"break":           {during: "if t.fails(x) != nil {; break; }"},
	"continue":        {during: "if t.fails(x) != nil {; continue; }"},
	"inner break":     {during: "switch {; case t.fails(x) != nil:; break; }"},
	"goto":            {during: "if t.fails(x) != nil {; goto done; }", after: "done:; t.log()"},
	"nil before":      {before: "t.log(s == nil)"},
	"nil during":      {during: "t.log(s == nil)"},
	"nil after":       {after: "t.log(s == nil)"},
	"reset":           {during: "if x == 4 {; s = nil; }"},
	"length":          {during: "t.log(len(s))"},
	"order":           {during: "if len(s) > 0 {; t.log(s[0]); }"},
	"capacity":        {after: "t.log(cap(s))"},
	"reslice":         {after: "t.log(s[:cap(s)])"},
	"address":         {before: "ps := &s", during: "t.log(*ps == nil, *ps)"},
	"element":         {before: "var p any", during: "if len(s) > 0 {; t.once(&p, &s[0]); s[0] = mk(x); }", after: "t.log(p)"},
	"field":           {before: "var q any", during: "if len(s) > 0 {; t.once(&q, &s[0].ids[0]); s[0].ids[0] = x; }", after: "t.log(q)"},
	"array":           {before: "var r any", during: "if len(s) > 0 {; t.once(&r, s[0].ids[:]); s[0].ids[0] = x; }", after: "t.log(r)"},
	"method":          {before: "var u any", during: "if len(s) > 0 {; t.once(&u, s[0].self()); s[0].ids[0] = x; }", after: "t.log(u)"},
	"view":            {before: "var v any", during: "if len(s) > 0 {; t.once(&v, s); s[0] = mk(x); }", after: "t.log(v)"},
	"ranged":          {during: "for _, e := range s {; t.log(e); }"},
	"input changes":   {before: "xs = append(xs[:len(xs):len(xs)], 7)"},
	"input read":      {before: "calls := t.calls", after: "t.log(calls)"},
	"slices hidden":   {first: "slices := 1; t.log(slices)"},
	"strings hidden":  {first: "strings := texts{}; t.log(strings)"},
	"make hidden":     {before: "make := 1", after: "t.log(make)"},
	"names taken":     {first: "items := 1; t.log(items)", during: "t.log(items)", after: "t.log(items)"},
}

// program returns a function with a shape in some surroundings.
func program(name string, sh shape, around []surrounding) string {
	var all surrounding
	for _, s := range around {
		all = surrounding{all.first + s.first + "; ", all.before + s.before + "; ", all.during + s.during + "; ", all.after + s.after + "; "}
	}
	body := strings.NewReplacer("$first", all.first, "$before", all.before, "$during", all.during, "$after", all.after).Replace(sh.body)
	return fmt.Sprintf("\nfunc %s(t *trace, xs []int) %s {\n%s\n}\n", name, sh.results, strings.NewReplacer(";; ", "; ", "; ", "\n").Replace(body))
}

// TestHostileSurroundings puts each shape that gets a fix in each surrounding,
// and in random mixes of them, and holds that the fixes change no program's output.
func TestHostileSurroundings(t *testing.T) {
	t.Parallel()
	shapeNames, aroundNames := slices.Sorted(maps.Keys(shapes)), slices.Sorted(maps.Keys(surroundings))
	var cases [][]string // a shape, then its surroundings
	for _, sh := range shapeNames {
		for _, around := range aroundNames {
			cases = append(cases, []string{sh, around})
		}
	}
	r := rand.New(rand.NewPCG(*seed, 0))
	for range *mixes {
		mix := []string{shapeNames[r.IntN(len(shapeNames))]}
		for _, i := range r.Perm(len(aroundNames))[:2+r.IntN(2)] {
			mix = append(mix, aroundNames[i])
		}
		cases = append(cases, mix)
	}
	var source, calls strings.Builder
	described := map[string]string{}
	for i, c := range cases {
		var around []surrounding
		for _, name := range c[1:] {
			around = append(around, surroundings[name])
		}
		name := fmt.Sprint("F", i)
		described[name] = strings.Join(c, ", ")
		source.WriteString(program(name, shapes[c[0]], around))
		fmt.Fprintf(&calls, "\trun(%q, %s)\n", described[name], name)
	}

	dir := t.TempDir()
	support, err := os.ReadFile("testdata/hostile.go")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"go.mod":     "module hostile\n\ngo 1.26\n",
		"support.go": string(support),
		"main.go":    "package main\n\nimport \"strings\"\n\nfunc main() {\n" + calls.String() + "}\n" + source.String(),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	output := func() []string {
		run := exec.Command("go", "run", "-trimpath", ".")
		run.Dir = dir
		out, err := run.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%.2000s", err, out)
		}
		return strings.Split(string(out), "\n")
	}
	before := output()

	var fixes []*finding.Fix
	fixed := map[string]bool{}
	for _, f := range checktest.Analyse(t, dir, analyzers.All()) {
		if f.Fix != nil && filepath.Base(f.File) == "main.go" {
			fixes, fixed[described[f.Func]] = append(fixes, f.Fix), true
		}
	}
	for _, sh := range shapeNames {
		if !fixed[sh+", none"] {
			t.Fatalf("the shape %q gets no fix", sh)
		}
	}
	if t.Logf("%d of %d programs get a fix", len(fixed), len(cases)); len(fixed) < len(cases)/3 {
		t.Error("too few programs get a fix")
	}
	change, err := apply.Plan(fixes)
	if err == nil {
		err = change.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, after := range output() {
		if after != before[i] {
			t.Errorf("a fix changes the output\nfrom %.300s\n  to %.300s", before[i], after)
		}
	}
}
