package batch_prefix_sent

type Tray struct {
	cups []int
	out  chan []int
}

func (t *Tray) Put(cup int) { t.cups = append(t.cups, cup) }

// Send gives away the front of the array, which the next Put writes over.
func (t *Tray) Send(n int) {
	t.out <- t.cups[:n]
	t.cups = t.cups[:0] // want `is given away`
}
