package formal

import "github.com/listlint/listlint/internal/sliceflow/scale"

// A portion is how much of an array a view shows.
type Portion uint8

// The portions, the largest first.
const (
	MostOfIt Portion = iota // all of it, but for some trimming
	Tail                    // the rest, from some point on
	Piece                   // one of the parts that it is divided into
	Scrap                   // a chosen part, or a part of a part
	Match                   // what a search has found
)

// A Pin says how a view relates in size to the array that it keeps alive.
type Pin struct {
	Array   scale.Scale
	Portion Portion
	// Len is the length of the view, where the code fixes it.
	Len int64
	// Inner says that the view may start after the array does.
	Inner bool
	// Repeated says that the view is one of a series cut from one array.
	Repeated bool
	// Truncated says that the code cuts the view to a limit, and so expects longer ones.
	Truncated bool
	// Element says that the view is a pointer to one element.
	Element bool
}

// Or returns a Pin that says the worst of both.
func (p Pin) Or(q Pin) Pin {
	// The whole of a large array and a piece of another make no piece of a large one.
	if p.Portion < Piece && q.Portion >= Piece {
		p.Array = q.Array
	} else if q.Portion < Piece && p.Portion >= Piece {
		q.Array = p.Array
	}
	return Pin{
		Array: p.Array.Or(q.Array), Portion: max(p.Portion, q.Portion), Len: max(p.Len, q.Len),
		Inner: p.Inner || q.Inner, Repeated: p.Repeated || q.Repeated, Truncated: p.Truncated || q.Truncated,
		Element: p.Element || q.Element,
	}
}

// LeastArray is the length below which an array is not worth telling of.
const LeastArray = 1 << 10

// IsNotable reports whether a caller needs to know of a string or pointer that is new.
func (p Pin) IsNotable() bool {
	return p.Array.Kind > scale.Unknown || p.Truncated || p.Portion >= Piece && p.Array.N >= LeastArray
}
