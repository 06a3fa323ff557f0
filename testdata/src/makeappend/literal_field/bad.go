package literal_field

type Bill struct {
	Total int
	Cents []int
}

func NewBill(prices []int) *Bill {
	b := &Bill{
		Cents: make([]int, len(prices)), // want `with zeros`
	}
	for _, p := range prices {
		b.Total += p
		b.Cents = append(b.Cents, p*100)
	}
	return b
}
