// Package summarised has what a summary of another package's function leaves open.
package summarised

import "cases/appendalias/summarised/lib"

func Keys(rows [][]uint64) (keys [][]byte) {
	buf := make([]byte, 0, 1024)
	for _, row := range rows {
		start := len(buf)
		buf = lib.Varints(buf, row)
		buf = append(buf, 0)
		keys = append(keys, buf[start:])
	}
	return keys
}

func TwoLists(f *lib.Flags) ([]string, []string) {
	a := append(f.List("ftp"), "x")
	b := append(f.List("sftp"), "y")
	return a, b
}

func OneList(f *lib.Flags) ([]string, []string) {
	a := append(f.List("ftp"), "x")
	b := append(f.List("ftp"), "y") // want `overwrites a`
	return a, b
}

func Replaces(r *lib.Row, fields []string, buf []byte) {
	n := len(r.Labels)
	for _, field := range fields {
		buf = append(buf[:0], field...)
		r.Labels = r.Labels[:n]
		r.Add(nil, buf)
		lib.Send(r.Labels[len(r.Labels)-1:])
	}
	r.Labels = r.Labels[:n]
}

type Verifier struct{ scratch, sum []byte }

func (v *Verifier) verify(data []byte) error {
	sum := append(v.scratch[:0], data...)
	if sum[0] != 1 {
		return lib.ErrBad
	}
	v.sum = sum
	return nil
}

// What is made of an error is not nil.
func (v *Verifier) Both(a, b []byte) []byte {
	v.verify(a)
	first := v.sum
	if lib.Wrap(lib.ErrBad, 2) == nil {
		v.verify(b)
	}
	return first
}

// A callee that only keeps an interface leaves what is in it alone.
func Index(doc *lib.Document, position []int, n int) {
	for i := range n {
		doc.Add(lib.NewNumber(append(position, i))) // want `spare capacity each time`
	}
}

func Restore(sources []lib.Source, source lib.Source) (n int) {
	for range sources {
		for _, row := range source.Query() {
			row.Drop("name")
			for _, l := range row.Labels {
				n += len(l.Value)
			}
		}
	}
	return n
}
