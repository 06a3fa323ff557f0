package measure

import (
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/models"
)

// A Shape is a way to write an append loop, and the case of the stack buffer
// that the compiler of Go 1.26 gives it.
type Shape struct {
	Name  string
	Stack finding.Stack
	// Body is that of func(n int) (result []$T). $loop appends $batch to s,
	// $turns times; $elems, $len and $cap give a start; v is an element;
	// read$F(s) does not keep s, while keep$F(s) stores it in kept$F.s;
	// the function size and the iterator turns are inlined.
	Body string
}

// Shapes bear out each rule for the stack buffer in docs/models.md.
var Shapes = []Shape{
	{"local", finding.LocalBuffer, "var s []$T; $loop; total += len(s); return nil"},
	{"local, ranged over", finding.LocalBuffer, "var s []$T; $loop; for range s { total++ }; return nil"},
	{"local, ranged over twice", finding.LocalBuffer, "var s []$T; $loop; for range s { total++ }; for range s { total++ }; return nil"},
	{"local, lent", finding.LocalBuffer, "var s []$T; $loop; read$F(s); return nil"},
	{"local, empty literal", finding.LocalBuffer, "s := []$T{}; $loop; read$F(s); return nil"},
	{"local, empty make", finding.LocalBuffer, "s := make([]$T, 0); $loop; read$F(s); return nil"},
	{"local, literal", finding.LocalBuffer, "s := []$T{$elems}; $loop; read$F(s); return nil"},
	{"local, make with room", finding.LocalBuffer, "s := make([]$T, 0, $cap); $loop; read$F(s); return nil"},
	{"local, make with a length", finding.LocalBuffer, "s := make([]$T, $len, $cap); $loop; read$F(s); return nil"},
	{"local, field of a small struct", finding.LocalBuffer,
		"var x struct{ s []$T }; for range $turns { x.s = append(x.s, $batch) }; read$F(x.s); return nil"},
	{"local, compared with nil and copied from", finding.LocalBuffer, "var s []$T; $loop; if s != nil { total += copy(result, s) }; return nil"},

	{"returned", finding.ReturnedBuffer, "var s []$T; $loop; return s"},
	{"returned, nil", finding.ReturnedBuffer, "var s []$T = nil; $loop; return s"},
	{"returned, after an early nil", finding.ReturnedBuffer, "var s []$T; if n < 0 { return nil }; $loop; return s"},
	{"returned, read", finding.ReturnedBuffer, "var s []$T; $loop; v = s[len(s)-1]; s[0] = v; return s"},
	{"returned, ranged over", finding.ReturnedBuffer, "var s []$T; $loop; for range s { total++ }; return s"},
	{"named result, bare return", finding.ReturnedBuffer, "for range $turns { result = append(result, $batch) }; return"},
	{"named result, returned by name", finding.ReturnedBuffer, "for range $turns { result = append(result, $batch) }; return result"},
	{"returned, appended to again", finding.ReturnedBuffer, "var s []$T; $loop; if n < 0 { s = append(s, v) }; return s"},
	{"returned, over an inlined iterator", finding.ReturnedBuffer, "var s []$T; for range turns($turns) { s = append(s, $batch) }; return s"},
	{"assigned once", finding.ReturnedBuffer, "var s []$T; $loop; kept$F.s = s; return nil"},
	{"local, assigned once", finding.ReturnedBuffer, "var s []$T; $loop; t := s; total += len(t); return nil"},
	{"local, assigned once, field's address", finding.ReturnedBuffer,
		"type e struct{ f $T }; if v := (e{v}); n > 0 { var s []e; $loop; p := &s[0].f; *p = v.f; t := s; total += len(t) }; return nil"},

	{"returned, empty literal", finding.SteppedBuffer, "s := []$T{}; $loop; return s"},
	{"returned, literal", finding.SteppedBuffer, "s := []$T{$elems}; $loop; return s"},
	{"returned, lent", finding.SteppedBuffer, "var s []$T; $loop; read$F(s); return s"},
	{"returned, cap", finding.SteppedBuffer, "var s []$T; $loop; total += cap(s); return s"},
	{"returned, resliced", finding.SteppedBuffer, "var s []$T; $loop; s = s[:len(s)-1]; return s"},

	{"returned, empty make", finding.NoBuffer, "s := make([]$T, 0); $loop; return s"},
	{"returned, make with room", finding.NoBuffer, "s := make([]$T, 0, $cap); $loop; return s"},
	{"returned, make with a length", finding.NoBuffer, "s := make([]$T, $len, $cap); $loop; return s"},
	{"returned twice", finding.NoBuffer, "var s []$T; $loop; if n < 0 { return s }; return s"},
	{"named result, two bare returns", finding.NoBuffer, "if n < 0 { return }; for range $turns { result = append(result, $batch) }; return"},
	{"returned and assigned", finding.NoBuffer, "var s []$T; $loop; kept$F.s = s; return s"},
	{"assigned in the loop", finding.NoBuffer, "var s []$T; for range $turns { s = append(s, $batch); kept$F.s = s }; return nil"},
	{"returned as a subslice", finding.NoBuffer, "var s []$T; $loop; return s[1:]"},
	{"returned, compared with nil", finding.NoBuffer, "var s []$T; $loop; if s == nil { total++ }; return s"},
	{"returned, copied from", finding.NoBuffer, "var s []$T; $loop; total += copy(result, s); return s"},
	{"returned, element's address", finding.NoBuffer, "var s []$T; $loop; p := &s[0]; *p = v; return s"},
	{"returned in the loop too", finding.NoBuffer, "var s []$T; for range $turns { s = append(s, $batch); if n < 0 { return s } }; return s"},
	{"returned, after an append that did not run", finding.NoBuffer, "var s []$T; if n < 0 { s = append(s, v) }; $loop; return s"},
	{"returned, captured", finding.NoBuffer, "var s []$T; $loop; defer func() { total += len(s) }(); return s"},
	{"returned, lent to an inlined callee", finding.NoBuffer, "var s []$T; $loop; total += size(s); return s"},
	{"returned, converted", finding.NoBuffer, "type list []$T; var s list; $loop; return s"},
	{"kept by a callee", finding.NoBuffer, "var s []$T; $loop; keep$F(s); return nil"},
	{"kept in a composite literal", finding.NoBuffer, "var s []$T; $loop; kept$F = struct{ s []$T }{s}; return nil"},
	{"field of a heap object", finding.NoBuffer,
		"kept$F.s = nil; for range $turns { kept$F.s = append(kept$F.s, $batch) }; return nil"},
	{"local, field of a large struct", finding.NoBuffer,
		"var x struct{ s, t []$T }; for range $turns { x.s = append(x.s, $batch) }; read$F(x.s); return nil"},
	{"local, address taken", finding.NoBuffer, "var s []$T; $loop; p := &s; read$F(*p); return nil"},
	{"local, spread", finding.NoBuffer,
		"var s []$T; more := []$T{$batch}; for range $turns { s = append(s, more...) }; read$F(s); return nil"},
	{"returned, spread", finding.NoBuffer,
		"var s []$T; more := []$T{$batch}; for range $turns { s = append(s, more...) }; return s"},
}

// In returns the shape as a release compiles it.
func (s Shape) In(release models.Release) Shape {
	switch {
	case !release.Before(models.Go127):
		if stack, changed := since127[s.Name]; changed {
			s.Stack = stack
		}
	case release.Before(models.Go126) && s.Stack >= finding.ReturnedBuffer:
		if s.Stack = finding.NoBuffer; strings.HasPrefix(s.Name, "local") {
			s.Stack = finding.LocalBuffer
		}
	}
	return s
}

var since127 = map[string]finding.Stack{
	"local, ranged over":                    finding.ReturnedBuffer,
	"returned, ranged over":                 finding.NoBuffer,
	"local, assigned once, field's address": finding.LocalBuffer,
}
