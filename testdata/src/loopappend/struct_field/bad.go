package struct_field

type Invoice struct {
	Total int   `json:"total"`
	Cents []int `json:"cents"`
}

func Bad(prices []int) *Invoice {
	inv := &Invoice{}
	for _, p := range prices {
		inv.Total += p
		inv.Cents = append(inv.Cents, p*100) // want `^inv\.Cents grows to len\(prices\) one`
	}
	return inv
}
