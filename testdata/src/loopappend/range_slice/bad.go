package range_slice

type Parcel struct {
	Code  string
	Grams int
}

func Bad(parcels []Parcel) []string {
	var codes []string
	for _, p := range parcels {
		codes = append(codes, p.Code) // want `^codes grows to len\(parcels\) one`
	}
	return codes
}
