// This program has a hot and a cold instance of each hazard, and profiles itself.
package main

import (
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
	"syscall"
	"time"

	"example.com/app/idle"
	lib "example.com/app/lib.v2"
)

var (
	sink []int
	kept [][]byte
)

func prependHot(s []int) []int {
	return append([]int{1}, s...) // hot prepend
}

func prependCold(s []int) []int {
	return append([]int{1}, s...) // cold prepend
}

func load(size int) []byte {
	return make([]byte, size) // hot source
}

func loadRarely(size int) []byte {
	return make([]byte, size) // cold source
}

func slow() int { return len(strings.Repeat("slow", 1<<20)) }

func turn() {
	var s []int
	for range 1500 {
		s = prependHot(s)
	}
	sink = s
	sink = lib.Squares(300_000)
	queue := lib.Queue[int]{Items: make([]int, 8000)}
	for len(queue.Items) > 0 {
		queue.Pop() // call that shifts
	}
	for rest := make([]int, 3000); len(rest) > 1; rest = rest[:len(rest)-1] {
		lib.ShiftByHand(rest) // call that shifts by hand
	}
	sink = append(sink[:0], slow(), slow(), slow()) // cheap append, slow operands
}

func main() {
	runtime.MemProfileRate = 16 << 10
	check(pprof.StartCPUProfile(create("cpu.pprof")))
	// Counting the process's own time gives a busy machine as many samples as an idle one.
	for used := new(syscall.Rusage); time.Duration(used.Utime.Nano()+used.Stime.Nano()) < 2*time.Second; {
		turn()
		check(syscall.Getrusage(syscall.RUSAGE_SELF, used))
	}
	pprof.StopCPUProfile()

	sink = prependCold(sink[:3])
	sink = lib.Cubes(10)
	if len(os.Args) > 9 {
		sink = idle.Fill(10)
	}
	for range 32 {
		kept = append(kept, load(1 << 20)[:8]) // hot view
	}
	kept = append(kept, loadRarely(64)[:8]) // cold view
	runtime.GC()
	check(pprof.WriteHeapProfile(create("heap.pprof")))
	check(pprof.Lookup("goroutine").WriteTo(create("goroutine.pprof"), 0))
	check(pprof.Lookup("heap").WriteTo(create("text.pprof"), 1))
}

func create(name string) *os.File {
	f, err := os.Create(name)
	check(err)
	return f
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
