package window_evict

import (
	"slices"
	"strings"
)

type Scrollback struct {
	limit int
	rows  []string
}

func (s *Scrollback) push(row string) {
	if len(s.rows) == s.limit {
		s.rows = append(s.rows[:0], s.rows[1:]...) // want `append shifts all of s\.rows to drop its front, in a loop in Feed`
	}
	s.rows = append(s.rows, row)
}

func (s *Scrollback) Feed(text string) {
	for row := range strings.Lines(text) {
		s.push(row)
	}
}

func (s *Scrollback) Rows() []string {
	return slices.Clone(s.rows)
}
