//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// scale times first runs on generated code of one size and of ten times that.
// The code imports nothing else, which would hide the growth.
func (b *bench) scale() {
	for _, kind := range []struct {
		what     string
		size     int
		generate func(n int) map[string]string
	}{
		{"packages", 100, manyPackages},
		{"branches in one function", 500, longFunction},
		{"elements in one table", 10_000, longTable},
	} {
		var sides []command
		for _, n := range []int{kind.size, 10 * kind.size} {
			dir := b.path("scale", fmt.Sprint(n))
			files := kind.generate(n)
			files["go.mod"] = "module scale\ngo 1.26\n"
			for name, text := range files {
				path := filepath.Join(dir, name)
				check(os.MkdirAll(filepath.Dir(path), 0o777))
				check(os.WriteFile(path, []byte(text), 0o666))
			}
			sides = append(sides, command{
				name: fmt.Sprint(n), dir: dir, args: []string{b.listlint, "./..."},
				goCache: b.path("scale", "go-build"), before: b.clearLinterCaches,
			})
		}
		settle()
		b.compare(kind.what, sides[0], sides[1])
		check(os.RemoveAll(b.path("scale")))
	}
}

// numbered repeats text n times, with # replaced by the count so far.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return all.String()
}

// manyPackages makes a graph in which every type reaches all that lie below it.
func manyPackages(n int) map[string]string {
	files := map[string]string{"p0/p.go": "package p\ntype T struct{ Items []int }\nfunc Add(s []int) []int { return append(s, 1) }\n"}
	for i := 1; i < n; i++ {
		files[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf(`package p
import (near "scale/p%d"; far "scale/p%d")
type T struct{ Items []int; Near *near.T; Far *far.T }
func Add(s []int) []int { return append(far.Add(s), 1) }
`, i*3/4, i/2) + numbered(20, `
func (t *T) Collect#(in []int) (out []int) {
	for _, v := range in {
		if v > # {
			out = append(out, v)
		}
	}
	t.Items = near.Add(t.Items)
	return out[1:]
}
`)
	}
	return files
}

func longFunction(n int) map[string]string {
	return map[string]string{"p.go": "package p\nfunc F(s, t []int, k int) ([]int, []int) {\n" +
		numbered(n, "if k&# != 0 { s = append(s, #) } else { t = t[1:] }\n") + "return s, t\n}\n"}
}

func longTable(n int) map[string]string {
	return map[string]string{"p.go": "package p\nvar Table = []struct{ Name string; Codes []int }{\n" +
		numbered(n, "{\"name#\", []int{#, 1}},\n") + "}\n"}
}
