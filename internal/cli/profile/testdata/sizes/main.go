// This program runs each hazard at a known length, and writes heap profiles.
package main

import (
	"log"
	"net/http/httptest"
	httppprof "net/http/pprof"
	"os"
	"runtime"
	"runtime/pprof"
)

func init() { runtime.MemProfileRate = 1 }

var sink []int

func main() {
	work()
	runtime.GC()
	heap, err := os.Create("heap.pprof")
	check(err)
	check(pprof.WriteHeapProfile(heap))

	// What ?seconds= gives is the difference between two moments.
	delta := httptest.NewRecorder()
	go func() {
		for range 1000 {
			sink = Squares(100)
			runtime.GC()
		}
	}()
	httppprof.Handler("heap").ServeHTTP(delta, httptest.NewRequest("GET", "/?seconds=1", nil))
	check(os.WriteFile("delta.pprof", delta.Body.Bytes(), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
