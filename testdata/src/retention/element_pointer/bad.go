package element_pointer

type Parcel struct {
	ID    int
	Label [512]byte
}

type Manifest struct{ Items []Parcel }

func explode(m *Manifest) []any {
	out := make([]any, len(m.Items))
	for i := range m.Items {
		out[i] = &m.Items[i]
	}
	return out
}

type Depot struct{ byID map[int]any }

func (d *Depot) Sync(fetch func() *Manifest) {
	for _, it := range explode(fetch()) {
		d.byID[it.(*Parcel).ID] = it // want `keeps .*, and with it`
	}
}

func (d *Depot) Shipped(id int) { delete(d.byID, id) }
