package bubble_insert

type TagIndex struct{ photos map[string][]int }

func (x *TagIndex) tag(name string, photo int) {
	ids := append(x.photos[name], photo)
	x.photos[name] = ids
	for i := len(ids) - 1; i > 0 && ids[i] < ids[i-1]; i-- {
		ids[i], ids[i-1] = ids[i-1], ids[i] // want `this loop shifts the tail of x\.photos\[name\] to insert, in a loop in Replay`
	}
}

func Replay(photos []int, tags []string) *TagIndex {
	x := &TagIndex{photos: map[string][]int{}}
	for _, p := range photos {
		for _, name := range tags {
			x.tag(name, p)
		}
	}
	return x
}
