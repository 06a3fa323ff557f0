package worst_case_buffer

const runSlack = 4096

// squeeze drops repeated bytes.
func squeeze(in []byte) []byte {
	out := make([]byte, len(in)+runSlack)
	n := 0
	for i, b := range in {
		if i == 0 || b != in[i-1] {
			out[n] = b
			n++
		}
	}
	return out[:n]
}

type Tape struct{ frames [][]byte }

func (t *Tape) Record(frame []byte) {
	t.frames = append(t.frames, squeeze(frame)) // want `keeps .*, and with it`
}
