package counts

import (
	"container/list"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cases/loopappend/dep"
)

func Map(ages map[string]int) []string {
	var names []string
	for name := range ages {
		names = append(names, name) // want `^names grows to len\(ages\) one`
	}
	return names
}

func MapValues(ages map[string]int) (all []int) {
	for name, age := range ages {
		ages[name] = age + 1
		all = append(all, age) // want `^all grows to len\(ages\) one`
	}
	return
}

func Array(table *[256]uint16) []int {
	var wide []int
	for _, v := range table {
		wide = append(wide, int(v)) // want `^wide grows to 256 one`
	}
	return wide
}

const samples = 100

func Constant() []int {
	var squares []int
	for i := 1; i <= samples; i++ {
		squares = append(squares, i*i) // want `^squares grows to 100 one`
	}
	return squares
}

type label string

func Runes(text label) []rune {
	var upper []rune
	for _, r := range text {
		upper = append(upper, r-32) // want `^upper grows to utf8\.RuneCountInString\(text\) one`
	}
	return upper
}

func Narrow(n uint8) []int {
	var out []int
	for i := range n {
		out = append(out, int(i)) // want `^out grows to n one`
	}
	return out
}

func Down(xs []int) []int {
	var reversed []int
	for i := len(xs) - 1; i >= 0; i-- {
		reversed = append(reversed, xs[i]) // want `^reversed grows to len\(xs\) one`
	}
	return reversed
}

func Between(lo, hi int) []int {
	var span []int
	for i := lo; i <= hi; i++ {
		span = append(span, i) // want `^span grows to hi-lo\+1 one`
	}
	return span
}

func Differences(xs []int) []int {
	var deltas []int
	for i := 1; i < len(xs); i++ {
		deltas = append(deltas, xs[i]-xs[i-1]) // want `^deltas grows to len\(xs\)-1 one`
	}
	return deltas
}

func DifferencesOfSome(xs []int) []int {
	if len(xs) == 0 {
		return nil
	}
	var deltas []int
	for i := 1; i < len(xs); i++ {
		deltas = append(deltas, xs[i]-xs[i-1]) // want `^deltas grows to len\(xs\)-1 one`
	}
	return deltas
}

func Pairs(xs []int) [][2]int {
	var pairs [][2]int
	for i := 0; i+1 < len(xs); i += 2 {
		pairs = append(pairs, [2]int{xs[i], xs[i+1]}) // want `^pairs grows to len\(xs\)/2 one`
	}
	return pairs
}

func Countdown(from int64) []int64 {
	var ticks []int64
	for t := from; t > 0; t -= 5 {
		ticks = append(ticks, t) // want `^ticks grows to \(from\+4\)/5 one`
	}
	return ticks
}

func Batches(xs []int, size int) [][]int {
	var batches [][]int
	for i := 0; i < len(xs); i += size {
		batches = append(batches, xs[i:min(i+size, len(xs))]) // want `^batches grows to len\(xs\)/size one`
	}
	return batches
}

func Ends(xs []int) []int {
	var sums []int
	for i, j := 0, len(xs)-1; i < j; i, j = i+1, j-1 {
		sums = append(sums, xs[i]+xs[j]) // want `^sums grows to len\(xs\)/2 one`
	}
	return sums
}

func NotEqual(xs []int) []int {
	var out []int
	for i := 0; i != len(xs); i++ {
		out = append(out, xs[i]+1) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Words(data []byte) []uint16 {
	var words []uint16
	for len(data) >= 2 {
		words = append(words, uint16(data[0])<<8|uint16(data[1])) // want `^words grows to len\(data\)/2 one`
		data = data[2:]
	}
	return words
}

func Zip(a, b []int) []int {
	var sums []int
	for i := 0; i < min(len(a), len(b)); i++ {
		sums = append(sums, a[i]+b[i]) // want `^sums grows to min\(len\(a\), len\(b\)\) one`
	}
	return sums
}

func Captured(n int) []func() int {
	var thunks []func() int
	for i := 0; i < n; i++ {
		thunks = append(thunks, func() int { return i }) // want `^thunks grows to n one`
	}
	return thunks
}

func Accessor(r *dep.Ring) []int {
	var out []int
	for i := 0; i < r.Len(); i++ {
		out = append(out, r.At(i)) // want `^out grows to r\.Len\(\) one`
	}
	return out
}

func Counter(l *list.List) []int {
	var out []int
	for i := 0; i < l.Len(); i++ {
		out = append(out, i) // want `^out grows to l\.Len\(\) one`
	}
	return out
}

func Reflected(v reflect.Value) []string {
	var out []string
	for i := 0; i < v.Len(); i++ {
		out = append(out, v.Index(i).String()) // want `^out grows to v\.Len\(\) one`
	}
	return out
}

type grid struct{ width, cursor int }

func (g *grid) next() int {
	g.cursor++
	return g.cursor
}

func (g *grid) Row() []int {
	var row []int
	for i := 0; i < g.width; i++ {
		row = append(row, g.next()) // want `^row grows to g\.width one`
	}
	return row
}

func Backward(xs []string) []string {
	var out []string
	for _, x := range slices.Backward(xs) {
		out = append(out, x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Values(m map[int]string) []string {
	var out []string
	for v := range maps.Values(m) {
		out = append(out, v+"!") // want `^out grows to len\(m\) one`
	}
	return out
}

func Chunks(xs []int) []int {
	var heads []int
	for chunk := range slices.Chunk(xs, 4) {
		heads = append(heads, chunk[0]) // want `^heads grows to \(len\(xs\)\+3\)/4 one`
	}
	return heads
}

func OwnIterator(n int) []int {
	var out []int
	for v := range dep.Upto(n) {
		out = append(out, v) // want `^out grows to n one`
	}
	return out
}

func Forwarded(r *dep.Ring) []int {
	var out []int
	for v := range r.Marked() {
		out = append(out, v) // want `^out grows to len\(r\.Marks\) one`
	}
	return out
}

func Several(xs []int) []int {
	var out []int
	for _, x := range xs {
		out = append(out, x, x) // want `^out grows to 3 × len\(xs\) one`
		out = append(out, 0)
	}
	return out
}

func Switch(xs []int) []string {
	var out []string
	for _, x := range xs {
		switch {
		case x < 0:
			out = append(out, "below") // want `^out grows to len\(xs\) one`
			continue
		case x > 0:
			out = append(out, "above")
		default:
			out = append(out, "zero")
		}
	}
	return out
}

var errEmpty = errors.New("empty")

func Fails(line string) ([]int, error) {
	var nums []int
	for _, field := range strings.Split(line, ",") {
		if field == "" {
			return nil, errEmpty
		}
		n, err := strconv.Atoi(field)
		if err != nil {
			panic(err)
		}
		nums = append(nums, n) // want `^nums grows to len\(strings\.Split\(line, ","\)\) one`
	}
	return nums, nil
}

func Sequence(a []int, b map[int]bool, c []int) []int {
	var out []int
	for _, x := range a {
		out = append(out, -x) // want `^out grows to len\(a\) \+ len\(b\) \+ len\(c\) \+ 1 one`
	}
	out = append(out, 0)
	for k := range b {
		out = append(out, k)
	}
	return append(out, c...)
}

func Branches(a, b []int, first bool) []int {
	var out []int
	if first {
		for _, x := range a {
			out = append(out, -x) // want `^out grows to len\(a\) one`
		}
	} else {
		for _, x := range b {
			out = append(out, -x) // want `^out grows to len\(b\) one`
		}
	}
	return out
}

// The count comes from input, but the data is there to back it.
func Backed(data []byte) []uint16 {
	n := int(data[0])
	if 2*n > len(data)-1 {
		return nil
	}
	var out []uint16
	for i := range n {
		out = append(out, uint16(data[2*i+1])<<8|uint16(data[2*i+2])) // want `^out grows to n one`
	}
	return out
}

func While(xs []int) []int {
	var out []int
	i := 0
	for i < len(xs) {
		out = append(out, xs[i]) // want `^out grows to len\(xs\) one`
		i++
	}
	return out
}

func ToZero(n int) []int {
	var out []int
	for n > 0 {
		out = append(out, n) // want `^out grows to n one`
		n--
	}
	return out
}

func Keys[M ~map[K]V, K comparable, V any](m M) []K {
	var out []K
	for k := range m {
		out = append(out, k) // want `^out grows to len\(m\) one`
	}
	return out
}

func Fibonacci(n int) []int {
	out := []int{0, 1}
	for len(out) < n {
		out = append(out, out[len(out)-1]+out[len(out)-2]) // want `^out grows to n one`
	}
	return out
}

func Half(xs []int) []int {
	var out []int
	n := len(xs) / 2
	for i := 0; i < n; i++ {
		out = append(out, xs[2*i]) // want `^out grows to n one`
	}
	return out
}

func Converted(text string) (out []rune) {
	for _, r := range []rune(text) {
		out = append(out, r+1) // want `^out grows to len\(\[\]rune\(text\)\) \+ len\(text\) one`
	}
	for i := 0; i < len(text); i++ {
		out = append(out, rune(text[i]))
	}
	return
}

func NotOK(xs []int, ok func(int) (int, bool)) ([]int, bool) {
	var out []int
	for _, x := range xs {
		v, good := ok(x)
		if !good {
			return nil, false
		}
		out = append(out, v) // want `^out grows to len\(xs\) one`
	}
	return out, true
}

func Unsigned(n uint) (out []int) {
	for i := n; i > 0; i-- {
		out = append(out, int(i)) // want `^out grows to n one`
	}
	return
}

func stepped(from, to, step int) (out []int) {
	for i := from; i < to; i += step {
		out = append(out, i) // want `grows to \(to-from\)/step one`
	}
	return out
}

func steppedTwice(to, a, b int) (out []int) {
	for i := 0; i < to; i += a * b {
		out = append(out, i) // want `grows to to/\(a \* b\) one`
	}
	return out
}
