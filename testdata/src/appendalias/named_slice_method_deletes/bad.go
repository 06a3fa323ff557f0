package named_slice_method_deletes

// A Hand is used as a value: each method returns another hand.
type Hand[C comparable] []C

func (h Hand[C]) Without(card C) Hand[C] {
	var rest Hand[C]
	for _, c := range h {
		if c != card {
			rest = append(rest, c)
		}
	}
	return rest
}

func (h Hand[C]) WithoutNth(n int) Hand[C] {
	return append(h[:n], h[n+1:]...) // want `returns a new slice`
}
