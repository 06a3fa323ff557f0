package generic

func Bad[S ~[]E, E any](src S, edit func(E) E) S {
	var dst S
	for _, e := range src {
		dst = append(dst, edit(e)) // want `^dst grows to len\(src\) one`
	}
	return dst
}
