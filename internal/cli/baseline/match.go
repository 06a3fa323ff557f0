package baseline

import (
	"cmp"
	"go/scanner"
	"go/token"
	"maps"
	"slices"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/finding"
)

// A Sighting is a finding, as far as it can be recognised in another version of the code.
type Sighting struct {
	Key
	Locals []string // the names in Code that may have been others
	// Related are the places of its evidence, where it may have been reported before.
	Related []Sighting
}

// SightingOf returns the sighting of a finding in the package with the given import path.
func SightingOf(pkg string, f *finding.Finding) Sighting {
	s := Sighting{Key: KeyOf(pkg, f), Locals: f.Locals}
	for _, r := range f.Related {
		if r.Code != "" {
			s.Related = append(s.Related, Sighting{Key: Key{Package: pkg, Function: r.Func, Check: f.Check, Code: r.Code}, Locals: r.Locals})
		}
	}
	return s
}

// Match reports which findings the baseline accepts, and returns the entries
// that none of them uses. Of findings that fit an entry equally, the first gets it.
func (b Baseline) Match(findings []Sighting) (accepted []bool, unused Baseline) {
	var old []Key
	for _, key := range b.keys() {
		old = append(old, slices.Repeat([]Key{key}, min(b[key], len(findings)))...)
	}
	accepted, unused = make([]bool, len(findings)), maps.Clone(b)
	for i, j := range Pair(old, findings) {
		if accepted[i] = j >= 0; accepted[i] {
			if unused[old[j]]--; unused[old[j]] == 0 {
				delete(unused, old[j])
			}
		}
	}
	return accepted, unused
}

// Fresh returns those of the first findings given to Match that it did not accept.
func Fresh[T any](findings []T, accepted []bool) (fresh []T) {
	for i, f := range findings {
		if !accepted[i] {
			fresh = append(fresh, f)
		}
	}
	return fresh
}

// Pair returns for each finding the index of the old one that it is, or -1.
// The two have one package, function and check, and the same code but for the
// names of local variables. The rule plays no part: releases rename and
// reassign rules. An old one that is then left over may instead be at one of a
// finding's related positions.
func Pair(old []Key, now []Sighting) []int {
	type home struct{ pkg, function, check string }
	free := map[home][]int{}
	for j, k := range old {
		at := home{k.Package, k.Function, k.Check}
		free[at] = append(free[at], j)
	}
	homesOf := func(s Sighting) []home {
		return []home{{s.Package, s.Function, s.Check}, {gomod.Loose, s.Function, s.Check}}
	}

	partners := slices.Repeat([]int{-1}, len(now))
	for i, s := range now {
		for _, at := range homesOf(s) {
			if k := slices.IndexFunc(free[at], func(j int) bool { return old[j].Code == s.Code }); k >= 0 {
				partners[i] = free[at][k]
				free[at] = slices.Delete(free[at], k, k+1)
				break
			}
		}
	}

	// Of the rest, those that need the fewest names changed go together.
	type option struct{ renames, i, j int }
	options := func(places func(Sighting) []Sighting) (list []option) {
		for i, finding := range now {
			if partners[i] >= 0 {
				continue
			}
			for _, s := range places(finding) {
				for _, at := range homesOf(s) {
					for _, j := range free[at] {
						if n, ok := s.renames(old[j].Code); ok {
							list = append(list, option{n, i, j})
						}
					}
				}
			}
		}
		slices.SortStableFunc(list, func(a, b option) int { return cmp.Compare(a.renames, b.renames) })
		return list
	}
	taken := map[int]bool{}
	for _, o := range options(func(s Sighting) []Sighting { return []Sighting{s} }) {
		if partners[o.i] < 0 && !taken[o.j] {
			partners[o.i], taken[o.j] = o.j, true
		}
	}

	// Findings share evidence, so one gives way to another if it has a second choice.
	choices, holders := map[int][]int{}, map[int]int{}
	var seat func(i int, tried map[int]bool) bool
	seat = func(i int, tried map[int]bool) bool {
		for _, j := range choices[i] {
			if tried[j] {
				continue
			}
			tried[j] = true
			if holder, held := holders[j]; !held || seat(holder, tried) {
				partners[i], holders[j] = j, i
				return true
			}
		}
		return false
	}
	for _, o := range options(func(s Sighting) []Sighting { return s.Related }) {
		if taken[o.j] {
			continue
		}
		if choices[o.i] = append(choices[o.i], o.j); partners[o.i] < 0 {
			seat(o.i, map[int]bool{})
		}
	}
	return partners
}

// renames counts the places where the finding has a local variable and code has
// another name, and reports whether the two differ in nothing else.
func (s Sighting) renames(code string) (n int, ok bool) {
	was, is := scan(code), scan(s.Code)
	for before := token.ILLEGAL; ; {
		_, oldToken, oldText := was.Scan()
		_, newToken, newText := is.Scan()
		switch {
		case oldToken != newToken:
			return 0, false
		case newToken == token.EOF:
			return n, true
		case oldText == newText:
		case before != token.PERIOD && slices.Contains(s.Locals, newText):
			n++
		default:
			return 0, false
		}
		before = newToken
	}
}

func scan(code string) *scanner.Scanner {
	s := new(scanner.Scanner)
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	return s
}
