package models

// A View is a working [TwoEnded] list: an immutable window on an array that
// other views share. It shows the test that Go's append lacks. An append may
// write to the array only if the view ends where the written part ends; Go asks
// only whether there is room, and so can overwrite what another slice holds.
//
// The zero View is empty. Views that share an array are not safe for concurrent use.
type View[T any] struct {
	array      *twoArrays[T]
	start, end int
}

// twoArrays holds position i at back[i], and position -1-i at front[i].
type twoArrays[T any] struct{ front, back []T }

// NewView returns a view of a copy of the elements.
func NewView[T any](elems ...T) View[T] {
	return View[T]{array: &twoArrays[T]{back: append([]T(nil), elems...)}, end: len(elems)}
}

// Bounds returns the view's place in its array. Prepends take it below zero.
func (v View[T]) Bounds() (start, end int) { return v.start, v.end }

// Len returns the number of elements.
func (v View[T]) Len() int { return v.end - v.start }

// Shares reports whether two views lie on one array.
func (v View[T]) Shares(w View[T]) bool { return v.array != nil && v.array == w.array }

// Values returns a copy of the elements.
func (v View[T]) Values() []T {
	values := make([]T, 0, v.Len())
	for i := v.start; i < v.end; i++ {
		if i < 0 {
			values = append(values, v.array.front[-1-i])
		} else {
			values = append(values, v.array.back[i])
		}
	}
	return values
}

// Slice returns the elements from i up to j, without copying. It panics unless
// 0 ≤ i ≤ j ≤ Len.
func (v View[T]) Slice(i, j int) View[T] {
	if i < 0 || i > j || j > v.Len() {
		panic("models: slice bounds out of range")
	}
	return View[T]{v.array, v.start + i, v.start + j}
}

// Append returns the view with x at its end. It changes no other view.
func (v View[T]) Append(x T) View[T] {
	if v.array == nil || v.end != len(v.array.back) {
		v = NewView(v.Values()...)
	}
	v.array.back = append(v.array.back, x)
	v.end++
	return v
}

// Prepend returns the view with x in front. It changes no other view.
func (v View[T]) Prepend(x T) View[T] {
	if v.array == nil || v.start != -len(v.array.front) {
		v = NewView(v.Values()...)
	}
	v.array.front = append(v.array.front, x)
	v.start--
	return v
}
