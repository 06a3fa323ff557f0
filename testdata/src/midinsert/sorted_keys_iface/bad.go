package sorted_keys_iface

import (
	"slices"
)

type Glossary interface {
	Define(term, page int)
	Terms() []int
}

type glossary struct {
	pages map[int]int
	order []int
}

func (g *glossary) Define(term, page int) {
	if _, seen := g.pages[term]; !seen {
		at, _ := slices.BinarySearch(g.order, term)
		g.order = slices.Insert(g.order, at, term) // want `slices\.Insert shifts the tail of g\.order to insert, in a loop in FromMap`
	}
	g.pages[term] = page
}

func (g *glossary) Terms() []int {
	return g.order
}

func NewGlossary() Glossary { return &glossary{pages: map[int]int{}} }

func FromMap(m map[int]int) Glossary {
	g := NewGlossary()
	for term, page := range m {
		g.Define(term, page)
	}
	return g
}
