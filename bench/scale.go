//go:build unix

package main

import (
	"fmt"
	"os"
)

// scale times first runs on generated code of one size and of ten times that.
// The code imports nothing else, which would hide the growth.
func (b *bench) scale() {
	for _, kind := range shapes {
		var sides []command
		for _, n := range []int{kind.size, 10 * kind.size} {
			dir := b.path("scale", fmt.Sprint(n))
			kind.write(dir, n)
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
