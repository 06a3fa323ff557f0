package explain

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/listlint/listlint/models"
)

// overwrittenAt grows a real slice, and returns the lengths up to most at which
// two appends of so many elements land in one array.
func overwrittenAt[T any](added, most int64) (lengths []int64) {
	base := new([]T) // a slice behind a pointer gets no stack buffer
	for n := int64(1); n <= most; n++ {
		*base = append(*base, *new(T))
		a := append(*base, make([]T, added)...)
		b := append(*base, make([]T, added)...)
		if &a[n] == &b[n] {
			lengths = append(lengths, n)
		}
		escape = unsafe.Pointer(unsafe.SliceData(*base))
	}
	return lengths
}

var escape unsafe.Pointer

func lengthsHold[T any](t *testing.T, pointers bool) {
	e := models.Elem{Size: int64(unsafe.Sizeof(*new(T))), Word: int64(unsafe.Sizeof(escape)), Pointers: pointers}
	for _, added := range []int64{1, 2, 5, 40} {
		var said []int64
		for _, s := range roomy(e, 0, added) {
			for n := s.from; n <= s.to; n++ {
				said = append(said, n)
			}
		}
		if got := overwrittenAt[T](added, slices.Max(said)); !slices.Equal(said, got) {
			t.Errorf("%T, adding %d: the lengths are %v, not %v", *new(T), added, got, said)
		}
	}
}

func TestLengthsAreReal(t *testing.T) {
	lengthsHold[byte](t, false)
	lengthsHold[int64](t, false)
	lengthsHold[string](t, true)
	lengthsHold[[3]int32](t, false)
	lengthsHold[[9]*int](t, true)
}
