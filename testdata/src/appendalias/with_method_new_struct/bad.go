package with_method_new_struct

import "strings"

type Stamper struct {
	ink   string
	seals []string
}

func NewStamper(ink string) *Stamper { return &Stamper{ink: ink} }

// WithSeals returns a stamper that also applies the given seals.
func (s *Stamper) WithSeals(seals []string) *Stamper {
	return &Stamper{
		ink:   s.ink,
		seals: append(s.seals, seals...), // want `the result is kept`
	}
}

func (s *Stamper) Stamp() string { return strings.Join(s.seals, ",") }
