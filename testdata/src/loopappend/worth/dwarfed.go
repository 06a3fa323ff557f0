package worth

import (
	"context"
	"os"
	"strings"
)

func Busy(xs []int, f func(int) int) (out []int) {
	for _, x := range xs {
		out = append(out, f(f(f(f(f(f(f(x)))))))) // weak: dwarfs
	}
	return
}

func half(x int) int { return x / 2 }

func Pure(xs []int) (out []int) {
	for _, x := range xs[1:] {
		out = append(out, half(half(half(half(half(half(half(x)))))))) // want `grows`
	}
	return append(out, xs...)
}

// Only I/O that can fail counts, and only if every turn waits for it.
func Rarely(names []string) (out []string) {
	for i := 1; i < len(names); i++ {
		if names[i] == "" {
			os.Remove("lock")
		}
		out = append(out, os.Getenv(names[i])) // want `grows`
	}
	return
}

func remove(name string) error { return os.Remove(name) }

func Removed(names []string) (errs []error) {
	for _, name := range names {
		errs = append(errs, remove(name)) // weak: I/O
	}
	return
}

func check(name string) error {
	if parent, _, ok := strings.Cut(name, "/"); ok {
		return check(parent)
	}
	return nil
}

// None of this I/O is sure to precede the loop on each run of it.
func Apart(f *os.File, rows [][]string, emit func([]error)) {
	f.Sync()
	for _, row := range rows {
		if len(row) == 0 {
			f.Sync()
		}
		go f.Sync()
		var errs []error
		for i := 1; i < len(row); i++ {
			errs = append(errs, check(row[i])) // want `grows`
		}
		emit(errs)
	}
}

func Framed(frames [][]byte) (out []byte) {
	for _, frame := range frames {
		out = append(out, '<') // weak: counting first
		out = append(out, frame...)
		out = append(out, '>')
	}
	return
}

func Joined(frames [][]byte) (out []byte) {
	for _, frame := range frames {
		out = append(out, frame...) // want `the sum of len\(frame\) one`
	}
	return
}

func Ordered(order []int, rows [][]int) (out []int) {
	for _, i := range order {
		out = append(out, rows[i]...) // want `the sum of len\(rows\[i\]\) one`
	}
	return
}

func Found(byKey map[string][][]int) (out []int) {
	for _, row := range byKey["rows"] {
		out = append(out, row...) // want `the sum of len\(row\) one`
	}
	return
}

func Bracketed(rows [][]int) (out []int) {
	for _, row := range rows {
		out = append(out, -1) // want `the sum of`
		out = append(out, row...)
		out = append(out, -2)
	}
	return
}

type (
	Server       struct{}
	ListRequest  struct{ Dir string }
	ListResponse struct{ Names []string }
)

// What runs for each request is worth sizing even after I/O.
func (Server) List(ctx context.Context, req *ListRequest) (*ListResponse, error) {
	entries, err := os.ReadDir(req.Dir)
	res := new(ListResponse)
	for _, e := range entries {
		res.Names = append(res.Names, e.Name()) // want `grows`
	}
	return res, err
}

func (*ListRequest) ProtoMessage()  {}
func (*ListResponse) ProtoMessage() {}
