// Package pieces appends to part of an array.
package pieces

import "fmt"

func Insert(s []int, i, v int) []int {
	return append(append(s[:i], v), s[i:]...) // want `overwrites s`
}

func Fixed() {
	all := []int{1, 2, 3, 4}
	head := append(all[:2], 9) // want `overwrites all\[2\]`
	fmt.Println(head, all)
}

func Beyond() {
	all := []int{1, 2, 3, 4}
	head := append(all[:2], 9)
	fmt.Println(head, all[3], all[:2], all[3:])
}

func Full() {
	all := []int{1, 2, 3, 4}
	head := append(all[:3], 8, 9)
	fmt.Println(head, all)
}

func Permute(rest, chosen []int, emit func([]int)) {
	emit(chosen)
	for i := range rest {
		Permute(append(rest[:i], rest[i+1:]...), append(chosen, rest[i]), emit) // want `rest`
	}
}

func chunks(s []int, n int) (all [][]int) {
	for i := 0; i+n <= len(s); i += n {
		all = append(all, s[i:i+n])
	}
	return all
}

func Terminated(s []int, emit func([]int)) {
	for _, chunk := range chunks(s, 4) {
		emit(append(chunk, -1)) // want `overwrites an element of all`
	}
}

func Rows(height, width int) [][]int {
	cells := make([]int, height*width)
	rows := make([][]int, height)
	for y := range rows {
		rows[y] = cells[y*width : (y+1)*width]
	}
	rows[0] = append(rows[0], 1) // want `overwrites rows\[…\]`
	return rows
}

type Page struct{ keys []int }

func (p *Page) Add(key int) { p.keys = append(p.keys, key) }

func (p *Page) Split() *Page {
	half := len(p.keys) / 2
	right := &Page{keys: p.keys[half:]}
	p.keys = p.keys[:half] // want `its holder is cut back and keeps the array`
	return right
}

func (p *Page) Pop() int {
	last := p.keys[len(p.keys)-1]
	p.keys = p.keys[:len(p.keys)-1]
	return last
}

func Grow(s []int, i, n int) []int {
	if len(s)+n > cap(s) {
		bigger := append(s[:i], make([]int, len(s)+n-i)...)
		copy(bigger[i+n:], s[i:])
		return bigger
	}
	return s
}

func Headers(into map[string][]string, agent, id string) {
	values := [...]string{agent, id}
	into["agent"] = values[0:1] // missed: nothing in sight appends to such a map
	into["id"] = values[1:2]
}

func unquote(dst, src []byte) []byte { return append(dst, src...) }

func Fields(line []byte, ends []int, emit func([]byte)) {
	for i := 1; i < len(ends); i++ {
		field := line[ends[i-1]:ends[i]]
		emit(unquote(field[:0], field[1:]))
	}
}
