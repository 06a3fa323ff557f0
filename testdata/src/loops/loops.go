// Package loops has loops of each kind of count.
package loops

import (
	"maps"
	"net"
	"time"
)

func probe(int) {}

func Counted(xs []int, m map[int]int, n int) {
	for _, x := range xs {
		probe(x) // want `^exactly len\(xs\) by 1; endless false; every turn true; invariant false`
	}
	for i := 2; i < n; i += 3 {
		probe(n + 1) // want `^exactly n-2 by 3.*invariant true`
	}
	for k := range maps.Keys(m) {
		if k > 0 {
			probe(len(xs)) // want `^exactly len\(m\) by 1.*every turn false; invariant true`
		}
	}
	for _, x := range xs {
		if probe(x); x == 0 { // want `^at most len\(xs\)`
			break
		}
	}
	for ; n > 0; n /= 10 {
		probe(n) // want `^logarithmic`
	}
}

func Waiting(in chan int, conn net.Conn, ready func() bool) {
	for v := range in {
		probe(v) // want `^unknown; endless true`
	}
	for !ready() {
		time.Sleep(time.Second)
		probe(0) // want `^unknown; endless false`
	}
	for {
		n, err := conn.Read(nil)
		if probe(n); err != nil { // want `^unknown; endless true`
			return
		}
	}
}
