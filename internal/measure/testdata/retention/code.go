package main

import (
	"bytes"
	"io"
	"runtime"
	"slices"
)

type record struct{ data [4096]byte }

var (
	header, input []byte
	encoder       *Encoder
	prefix        []int64
	element       *record
	stack         []*record
	body          = make([]byte, 1<<20)
)

// held returns the bytes that are in use after a call, and were not before.
func held(call func()) int64 {
	runtime.GOMAXPROCS(1) // or else a collection may start a thread
	header, input, encoder, prefix, element, stack, batch = nil, nil, nil, nil, nil, nil, nil
	before := inUse()
	call()
	return inUse() - before
}

func inUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func Header(int)      { header = make([]byte, 10<<20)[:16] }
func HeaderFixed(int) { header = bytes.Clone(make([]byte, 10<<20)[:16]) }

func Prefix(n int)      { prefix = make([]int64, n)[:256] }
func PrefixFixed(n int) { prefix = slices.Clone(make([]int64, n)[:256]) }

func Element(int)      { element = &make([]record, 1000)[7] }
func ElementFixed(int) { one := make([]record, 1000)[7]; element = &one }

// Input reads just what a source with no bound is assumed to hold.
func Input(int) {
	all, _ := io.ReadAll(bytes.NewReader(body))
	input = all[:64]
}

func InputFixed(int) {
	all, _ := io.ReadAll(bytes.NewReader(body))
	input = bytes.Clone(all[:64])
}

func Reuse(int)      { encoder = new(Encoder); encoder.Encode(body) }
func ReuseFixed(int) { encoder = new(Encoder) }

type Encoder struct{ scratch []byte }

func (e *Encoder) Encode(message []byte) {
	e.scratch = append(e.scratch[:0], message...)
	io.Discard.Write(e.scratch)
}

func fill() {
	for range 100 {
		stack = append(stack, new(record))
	}
}

func Pop(int)      { stack = stack[:len(stack)-1] }
func PopFixed(int) { stack[len(stack)-1] = nil; stack = stack[:len(stack)-1] }

func Drop(int)      { stack = stack[20:] }
func DropFixed(int) { clear(stack[:20]); stack = stack[20:] }

var batch []*record

func fillBatch() {
	for range 100 {
		batch = append(batch, new(record))
	}
}

func Empty(int)      { batch = batch[:0] }
func EmptyFixed(int) { clear(batch); batch = batch[:0] }
