package len_method

type Series struct{ points []int }

func (s *Series) Len() int     { return len(s.points) }
func (s *Series) At(i int) int { return s.points[i] }

func Bad(s *Series) []float64 {
	var halves []float64
	for i := 0; i < s.Len(); i++ {
		halves = append(halves, float64(s.At(i))/2) // want `^halves grows to s\.Len\(\) one`
	}
	return halves
}
