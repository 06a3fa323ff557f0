// Package evidence has shifts of slices whose length the code shows, or leaves unknown.
package evidence

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

func Lines(r io.Reader) (lines []string) {
	for s := bufio.NewScanner(r); s.Scan(); {
		lines = slices.Insert(lines, 0, s.Text()) // want `to prepend`
	}
	return lines
}

func Entries(dir string) []os.DirEntry {
	entries, _ := os.ReadDir(dir)
	for i := 0; i < len(entries); i++ {
		if entries[i].IsDir() {
			entries = slices.Delete(entries, i, i+1) // want `to delete`
			i--
		}
	}
	return entries
}

type ports struct{ free []int }

var pool ports

func init() {
	for port := range 16000 {
		pool.free = append(pool.free, port)
	}
}

func (p *ports) take() int {
	port := p.free[0]
	p.free = append(p.free[:0], p.free[1:]...) // want `to drop its front`
	return port
}

func Counted() (down []int) {
	for i := range 10_000 {
		down = slices.Insert(down, 0, i) // want `381.4 MiB moved for 10000 elements`
	}
	return down
}

func Unknown(in []int) (sorted []int) {
	for _, v := range in {
		sorted = append(sorted, v)
		sort.Ints(sorted) // want `; sort once`
	}
	return sorted
}

func Searched(in []int) (sorted []int) {
	for _, v := range in {
		if _, found := slices.BinarySearch(sorted, v); !found {
			sorted = append(sorted, v)
			sort.Ints(sorted) // want `; insert in order`
		}
	}
	return sorted
}

type lot struct{ bids []int }

func (l *lot) place(bid int) {
	l.bids = append(l.bids, bid)
	sort.Ints(l.bids) // want `in a loop in Replay`
}

type Auction struct{ lots map[int]*lot }

func (a *Auction) open(id int) *lot {
	l := a.lots[id]
	if l == nil {
		l = &lot{bids: make([]int, 0)}
		a.lots[id] = l
	}
	return l
}

func (a *Auction) take(bid int) { a.open(bid % 3).place(bid) }

func (a *Auction) Replay(bids []int) {
	for _, bid := range bids {
		a.take(bid)
	}
}

func merged(have []int, more ...int) (both []int) {
	both = append(both, have...)
	for _, v := range more {
		both = append(both, v)
	}
	return both
}

func Merge(in []int) (all []int) {
	for _, v := range in {
		all = merged(all, v) // want `copies all of all`
	}
	return all
}

func Sifted(dir string, a, b func(string) bool) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if a(e.Name()) && b(e.Name()) {
			names = slices.Insert(names, 0, e.Name()) // want `to prepend`
		}
	}
	return names
}

func Padded(digits, like []byte) []byte {
	for len(digits) < len(like) {
		digits = append([]byte{'0'}, digits...) // want `1000 B moved per prepend`
	}
	return digits
}

func Doubled(n int) (s []int) {
	for i := range 2 * n {
		s = slices.Insert(s, 0, i) // want `for an assumed 2000 elements`
	}
	return s
}

// What one caller lends a helper says nothing of another's slice.
func behead[T any](s []T) []T { return slices.Delete(s, 0, 1) }

func skipFirst(dir string) []os.DirEntry {
	entries, _ := os.ReadDir(dir)
	return behead(entries)
}

func Drained(s []os.DirEntry) {
	for len(s) > 0 {
		s = behead(s) // want `to drop its front`
	}
}

func Retried(s []int, more func() bool) []int {
again:
	s = slices.Insert(s, 0, 0) // want `to prepend`
	if more() {
		goto again
	}
	return s
}

// The rest are short, or no shifts.

func Parents(dir string) (parents []string) {
	for ; dir != "."; dir = filepath.Dir(dir) {
		parents = slices.Insert(parents, 0, dir)
	}
	return parents
}

func Labels(host string) (reversed []string) {
	for _, label := range strings.Split(host, ".") {
		reversed = slices.Insert(reversed, 0, label)
	}
	return reversed
}

func rank(top []int, v, keep int) []int {
	if len(top) < keep {
		top = slices.Insert(top, sort.SearchInts(top, v), v)
	}
	return top
}

func Podium(in []int) (top []int) {
	for _, v := range in {
		top = rank(top, v, 3)
	}
	return top
}

type Page struct{ text []byte }

func (p *Page) Seal() {
	if used := len(p.text); cap(p.text) > used+64 {
		tight := make([]byte, used)
		copy(tight, p.text)
		p.text = tight
	}
}

func Motif(row []byte, period int) {
	for x := period; x < len(row); x++ {
		row[x] = row[x-period]
	}
}

func Relay(in <-chan string, out chan<- string) {
	var backlog []string
	for {
		if len(backlog) == 0 {
			backlog = append(backlog, <-in)
		}
		select {
		case s := <-in:
			backlog = append(backlog, s)
		case out <- backlog[0]:
			copy(backlog, backlog[1:]) // want `to drop its front`
			backlog = backlog[:len(backlog)-1]
		}
	}
}

func Newest(dir string, keep int) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if len(names) < keep {
			names = slices.Insert(names, 0, e.Name())
		}
	}
	return names
}

type Recent struct{ ids []int }

func (r *Recent) push(id int) { r.ids = slices.Insert(r.ids, 0, id) }

func (r *Recent) Fill(ids []int, keep int) {
	for _, id := range ids {
		if len(r.ids) < keep {
			r.push(id)
		}
	}
}
