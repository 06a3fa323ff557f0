package fixes

import (
	"slices"
	"strings"
)

type Lease struct{ Ends int }

type Pool struct{ leases []Lease }

func (p *Pool) Expire(now int) {
	for i := len(p.leases) - 1; i >= 0; i-- {
		if p.leases[i].Ends < now {
			p.leases = slices.Delete(p.leases, i, i+1) // want `delete`
		}
	}
}

func Words(text string) []string {
	words := strings.Split(text, " ")
	for i := 0; i < len(words); i++ {
		if words[i] == "" || strings.HasPrefix(words[i], "#") {
			words = append(words[:i], words[i+1:]...) // want `delete`
			i--
		}
	}
	return words
}

func odd(n int) bool { return n%2 == 1 }

func Even(s []int) []int {
	for i := 0; i < len(s); {
		if odd(s[i]) {
			s = slices.Delete(s, i, i+1) // want `delete`
		} else {
			i++
		}
	}
	return s
}

// The caller's view would see cleared slots.
func Shared(s []*Lease) []*Lease {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].Ends == 0 {
			s = append(s[:i], s[i+1:]...) // want `delete`
		}
	}
	return s
}

func Renamed(text string) (all, words []string) {
	all = strings.Split(text, " ")
	words = all
	for i := len(words) - 1; i >= 0; i-- {
		if words[i] == "" {
			words = append(words[:i], words[i+1:]...) // want `delete`
		}
	}
	return all, words
}

func Neighbours(s []int) []int {
	for i := len(s) - 1; i >= 0; i-- {
		if i > 0 && s[i] == s[i-1] {
			s = slices.Delete(s, i, i+1)
		}
	}
	return s
}

func Effects(s []int, claim func(int) bool) []int {
	for i := len(s) - 1; i >= 0; i-- {
		if claim(s[i]) {
			s = slices.Delete(s, i, i+1) // want `delete`
		}
	}
	return s
}

func (p *Pool) crowded(l Lease) bool { return len(p.leases) > l.Ends }

func (p *Pool) Thin() {
	for i := len(p.leases) - 1; i >= 0; i-- {
		if p.crowded(p.leases[i]) {
			p.leases = slices.Delete(p.leases, i, i+1) // want `delete`
		}
	}
}
