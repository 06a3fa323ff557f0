// Package fixes has the loops that get a fix, and their near twins that get none.
package fixes

import "iter"

type Link struct {
	Name string
	Up   *Link
}

func Path(l *Link) []string {
	var path []string
	for ; l != nil; l = l.Up {
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return path
}

func Backwards(names []string) (links []*Link) {
	// The last comes first.
	for _, name := range names {
		links = append([]*Link{{Name: name}}, links...) // want `prepend`
	}
	return links
}

func Counted(names []string) []string {
	out := []string{}
	for i := 0; i < len(names); i++ {
		out = append([]string{names[i]}, out...) // want `prepend`
	}
	return out
}

func Labelled(seq iter.Seq[string], most int) []string {
	out := make([]string, 0, most)
all:
	for name := range seq {
		for _, r := range name {
			if r == 0 {
				break all
			}
		}
		out = append([]string{name}, out...) // want `prepend`
	}
	return out
}

func NotEmpty(l *Link, path []string) []string {
	for ; l != nil; l = l.Up {
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return path
}

func Borrowed(l *Link, scratch []string) []string {
	path := scratch[:0]
	for ; l != nil; l = l.Up {
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return path
}

func Lent(l *Link, keep func([]string)) []string {
	path := make([]string, 0, 8)
	keep(path)
	for ; l != nil; l = l.Up {
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return path
}

func Returned(l *Link) (path []string) {
	for ; l != nil; l = l.Up {
		if l.Name == "" {
			return
		}
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return
}

func Watched(l *Link, log func(func() []string)) []string {
	var path []string
	log(func() []string { return path })
	for ; l != nil; l = l.Up {
		path = append([]string{l.Name}, path...) // want `prepend`
	}
	return path
}

func Jumps(l *Link) []string {
	var path []string
	for ; l != nil; l = l.Up {
		if l.Name == "" {
			goto done
		}
		path = append([]string{l.Name}, path...) // want `prepend`
	}
done:
	return path
}

func Pairs(l *Link) []string {
	var path []string
	for ; l != nil; l = l.Up {
		path = append([]string{"/", l.Name}, path...) // want `prepend`
	}
	return path
}

func Nested(links []*Link) []string {
	var path []string
	for _, l := range links {
		for ; l != nil; l = l.Up {
			path = append([]string{l.Name}, path...) // want `prepend`
		}
	}
	return path
}

func Endless(next func() (string, bool)) int {
	var path []string
	for {
		name, ok := next()
		if !ok {
			return len(path)
		}
		path = append([]string{name}, path...) // want `prepend`
	}
}

func Abandoned(links []*Link) (n int) {
all:
	for _, l := range links {
		var path []string
		for ; l != nil; l = l.Up {
			if l.Name == "" {
				continue all
			}
			path = append([]string{l.Name}, path...) // want `prepend`
		}
		n += len(path[0])
	}
	return n
}

func Measured(l *Link) (n int) {
	var path []string
up:
	for {
		if l == nil {
			break
		}
		if n += len(path); l.Name == "" {
			break up
		}
		path = append([]string{l.Name}, path...) // want `prepend`
		l = l.Up
	}
	return n + len(path[0])
}
