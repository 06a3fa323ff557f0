package nested_ragged

type Shelf struct{ Weights []int }

func Bad(shelves []Shelf) []float64 {
	var kilos []float64
	for _, s := range shelves {
		for _, w := range s.Weights {
			kilos = append(kilos, float64(w)/1000) // want `^kilos grows to the sum of len\(s\.Weights\) one`
		}
	}
	return kilos
}
