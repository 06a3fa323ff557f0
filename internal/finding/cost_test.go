package finding

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

var (
	ints  = Element{Type: "int", Size: 8, Word: 8}
	bytes = Element{Type: "byte", Size: 1, Word: 8}
	users = Assumed("len(users)")
)

func TestFiguresJSON(t *testing.T) {
	c := Cost{Work: Grow, Elem: ints, Count: users, Stack: ReturnedBuffer, Measured: Measure{AllocBytes, 1, 4}}
	got, err := json.Marshal(c.At(1000))
	const want = `{"n":1000,"n_basis":"assumed","repetitions":1000,"element_bytes":8,"stack_buffer":"returned",` +
		`"now":{"allocs":9,"alloc_bytes":25152,"copied_bytes":14944},"fixed":{"allocs":1,"alloc_bytes":8192},` +
		`"measured":{"metric":"alloc_bytes","value":1,"total":4,"share":0.25}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

var messages = []struct {
	Finding
	want string // after the summary
}{
	{Finding{Summary: "ids grows to len(users)", Advice: "size it", Cost: Cost{Work: Grow, Elem: ints, Count: users, Stack: ReturnedBuffer}},
		": 9 allocations and 24.6 KiB for an assumed 1000 elements, 1 and 8 KiB if sized first"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: Exactly(100), Stack: LocalBuffer}},
		": 5 allocations and 1.9 KiB for 100 elements, none if sized first"},
	{Finding{Cost: Cost{Work: Grow, Elem: ints, Count: Exactly(3), Stack: LocalBuffer}},
		": no allocation for 3 elements, but more would regrow it"},
	{Finding{Cost: Cost{Work: Grow, Elem: Element{Type: "T", Size: 8, Assumed: true}, Count: Size{Text: "rows × cols", Poly: []int64{0, 0, 1}}, StackAssumed: true}},
		": 38 allocations and 39.7 MiB for an assumed 1000000 elements (rows × cols), 1 and 7.6 MiB if sized first (T assumed to be 8 B, assumed to escape to the heap)"},
	{Finding{Summary: "b overwrites a[3]: they share base", Advice: "clip base", Cost: Cost{Work: Overwrite, Elem: ints, Len: Exactly(4), Count: Exactly(1)}},
		"; 8 B lost each time, and a copy costs 32 B; clip base"},
	{Finding{Cost: Cost{Work: StrayZeros, Elem: ints, Len: users, Count: users}},
		": 7.8 KiB wasted on an assumed 1000 zero elements (len(users))"},
	{Finding{Cost: Cost{Work: Pin, Elem: bytes, Len: Size{Unbounded: true}, Count: Exactly(60)}},
		": an assumed 1 MiB kept for 60 B in use, and a copy costs 64 B"},
	{Finding{Cost: Cost{Work: Pin, Elem: Element{Size: 8, Pointers: true, Pointee: 1016}, Len: Exactly(1024), Count: Exactly(2)}},
		": 1 MiB kept for 2 KiB in use, and a copy costs 16 B"},
	{Finding{Cost: Cost{Work: StaleSlots, Elem: Element{Size: 16, Pointers: true}, Len: users, Count: Exactly(1)}},
		": 64 B kept by 1 stale slot (each assumed to refer to 64 B)"},
	{Finding{Cost: Cost{Work: Slack, Elem: bytes, Len: Size{Unbounded: true}, Count: Size{Poly: []int64{512}, Guessed: true}}},
		": an assumed 1 MiB kept for an assumed 512 B in use"},
	{Finding{Cost: Cost{Work: Prepend, Elem: ints, Count: users, Copies: true, Measured: Measure{CPUTime, 43e7, 1e9}}},
		": O(n²), 3.8 MiB moved by an assumed 1000 prepends (len(users)) as it grows to 1000 elements; measured at 43% of CPU time (430ms); append, then reverse once"},
	{Finding{Cost: Cost{Work: Insert, Elem: ints, Len: users, Count: Exactly(100)}},
		": O(n × 100), 414.1 KiB moved by 100 inserts on a slice of an assumed 1000 elements (len(users)); append and sort once, or use a tree"},
	{Finding{Advice: "use slices.DeleteFunc", Cost: Cost{Work: Delete, Elem: ints, Len: users, Count: users}},
		": O(n²), 1.9 MiB moved by an assumed 1000 deletes (len(users)) on a slice of an assumed 1000 elements; use slices.DeleteFunc"},
	{Finding{Cost: Cost{Work: DeleteFront, Elem: bytes, Len: Exactly(4097), Count: users}},
		": O(n × 4097), 3.4 MiB moved by an assumed 1000 deletes (len(users)) on a slice of 4097 elements; reslice past the front"},
	{Finding{Cost: Cost{Work: Regrow, Elem: ints, Count: Exactly(1600), Step: 16}},
		": O(n²), 618.8 KiB moved by 1600 appends as it grows to 1600 elements; let append grow it"},
	{Finding{Cost: Cost{Work: Rebuild, Elem: ints, Len: Assumed(""), Count: users}},
		": O(n²), 7.6 MiB moved by an assumed 1000 edits (len(users)) on a slice of an assumed 1000 elements; copy once, then edit in place"},
	{Finding{Cost: Cost{Work: Resort, Elem: ints, Count: users}},
		": O(n²) or worse, at least 1.9 MiB moved by an assumed 1000 sorts (len(users)) as it grows to 1000 elements; sort once, after the last append"},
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
		{}, Exactly(1), users, {Unbounded: true}, {Poly: []int64{-5, 1}, Div: 2},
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
			if fig.Now == (Amount{}) || strings.Contains(string(text)+message, "-") {
				t.Fatalf("%+v at %d: %s\n%s", c, n, text, message)
			}
			if fig.ElementAssumed && !strings.Contains(message, "assumed") {
				t.Fatalf("%+v at %d hides an assumption: %s", c, n, message)
			}
		}
	}
}

func TestCompareAndPlus(t *testing.T) {
	small, large := Figures{Now: Amount{Allocs: 9, AllocBytes: 100}}, Figures{Now: Amount{RetainedBytes: math.MaxInt64}}
	measured := small
	measured.Measured = Measure{CPUTime, 1, 100}
	if small.Compare(large) >= 0 || measured.Compare(large) <= 0 {
		t.Error("figures rank by measured share, then by bytes")
	}
	if got, want := small.Now.Plus(large.Now).Plus(large.Now), (Amount{Allocs: 9, AllocBytes: 100, RetainedBytes: math.MaxInt64}); got != want {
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
