// Package edits deletes, inserts and filters in place.
package edits

import (
	"fmt"
	"slices"
	"sync"
)

func Compacted(all []int) {
	unique := slices.Compact(all) // want `rearranges all in place`
	fmt.Println(unique, all)
}

func Replaced(all []int) int {
	before := len(all)
	all = slices.Compact(all)
	return before - len(all) + all[0]
}

func Filtered(all []int) (even, every []int) {
	even = all[:0]
	for _, n := range all {
		if n%2 == 0 {
			even = append(even, n) // want `rearranges all in place`
		}
	}
	return even, all
}

func Doubled(all []int) []int {
	out := all[:0]
	for _, n := range all {
		out = append(out, n, n) // want `shifts all while a loop reads it`
	}
	return out
}

func Shifted(all []int) []int {
	for i, n := range all {
		if n < 0 {
			copy(all[i:], all[i+1:]) // want `shifts all\[i:\] while a loop reads it`
			all = all[:len(all)-1]
		}
	}
	return all
}

func Swapped(all []int) []int {
	for i, n := range all {
		if n < 0 {
			all[i] = all[len(all)-1]
			all = all[:len(all)-1] // missed: the delete is a swap and a cut
		}
	}
	return all
}

func Indexed(all []int) []int {
	for i := 0; i < len(all); i++ {
		if all[i] < 0 {
			all = slices.Delete(all, i, i+1)
			i--
		}
	}
	return all
}

func Cleared(all []*int, i int) []*int {
	copy(all[i:], all[i+1:])
	all[len(all)-1] = nil
	return all[:len(all)-1]
}

type Hub struct {
	mu   sync.Mutex
	subs []func()
}

func (h *Hub) Remove(i int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.subs = append(h.subs[:i], h.subs[i+1:]...)
}

func (h *Hub) Notify() {
	h.mu.Lock()
	subs := h.subs // want `is used after the unlock`
	h.mu.Unlock()
	for _, sub := range subs {
		sub()
	}
}

func (h *Hub) NotifyCopy() {
	h.mu.Lock()
	subs := slices.Clone(h.subs)
	h.mu.Unlock()
	for _, sub := range subs {
		sub()
	}
}

type Shelf struct{ books []string }

func (s *Shelf) Books() []string { return s.books }

func (s *Shelf) Without(i int) []string {
	return append(s.books[:i], s.books[i+1:]...) // want `rearranges the array of s.books`
}

func (s *Shelf) Short() (short []string) {
	short = s.books[:0]
	for _, b := range s.books {
		if len(b) < 9 {
			short = append(short, b) // want `rearranges the array of s.books`
		}
	}
	return short
}

func Hide(s *Shelf, title string) []string {
	return slices.DeleteFunc(s.Books(), func(b string) bool { return b == title }) // want `rearranges the array of s.books`
}

func (s *Shelf) drop(i int) { s.books = slices.Delete(s.books, i, i+1) }

func (s *Shelf) Changes() (before, after []string) {
	before = s.books
	s.drop(0) // want `rearranges`
	return before, s.books
}

func (s *Shelf) DropTwo() []string {
	s.drop(0)
	s.drop(0)
	return s.books
}

type crew struct{ names []string }

type ship struct{ crew *crew }

// Refit moves the names to a new crew, so that the old one no longer has them.
func Refit(names []string, inspect func(func() *ship)) {
	s := &ship{crew: &crew{}}
	get := func() *ship { return s }
	s.crew.names = slices.Clone(names)
	s.crew = &crew{names: s.crew.names}
	s.crew.names = slices.Delete(s.crew.names, 0, 1)
	inspect(get)
}

func tidy(run []int) []int { return slices.Compact(run) }

// Runs writes behind the part that it has yet to read.
func Runs(all []int) []int {
	out, start := all[:0], 0
	for i, n := range all {
		if n == 0 {
			out = append(out, tidy(all[start:i])...)
			start = i
		}
	}
	return append(out, tidy(all[start:])...)
}

func Unshare(crews map[string]crew, gone string) {
	for id, c := range crews {
		for k := 0; k < len(c.names); k++ {
			if c.names[k] == gone {
				c.names = append(c.names[:k], c.names[k+1:]...)
				crews[id] = c
				k--
			}
		}
	}
}

type patch struct {
	at, length int
	text       string
}

func patched(source []byte, patches []patch) []byte {
	for _, p := range patches {
		source = append(source[:p.at], append([]byte(p.text), source[p.at+p.length:]...)...)
	}
	return source
}

func IsPatched(source []byte, patches []patch) bool {
	return string(patched(source, patches)) == string(source) // want `runs past the end of source`
}
