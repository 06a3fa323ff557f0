package scale

import "testing"

func TestArithmetic(t *testing.T) {
	exactly := func(n int64) Scale { return Scale{Exactly, n} }
	unknown, some, all := Scale{}, Scale{Kind: Few}, Scale{Kind: Population}
	for name, c := range map[string]struct{ got, want Scale }{
		"constants add":                {exactly(3).Plus(exactly(4)), exactly(7)},
		"constants multiply":           {exactly(3).Times(Scale{AtMost, 4}), Scale{AtMost, 12}},
		"either constant":              {exactly(3).Or(exactly(4)), Scale{AtMost, 4}},
		"few stay few":                 {some.Plus(exactly(2)), some},
		"a constant outweighs few":     {some.Plus(exactly(100)), Scale{AtMost, 116}},
		"unknown is not short":         {exactly(3).Plus(unknown), unknown},
		"a large constant is a floor":  {exactly(5000).Plus(unknown), Scale{AtLeast, 5000}},
		"a bound is no floor":          {Scale{AtMost, 5000}.Plus(unknown), unknown},
		"a population stays one":       {all.Or(unknown), all},
		"none, however often, is none": {exactly(0).Times(all), exactly(0)},
		"a part of a population":       {all.Part(), unknown},
		"a part of a constant":         {exactly(9).Part(), Scale{AtMost, 9}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if !some.Within(16) || unknown.Within(1<<40) || unknown.Reaches(1) || !all.Reaches(1<<40) {
		t.Error("few is short, a population long, and unknown neither")
	}
}
