package lib

import "errors"

// Varints may take back what it has added, to add it another way.
func Varints(dst []byte, list []uint64) []byte {
	start := len(dst)
	for _, n := range list {
		if n > 127 {
			return wide(dst[:start], list)
		}
		dst = append(dst, byte(n))
	}
	return dst
}

func wide(dst []byte, list []uint64) []byte {
	for _, n := range list {
		dst = append(dst, byte(n>>8), byte(n))
	}
	return dst
}

type Flags struct{ Lists map[string]*[]string }

func (f *Flags) List(name string) []string { return *f.Lists[name] }

type Label struct{ Name, Value []byte }

type Row struct{ Labels []Label }

func (r *Row) Add(name, value []byte) {
	if len(value) > 0 {
		r.Labels = append(r.Labels, Label{name, value})
	}
}

func (r *Row) Drop(name string) {
	for i, l := range r.Labels {
		if string(l.Name) == name {
			r.Labels = append(r.Labels[:i], r.Labels[i+1:]...) // want `while a loop reads it`
		}
	}
}

func Send(labels []Label) {
	for _, l := range labels {
		println(string(l.Value))
	}
}

var ErrBad = errors.New("bad")

type wrapped struct{ error }

func Wrap(err error, context ...any) error { return wrapped{err} }

type Field interface{ Name() string }

type Number struct{ position []int }

func (*Number) Name() string { return "number" }

func NewNumber(position []int) *Number { return &Number{position} }

type Document struct{ Fields []Field }

func (d *Document) Add(f Field) { d.Fields = append(d.Fields, f) }

// A Source may be the one implementation in sight, whose rows are the same in each answer.
type Source interface{ Query() []Row }

type Fixed struct{ rows []Row }

func (f *Fixed) Query() []Row { return append([]Row(nil), f.rows...) }
