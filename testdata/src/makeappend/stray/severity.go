package stray

func SameCount(names []string) []int {
	lengths := make([]int, len(names)) // want `make fills lengths`
	for _, name := range names {
		lengths = append(lengths, len(name))
	}
	return lengths
}

func Estimated(names []string, n int) []int {
	lengths := make([]int, n) // want `make fills lengths`
	for _, name := range names {
		lengths = append(lengths, len(name))
	}
	return lengths
}

func Parallel(old, names []string) ([]string, []int) {
	lengths := make([]int, len(old)) // want `make fills lengths`
	for _, name := range names {
		old, lengths = append(old, name), append(lengths, len(name))
	}
	return old, lengths
}
