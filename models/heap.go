package models

import (
	"slices"

	"github.com/listlint/listlint/internal/sat"
)

// The constants of Go's allocator.
const (
	mallocHeader = 8
	maxSmall     = 32768 - mallocHeader
	pageSize     = 8192
)

var sizeClasses = []int64{
	8, 16, 24, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320, 352, 384, 416,
	448, 480, 512, 576, 640, 704, 768, 896, 1024, 1152, 1280, 1408, 1536, 1792, 2048, 2304, 2688, 3072, 3200,
	3456, 4096, 4864, 5376, 6144, 6528, 6784, 6912, 8192, 9472, 9728, 10240, 10880, 12288, 13568, 14336, 16384,
	18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768,
}

// goBlock returns the size of the block that Go's allocator charges for a
// request, and the largest request that such a block serves.
func goBlock(e Elem, request int64) (charged, usable int64) {
	if request == 0 {
		return 0, 0
	}
	if request > maxSmall {
		charged = sat.Mul(sat.CeilDiv(request, pageSize), pageSize)
		return charged, charged
	}
	var header int64
	// One word of pointer bits describes 8 × word words; more need a header.
	if e.Pointers && request > 8*e.word()*e.word() {
		header = mallocHeader
	}
	i, _ := slices.BinarySearch(sizeClasses, request+header)
	return sizeClasses[i], sizeClasses[i] - header
}

// goArrays is the price of one array from Go's allocator for each length.
func goArrays(e Elem, lengths sat.Series) Cost {
	_, requests := lengths.Times(e.bytes(1)).Cut(0)
	c := Cost{Allocs: requests.N}
	for requests.N > 0 && requests.First <= maxSmall {
		charged, usable := goBlock(e, requests.First)
		var n int64
		n, requests = requests.Cut(min(usable, maxSmall))
		c.AllocBytes = sat.Add(c.AllocBytes, sat.Mul(n, charged))
	}
	pages := requests.Plus(pageSize - 1).SumDiv(pageSize)
	c.AllocBytes = sat.Add(c.AllocBytes, sat.Mul(pages, pageSize))
	if requests.N > 0 && requests.Last() > sat.Max-pageSize {
		c.AllocBytes = sat.Max
	}
	c.RetainedBytes, _ = goBlock(e, e.bytes(lengths.Last()))
	return c
}

// exactArrays is the price of one array for each length, with no rounding.
func exactArrays(e Elem, lengths sat.Series) Cost {
	_, sizes := lengths.Times(e.bytes(1)).Cut(0)
	return Cost{Allocs: sizes.N, AllocBytes: sizes.Sum(), RetainedBytes: e.bytes(lengths.Last())}
}
