package value_receiver_nested_buffer

import "strconv"

type line struct{ text []byte }

func (l *line) pair(k string, v int) {
	l.text = append(l.text, k...) // want `shares l\.text's spare capacity`
	l.text = strconv.AppendInt(l.text, int64(v), 10)
}

type Receipt struct {
	shop string
	head line
}

// With returns a receipt with one more header pair.
func (r Receipt) With(k string, v int) *Receipt {
	r.head.pair(k, v)
	return &r
}

func (r *Receipt) String() string { return string(r.head.text) }
