package finding

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

var (
	ints    = Element{Type: "int", Size: 8, Word: 8}
	bytes   = Element{Type: "byte", Size: 1, Word: 8}
	generic = Element{Type: "T", Size: 8, Word: 8, Assumed: true}
	users   = Assumed("len(users)")
)

func TestFiguresJSON(t *testing.T) {
	c := Cost{Work: Grow, Elem: ints, Count: users, Stack: ReturnedBuffer, Measured: Measure{AllocBytes, 1, 4, "heap.pprof"}}
	got, err := json.Marshal(c.At(1000))
	const want = `{"n":1000,"n_basis":"assumed","repetitions":1000,"element_bytes":8,"stack_buffer":"returned",` +
		`"now":{"allocs":9,"alloc_bytes":25152,"copied_bytes":14944},"fixed":{"allocs":1,"alloc_bytes":8192},` +
		`"measured":{"metric":"alloc_bytes","value":1,"total":4,"profile":"heap.pprof","share":0.25}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

var messages = []struct {
	Finding
	want string // after the summary
}{
	{Finding{Summary: "ids grows to len(users)", Advice: "size it: make([]int, 0, len(users))", Cost: Cost{Work: Grow, Elem: ints, Count: users, Stack: ReturnedBuffer}},
		"; size it; 9 allocations and 24.6 KiB spent on an assumed 1000 elements"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: Exactly(100), Stack: LocalBuffer}},
		"; 5 allocations and 1.9 KiB spent on 100 elements"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: AtMost(100), Stack: LocalBuffer, StackAssumed: true}},
		"; about 5 allocations and 1.9 KiB spent on at most 100 elements"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: Measured(100), Profile: "cover.out", Runs: 40}},
		"; 8 allocations and 2 KiB spent on a measured 100 elements, 40 times in cover.out"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: Exactly(3), Stack: LocalBuffer}},
		"; no allocation for 3 elements"},
	{Finding{Cost: Cost{Work: Grow, Elem: generic, Count: Size{Text: "rows × cols", Poly: []int64{0, 0, 1}}, StackAssumed: true}},
		"; 12 allocations spent on an assumed 1000 elements"},
	{Finding{Summary: "b overwrites a[3]: they share base", Advice: "use T{a: b}", Cost: Cost{Work: Overwrite, Elem: ints, Len: users, Count: Exactly(1)}},
		"; use T{a: b}; 8 B lost"},
	{Finding{Cost: Cost{Work: Overwrite, Elem: ints, Len: users, Count: Size{Poly: []int64{1}, Guessed: true}}},
		"; 8 B lost or more"},
	{Finding{Cost: Cost{Work: StrayZeros, Elem: ints, Len: users, Count: users}},
		"; an assumed 7.8 KiB wasted"},
	{Finding{Cost: Cost{Work: Pin, Elem: bytes, Len: Size{Unbounded: true}, Count: Exactly(60)}},
		"; an assumed 1 MiB kept for 60 B"},
	{Finding{Cost: Cost{Work: Pin, Elem: Element{Size: 8, Pointers: true, Pointee: 1016}, Len: AtMost(1024), Count: Exactly(2)}},
		"; at most 1 MiB kept for 2 KiB"},
	{Finding{Cost: Cost{Work: Pin, Elem: bytes, Len: Measured(4096), Count: Exactly(60), Profile: "heap.pprof", Measured: Measure{InUseBytes, 4096, 8192, "heap.pprof"}}},
		"; a measured 4 KiB kept for 60 B, measured at 50% of bytes in use (4 KiB) in heap.pprof"},
	{Finding{Cost: Cost{Work: StaleSlots, Elem: Element{Size: 16, Pointers: true}, Len: users, Count: users}},
		"; an assumed 64 B kept per slot"},
	{Finding{Cost: Cost{Work: StaleSlots, Elem: Element{Size: 8, Pointers: true, Pointee: 48}, Len: users, Count: Exactly(10)}},
		"; 480 B kept by 10 slots"},
	{Finding{Cost: Cost{Work: Slack, Elem: bytes, Len: Size{Unbounded: true}, Count: users}},
		"; an assumed 1 MiB kept"},
	{Finding{Cost: Cost{Work: Prepend, Elem: ints, Count: users, Copies: true, Measured: Measure{CPUTime, 43e7, 1e9, "cpu.pprof"}}},
		"; append, then reverse once; O(n²), 3.8 MiB moved for an assumed 1000 elements, measured at 43% of CPU time (430ms) in cpu.pprof"},
	{Finding{Cost: Cost{Work: Insert, Elem: ints, Len: users, Count: Exactly(100)}},
		"; append and sort once, or use a tree; 414.1 KiB moved by 100 inserts at an assumed 1000 elements"},
	{Finding{Advice: "use slices.DeleteFunc", Cost: Cost{Work: Delete, Elem: ints, Len: users, Count: users}},
		"; use slices.DeleteFunc; O(n²), 3.9 KiB moved per delete at an assumed 1000 elements"},
	{Finding{Cost: Cost{Work: DeleteFront, Elem: generic, Len: users, Count: users, Drains: true}},
		"; reslice past the front; O(n²), 499500 elements moved for an assumed 1000 elements"},
	{Finding{Cost: Cost{Work: DeleteFront, Elem: bytes, Len: AtMost(4097), Count: users}},
		"; reslice past the front; 4 KiB moved per delete at a length of at most 4097"},
	{Finding{Cost: Cost{Work: Regrow, Elem: ints, Count: Exactly(1600), Step: 16}},
		"; let append grow it; O(n²), 618.8 KiB moved for 1600 elements"},
	{Finding{Cost: Cost{Work: Rebuild, Elem: ints, Len: Assumed(""), Count: users}},
		"; copy once, then edit in place; O(n²), 7.8 KiB moved per edit at an assumed 1000 elements"},
	{Finding{Cost: Cost{Work: Resort, Elem: ints, Count: users}},
		"; sort once, after the last append; O(n²), at least 1.9 MiB moved for an assumed 1000 elements"},
}

func TestMessage(t *testing.T) {
	for _, m := range messages {
		if got := m.Message(1000); got != m.Summary+m.want {
			t.Errorf("got  %s\nwant %s", got, m.Summary+m.want)
		}
	}
}

// TestEveryCostIsSound tries every kind of work at the edges of its sizes.
func TestEveryCostIsSound(t *testing.T) {
	sizes := []Size{
		{}, Exactly(1), AtMost(9), Measured(5), users, {Unbounded: true}, {Poly: []int64{-5, 1}, Div: 2},
		{Poly: []int64{0, 0, 0, 0, 0, 0, 7}}, {Poly: []int64{3}, Guessed: true},
	}
	var costs []Cost
	for work := Overwrite; work <= Resort; work++ {
		for _, length := range sizes {
			for _, count := range sizes {
				costs = append(costs,
					Cost{Work: work, Len: length, Count: count, Stack: LocalBuffer},
					Cost{Work: work, Len: length, Count: count, Elem: ints, Stack: LocalBuffer, Start: 1, StartCap: 64},
					Cost{Work: work, Len: length, Count: count, Elem: Element{Size: 1 << 20, Pointee: 1 << 20}, Batch: 3, Step: 16, Copies: true})
			}
		}
	}
	for _, c := range costs {
		for _, n := range []int64{1, 2, 1000, 1e9, math.MaxInt64} {
			fig, message := c.At(n), (&Finding{Cost: c}).Message(n)
			text, _ := json.Marshal(fig)
			if strings.Contains(string(text)+message, "-") {
				t.Fatalf("%+v at %d: %s\n%s", c, n, text, message)
			}
			if c.Elem.Size == 0 && c.Work != StaleSlots && fig.Now != (Amount{}) {
				t.Fatalf("%+v at %d: elements of no size cost %+v", c, n, fig.Now)
			}
			if guesses := strings.Count(message, "assumed"); guesses > 1 {
				t.Fatalf("%+v at %d has %d guesses: %s", c, n, guesses, message)
			}
		}
	}
}

func TestBasisAndTotals(t *testing.T) {
	for _, c := range []struct {
		cost  Cost
		basis Basis
		known bool
	}{
		{Cost{Work: Grow, Elem: ints, Count: Exactly(100)}, BasisConstant, true},
		{Cost{Work: Grow, Elem: ints, Count: Measured(100)}, BasisMeasured, true},
		{Cost{Work: Grow, Elem: ints, Count: AtMost(100)}, BasisBounded, false},
		{Cost{Work: Grow, Elem: ints, Count: users}, BasisAssumed, false},
		{Cost{Work: Grow, Elem: generic, Count: Exactly(100)}, BasisConstant, false},
		{Cost{Work: Pin, Elem: ints, Len: Measured(100), Count: users}, BasisMeasured, true},
		{Cost{Work: StaleSlots, Elem: ints, Count: Exactly(1)}, BasisAssumed, false},
		{Cost{Work: Insert, Elem: ints, Len: users, Count: Measured(100)}, BasisAssumed, false},
		{Cost{Work: Insert, Elem: ints, Len: AtMost(100), Count: Measured(100)}, BasisBounded, false},
		{Cost{Work: Insert, Elem: ints, Len: Exactly(100), Count: users}, BasisConstant, false},
	} {
		fig := c.cost.At(1000)
		if _, _, known := fig.Known(); fig.Basis != c.basis || known != c.known {
			t.Errorf("%+v: %s, known %t", c.cost, fig.Basis, known)
		}
	}
}

func TestCompare(t *testing.T) {
	small, large := Amount{AllocBytes: 100}, Amount{RetainedBytes: math.MaxInt64}
	rising := []Figures{
		{Basis: BasisAssumed, Now: small}, {Basis: BasisAssumed, Now: large}, {Basis: BasisBounded, Now: large}, {Basis: BasisConstant, Now: small},
		{Basis: BasisMeasured, Now: small}, {Basis: BasisMeasured, Now: Amount{AllocBytes: 10}, Runs: 20},
		{Basis: BasisAssumed, Now: small, Measured: Measure{Value: 1, Total: 100}},
	}
	for i, f := range rising[1:] {
		if f.Compare(rising[i]) <= 0 {
			t.Errorf("%+v does not rank above %+v", f, rising[i])
		}
	}
	if got, want := small.Plus(large).Plus(large), (Amount{AllocBytes: 100, RetainedBytes: math.MaxInt64}); got != want {
		t.Errorf("total = %+v, want %+v", got, want)
	}
}

func TestFormatBytes(t *testing.T) {
	for n, want := range map[int64]string{
		0: "0 B", 1023: "1023 B", 1024: "1 KiB", 25152: "24.6 KiB", 1<<20 - 1: "1 MiB", 1 << 62: "4 EiB", math.MaxInt64: "over 8 EiB",
	} {
		if got := FormatBytes(n); got != want {
			t.Errorf("FormatBytes(%d) = %q, want %q", n, got, want)
		}
	}
}

func BenchmarkMessage(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		messages[i%len(messages)].Message(1000)
	}
}
