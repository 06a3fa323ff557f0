package exact_grow

type sized interface {
	Size() int
	AppendTo([]byte) []byte
}

type Encoder struct{ out []byte }

// Encode makes room under a test of its argument, besides that of the room.
func (e *Encoder) Encode(message any) {
	if m, ok := message.(sized); ok {
		if need := len(e.out) + m.Size(); need > cap(e.out) {
			e.out = append(make([]byte, 0, need), e.out...) // want `copies all of e.out to make just enough room`
		}
		e.out = m.AppendTo(e.out)
	}
}
