package open

// A copy of an object is a hazard only if its users can both make one and extend it.
type Quiet struct{ parts []string }

func (q *Quiet) add(s string) { q.parts = append(q.parts, s) }

func (q *Quiet) Fork() *Quiet { return &Quiet{parts: q.parts} }

type Child struct{ parts []string }

func Extend(c *Child, s string) { c.parts = append(c.parts, s) }

func (c *Child) Fork() *Child { return &Child{parts: c.parts} }

// Only this append leaves room, and its result goes elsewhere.
type Mirror struct{ hosts []string }

func NewMirror(host string) *Mirror { return &Mirror{[]string{host}} }

func (m *Mirror) All(more string) []string { return append(m.hosts, more) }

// The caller of a function value may put its result back.
type Chain struct{ steps []string }

func (c *Chain) Add(s string) { c.steps = append(c.steps, s) }

func (c *Chain) next(s string) []string { return append(c.steps, s) }

func (c *Chain) Stepper() func(string) []string { return c.next }

// A view that is returned may be good only until the next call.
type Reader struct{ line []byte }

func (r *Reader) Feed(b byte) { r.line = append(r.line, b) }

func (r *Reader) Take() []byte {
	line := r.line
	r.line = r.line[:0]
	return line
}

// The bytes that an encoder extends and returns are not its input.
func Encode(dst []byte, fail bool) ([]byte, error) {
	out := append(dst, 1)
	if fail {
		run([]string{string(out)})
		return nil, errShort
	}
	return out, nil
}

var errShort error
