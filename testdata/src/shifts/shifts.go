// Package shifts has a function for each kind of shift.
package shifts

import (
	"slices"
	"sort"
)

func probe() {}

type List struct{ items []int }

func (l *List) Prepend(v int) {
	l.items = append([]int{v}, l.items...)
	probe() // want `^\[prepend of l.items, copies true, repeated false\]`
}

func (l *List) Insert(i, v int) {
	l.items = slices.Insert(l.items, i, v)
	probe() // want `^\[insert of l.items, copies false`
}

func (l *List) Shift() {
	l.items = l.items[:copy(l.items, l.items[1:])]
	probe() // want `^\[delete-front of l.items`
}

func (l *List) Sorted(v int) {
	l.items = append(l.items, v)
	sort.Ints(l.items)
	probe() // want `^\[resort of l.items`
}

func (l *List) Fit(n int) {
	if need := len(l.items) + n; need > cap(l.items) {
		l.items = append(make([]int, 0, need), l.items...)
	}
	probe() // want `^\[regrow of l.items`
}

func (l *List) Double() {
	if len(l.items) == cap(l.items) {
		l.items = append(make([]int, 0, 2*cap(l.items)), l.items...)
	}
	probe() // want `^\[\]`
}

func (l *List) PrependAll(in []int) {
	for _, v := range in {
		l.Prepend(v)
	}
	probe() // want `^\[prepend of l.items, copies true, repeated true\]`
}

func DeleteFromEach(lists []*List, i int) {
	for _, l := range lists {
		l.items = slices.Delete(l.items, i, i+1)
	}
	probe() // want `^\[delete of .*repeated false\]`
}
