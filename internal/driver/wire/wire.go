// Package wire encodes plain data for the cache and for facts. Unlike gob it gives equal
// values equal bytes and has no cost per stream, which matters when each of
// many thousand facts is its own message. It carries no schema: only the
// binary that wrote a message can read it.
package wire

import (
	"encoding/binary"
	"errors"
	"go/token"
	"math"
	"reflect"
)

// ErrCorrupt says that the bytes are not what a Writer wrote.
var ErrCorrupt = errors.New("corrupt data")

// A token.Pos means nothing outside its run, so it is left out and reads as zero.
var posType = reflect.TypeFor[token.Pos]()

// Marshal encodes *v, as Writer.Value does.
func Marshal[T any](v *T) []byte {
	var w Writer
	w.Value(reflect.ValueOf(v).Elem())
	return w.Data
}

// Unmarshal decodes what Marshal returned.
func Unmarshal[T any](data []byte) (*T, error) {
	v, r := new(T), Reader{Data: data}
	r.Value(reflect.ValueOf(v).Elem())
	if r.Err != nil || len(r.Data) > 0 {
		return nil, ErrCorrupt
	}
	return v, nil
}

// A Writer appends to Data.
type Writer struct{ Data []byte }

// Uint writes a number.
func (w *Writer) Uint(n uint64) { w.Data = binary.AppendUvarint(w.Data, n) }

// Len writes a count of items that follow, each at least one byte long.
func (w *Writer) Len(n int) { w.Uint(uint64(n)) }

// Bool writes b and returns it.
func (w *Writer) Bool(b bool) bool {
	if b {
		w.Uint(1)
	} else {
		w.Uint(0)
	}
	return b
}

// Text writes a string.
func (w *Writer) Text(s string) { w.Len(len(s)); w.Data = append(w.Data, s...) }

// Bytes writes a byte slice.
func (w *Writer) Bytes(b []byte) { w.Len(len(b)); w.Data = append(w.Data, b...) }

// Value writes booleans, numbers and strings, and pointers, slices, arrays and
// the exported fields of structs that lead to them. It panics on anything else.
func (w *Writer) Value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		w.Bool(v.Bool())
	case v.CanInt():
		if n := v.Int(); v.Type() != posType {
			w.Uint(uint64(n<<1 ^ n>>63))
		}
	case v.CanUint():
		w.Uint(v.Uint())
	case v.CanFloat():
		w.Uint(math.Float64bits(v.Float()))
	case kind == reflect.String:
		w.Text(v.String())
	case kind == reflect.Pointer:
		if w.Bool(!v.IsNil()) {
			w.Value(v.Elem())
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				w.Value(field)
			}
		}
	case kind == reflect.Slice:
		if !w.Bool(!v.IsNil()) {
			break
		}
		if v.Type().Elem().Kind() == reflect.Uint8 {
			w.Bytes(v.Bytes())
			break
		}
		w.Len(v.Len())
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			w.Value(v.Index(i))
		}
	default:
		panic("wire: cannot encode " + v.Type().String())
	}
}

// A Reader consumes Data. After its first error it reads only zeros.
type Reader struct {
	Data []byte
	Err  error
}

func (r *Reader) fail() { r.Data, r.Err = nil, ErrCorrupt }

// Uint reads a number.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Data)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.Data = r.Data[size:]
	return n
}

// Len reads a count, which the remaining data bound.
func (r *Reader) Len() int {
	n := r.Uint()
	if n > uint64(len(r.Data)) {
		r.fail()
		return 0
	}
	return int(n)
}

// Bool reads a boolean.
func (r *Reader) Bool() bool { return r.Uint() != 0 }

// Text reads a string.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Bytes reads a byte slice, as a view of Data.
func (r *Reader) Bytes() []byte {
	n := r.Len()
	b := r.Data[:n:n]
	r.Data = r.Data[n:]
	return b
}

// Value reads into v, which is settable and zero.
func (r *Reader) Value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(r.Bool())
	case v.CanInt():
		if v.Type() != posType {
			n := r.Uint()
			v.SetInt(int64(n>>1) ^ -int64(n&1))
		}
	case v.CanUint():
		v.SetUint(r.Uint())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(r.Uint()))
	case kind == reflect.String:
		v.SetString(r.Text())
	case kind == reflect.Pointer:
		if r.Bool() {
			v.Set(reflect.New(v.Type().Elem()))
			r.Value(v.Elem())
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				r.Value(field)
			}
		}
	case kind == reflect.Slice:
		if !r.Bool() {
			break
		}
		if v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetBytes(r.Bytes())
			break
		}
		n := r.Len()
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case kind == reflect.Array:
		for i := 0; i < v.Len() && r.Err == nil; i++ {
			r.Value(v.Index(i))
		}
	default:
		r.fail()
	}
}
