// Package unfixed has findings that no edit can mend without risk. It has no
// golden file, so any fix fails the test.
package unfixed

import (
	"strconv"
	"sync"

	"cases/loopappend/dep"
)

// A failure in the first turn returns nil, not an empty slice.
func Partial(cells []string) (nums []int, err error) {
	for _, c := range cells {
		var n int
		if n, err = strconv.Atoi(c); err != nil {
			return
		}
		nums = append(nums, n) // want `^nums grows to len\(cells\) one`
	}
	return
}

func Breaks(cells []string) (nums []int) {
	for _, c := range cells {
		n, err := strconv.Atoi(c)
		if err != nil {
			break
		}
		nums = append(nums, n) // want `^nums grows to len\(cells\) one`
	}
	return nums
}

type Sheet struct {
	mu   sync.Mutex
	Nums []int
}

func (s *Sheet) Parse(cells []string) error {
	for _, c := range cells {
		n, err := strconv.Atoi(c)
		if err != nil {
			return err
		}
		s.Nums = append(s.Nums, n) // weak: may have room
	}
	return nil
}

func (s *Sheet) Locked(xs []int) {
	for _, x := range xs {
		s.mu.Lock()
		s.Nums = append(s.Nums, x) // want `^s\.Nums grows by len\(xs\) one`
		s.mu.Unlock()
	}
}

func First(xs []int) (out []int) {
	for _, x := range xs {
		if out == nil {
			x = 0
		}
		out = append(out, x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Capacities(xs []int) (caps int) {
	var out []int
	for _, x := range xs {
		out = append(out, x) // want `^out grows to len\(xs\) one`
		caps += cap(out)
	}
	return caps
}

func Pointers(xs []int, byValue map[int]*int) (out []int) {
	for _, x := range xs {
		out = append(out, x) // want `^out grows to len\(xs\) one`
		byValue[x] = &out[len(out)-1]
	}
	return out
}

func Prefixes(xs []int, seen map[int][]int) (out []int) {
	for _, x := range xs {
		out = append(out, x) // want `^out grows to len\(xs\) one`
		seen[x] = out
	}
	return out
}

// The count may be absurd, and the loop fail at once.
func Attempts(n int, try func(int) (int, error)) ([]int, error) {
	var out []int
	for i := range n {
		v, err := try(i)
		if err != nil {
			return nil, err
		}
		out = append(out, v) // want `^out grows to n one`
	}
	return out, nil
}

type sequence interface {
	Len() int
	At(int) int
}

func Interface(s sequence) (out []int) {
	for i := 0; i < s.Len(); i++ {
		out = append(out, s.At(i)) // want `^out grows to s\.Len\(\) one`
	}
	return out
}

func Unexported(r *dep.Ring) (out []int) {
	for v := range r.All() {
		out = append(out, v) // want `^out grows to len\(r\.slots\) one`
	}
	return out
}

// Counting first would follow a nil pointer that the loop refuses.
func Checked(sheets []*Sheet) ([]int, error) {
	var out []int
	for _, s := range sheets {
		if s == nil {
			return nil, strconv.ErrSyntax
		}
		out = append(out, s.Nums...) // weak: counting first
	}
	return out, nil
}

func Key(byName map[string][]int, name string, xs []int) {
	for _, x := range xs {
		byName[name] = append(byName[name], x) // want `^byName\[name\] grows by len\(xs\) one`
	}
}

func Shadowed(xs []int, len int) (out []int) {
	for _, x := range xs {
		out = append(out, x+len) // want `^out grows to len\(xs\) one`
	}
	return out
}

// Room for the one would be room for the other.
func Forks(xs []int) (a, b []int) {
	var base []int
	for _, x := range xs {
		base = append(base, -x) // want `^base grows to len\(xs\) \+ 1 one`
	}
	return append(base, 1), append(base, 2)
}

// The table, not the count, decides how far the loop gets.
func Records(table string, n int) (out []string) {
	for i := range n {
		out = append(out, table[4*i:4*i+4]) // want `^out grows to n one`
	}
	return out
}

func Recovers(xs []int) (out []int) {
	defer func() { recover() }()
	for _, x := range xs {
		out = append(out, 100/x) // want `^out grows to len\(xs\) one`
	}
	return
}

func Keyed(in map[string][]int) map[string][]int {
	out := map[string][]int{}
	for k, row := range in {
		for _, v := range row {
			out[k] = append(out[k], -v) // want `^out\[k\] grows by len\(row\)`
		}
	}
	return out
}
