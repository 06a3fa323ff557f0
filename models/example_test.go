package models_test

import (
	"fmt"

	"github.com/listlint/listlint/models"
)

// The cost of building a []int with append and returning it, and of sizing it first.
func Example() {
	ints := models.Elem{Size: 8}
	slice := models.GoSlice{Stack: models.ReturnedBuffer}
	grown := slice.Cost(ints, models.Work{Op: models.Append, Times: 1000})
	sized := slice.Make(ints, 1000)
	fmt.Println(grown.Allocs, grown.AllocBytes)
	fmt.Println(sized.Allocs, sized.AllocBytes)
	// Output:
	// 9 25152
	// 1 8192
}

func ExampleCheapest() {
	work := models.Work{Op: models.Insert, Len: 10_000, Times: 10_000}
	best := models.Cheapest(models.Elem{Size: 8}, work, models.GoSlice{}, models.ConsList{}, models.Tree{})
	fmt.Printf("%s: %s\n", best.Name(), models.Idiom(best, work.Op))
	// Output: tree list: append and sort once, or use a tree
}

func ExampleSubBinary() {
	work := models.Work{Op: models.Slice, Len: 1_000_000, Batch: 10}
	for _, threshold := range []int64{64, 0} { // the BEAM, then Go
		fmt.Println(models.SubBinary{Threshold: threshold}.Cost(models.Elem{Size: 1}, work).RetainedBytes)
	}
	// Output:
	// 10
	// 1000000
}

func ExampleTerm_Words() {
	list := models.List(make([]*models.Term, 1000)...)
	fmt.Println(models.Tuple(list, list).Words(8))
	// Output: 2003 4003
}

// Two appends to one base, which in Go would write to the same cell.
func ExampleView() {
	base := models.NewView(1, 2)
	a, b := base.Append(3), base.Append(4)
	fmt.Println(a.Values(), a.Shares(base))
	fmt.Println(b.Values(), b.Shares(base))
	// Output:
	// [1 2 3] true
	// [1 2 4] false
}
