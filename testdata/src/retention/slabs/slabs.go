// Package slabs cuts many pieces from one array on purpose.
package slabs

import (
	"hash"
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
