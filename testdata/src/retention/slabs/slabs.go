// Package slabs cuts many pieces from one array on purpose, and copies what a cut leaves.
package slabs

import (
	"hash"
	"sync"
)

type Block struct{ Sum []byte }

func Sums(h hash.Hash, more func() bool) (blocks []Block) {
	var sums []byte
	for more() {
		var sum []byte
		sums = h.Sum(sums)
		sum, sums = sums[:32], sums[32:]
		blocks = append(blocks, Block{sum})
	}
	return blocks
}

type Log struct {
	mu      sync.Mutex
	entries [][]byte
}

func (l *Log) Add(entry []byte) { l.entries = append(l.entries, entry) }

func (l *Log) Trim(n int) {
	l.entries = l.entries[n:]
	l.shrink()
}

func (l *Log) shrink() {
	if 2*len(l.entries) < cap(l.entries) {
		smaller := make([][]byte, len(l.entries))
		copy(smaller, l.entries)
		l.entries = smaller
	}
}
