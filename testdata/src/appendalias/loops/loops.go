// Package loops appends to a fixed base again and again.
package loops

import (
	"iter"
	"slices"
	"strings"
)

type Node struct {
	Name string
	Kids []*Node
}

func Paths(n *Node, path []string) (all [][]string) {
	path = append(path, n.Name)
	if len(n.Kids) == 0 {
		return [][]string{path}
	}
	for _, kid := range n.Kids {
		all = append(all, Paths(kid, path)...) // want `writes to path's spare capacity each time`
	}
	return all
}

func Subsets(items []int) (all [][]int) {
	var pick func(from int, chosen []int)
	pick = func(from int, chosen []int) {
		all = append(all, chosen)
		for i := from; i < len(items); i++ {
			pick(i+1, append(chosen, items[i])) // want `writes to chosen's spare capacity each time`
		}
	}
	pick(0, nil)
	return all
}

type Tree struct{ Left, Right *Tree }

func Codes(t *Tree, code []byte, into map[*Tree][]byte) {
	if t.Left == nil {
		into[t] = code
		return
	}
	Codes(t.Left, append(code, '0'), into)
	Codes(t.Right, append(code, '1'), into) // want `overwrites an entry of into`
}

func Search(start *Node) (found [][]string) {
	type item struct {
		node *Node
		path []string
	}
	for queue := []item{{start, nil}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		found = append(found, at.path)
		for _, kid := range at.node.Kids {
			queue = append(queue, item{kid, append(at.path, kid.Name)}) // want `writes to queue\[0\]\.path's spare capacity each time`
		}
	}
	return found
}

func PowerSet(items []int) [][]int {
	sets := [][]int{nil}
	for _, item := range items {
		for _, set := range sets {
			sets = append(sets, append(set, item)) // want `writes to sets\[…\]'s spare capacity each time`
		}
	}
	return sets
}

func Keyed(base []string, names iter.Seq[string]) map[string][]string {
	byName := map[string][]string{}
	for name := range names {
		byName[name] = append(base, name) // want `writes to base's spare capacity each time`
	}
	return byName
}

func Sent(base []int, out chan<- []int) {
	for i := range 10 {
		out <- append(base, i) // want `writes to base's spare capacity each time`
	}
}

func Callback(base []string, each func(func(string))) (all [][]string) {
	each(func(name string) {
		all = append(all, append(base, name)) // want `the result is kept`
	})
	return all
}

func Later(base []string, names []string) (jobs []func() string) {
	for _, name := range names {
		args := append(base, name) // want `writes to base's spare capacity each time`
		jobs = append(jobs, func() string { return strings.Join(args, " ") })
	}
	return jobs
}

func Generic[S ~[]E, E any](base S, tails S) (all []S) {
	for _, tail := range tails {
		all = append(all, append(base, tail)) // want `writes to base's spare capacity each time`
	}
	return all
}

func Best(base []int, tails []int, score func([]int) int) (best []int) {
	top := 0
	for _, tail := range tails {
		try := append(base, tail) // want `overwrites`
		if s := score(try); s > top {
			best, top = try, s
		}
	}
	return best
}

func Backtrack(items []int) (all [][]int) {
	var stack []int
	var pick func(int)
	pick = func(from int) {
		all = append(all, slices.Clone(stack))
		for i := from; i < len(items); i++ {
			stack = append(stack, items[i])
			pick(i + 1)
			stack = stack[:len(stack)-1]
		}
	}
	pick(0)
	return all
}

func Prefixes(items []int) (all [][]int) {
	var prefix []int
	for _, item := range items {
		prefix = append(prefix, item)
		all = append(all, prefix)
	}
	return all
}

func Levels(root *Node) (count int) {
	level, next := []*Node{root}, []*Node(nil)
	for len(level) > 0 {
		for _, n := range level {
			next = append(next, n.Kids...)
			count++
		}
		level, next = next, level[:0]
	}
	return count
}

func Optional(args []string, flags []bool) []string {
	for _, on := range flags {
		if on {
			args = append(args, "-x")
		}
		if !on {
			args = append(args, "-y")
		}
		args = append(args, "--")
	}
	return args
}

func walk(n *Node, path []string, visit func([]string)) {
	visit(path)
	for _, kid := range n.Kids {
		walk(kid, append(path, kid.Name), visit) // want `writes to path's spare capacity each time`
	}
}

func Collect(root *Node) (all [][]string) {
	walk(root, nil, func(path []string) { all = append(all, path) })
	return all
}

func stroll(n *Node, path []string, visit func([]string)) {
	visit(path)
	for _, kid := range n.Kids {
		stroll(kid, append(path, kid.Name), visit)
	}
}

func Print(root *Node) (all []string) {
	stroll(root, nil, func(path []string) { all = append(all, strings.Join(path, "/")) })
	return all
}

// The two appends add the same until a third turn.
func ByName(names []string, lists [][]string) (all []string, byName map[string][]string) {
	byName = map[string][]string{}
	for i, list := range lists {
		all = append(list, all...)
		byName[names[i]] = append(list, byName[names[i]]...) // want `overwrites all`
	}
	return all, byName
}
