package models

import "github.com/listlint/listlint/internal/sat"

// A Term is a value on the heap of the BEAM, Erlang's machine. Terms share
// their parts, as Go's slices share an array, so a term has two sizes: as
// stored, and flattened by a copy.
//
// The nil Term is an immediate: a small integer, an atom or the empty list,
// which lives in the word that refers to it.
type Term struct {
	header, bytes int64 // words and bytes apart from the parts
	parts         []*Term
}

// Float returns a boxed float: a header word and 8 bytes.
func Float() *Term { return &Term{header: 1, bytes: 8} }

// Tuple returns a tuple: a header word, and a word for each part.
func Tuple(parts ...*Term) *Term { return &Term{header: 1, parts: parts} }

// Cons returns a cell of two words, which shares its tail.
func Cons(head, tail *Term) *Term { return &Term{parts: []*Term{head, tail}} }

// List returns a chain of cells.
func List(elems ...*Term) *Term {
	var list *Term
	for i := len(elems) - 1; i >= 0; i-- {
		list = Cons(elems[i], list)
	}
	return list
}

// Words returns the heap words that the term takes as stored, each shared part
// once, and when flattened, each once per reference. The word that refers to
// the term is not counted. It takes time in proportion to the words stored.
func (t *Term) Words(wordBytes int64) (stored, flat int64) {
	word := Elem{Word: wordBytes}.word()
	flats := map[*Term]int64{nil: 0}
	var visit func(*Term) int64
	visit = func(t *Term) int64 {
		size, seen := flats[t]
		if seen {
			return size
		}
		size = t.header + t.bytes/word + int64(len(t.parts))
		stored += size
		for _, part := range t.parts {
			size = sat.Add(size, visit(part))
		}
		flats[t] = size
		return size
	}
	flat = visit(t)
	return stored, flat
}

// Sharing is the same distinction for views of one Go array.
type Sharing struct {
	Elem    Elem
	Len     int64 // of the array
	ViewLen int64 // of each view; views may overlap
}

// Stored is the bytes that any number of views keep alive between them.
func (s Sharing) Stored() int64 { return s.Elem.bytes(s.Len) }

// Flat is the bytes of so many views, once each is cloned.
func (s Sharing) Flat(views int64) int64 {
	return GoSlice{}.Make(s.Elem, s.ViewLen).Times(views).AllocBytes
}

// BreakEven is the least number of views whose clones take as many bytes as
// the array: from there on, cloning frees nothing.
func (s Sharing) BreakEven() int64 {
	if s.Flat(1) == 0 {
		return sat.Max
	}
	return sat.CeilDiv(s.Stored(), s.Flat(1))
}
