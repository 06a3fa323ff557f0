package pool_bytes_returned

import (
	"strconv"
	"sync"
)

var slates = sync.Pool{New: func() any {
	b := make([]byte, 0, 64)
	return &b
}}

func Score(team string, points int) []byte {
	p := slates.Get().(*[]byte)
	defer slates.Put(p)
	b := append((*p)[:0], team...)
	b = strconv.AppendInt(b, int64(points), 10)
	*p = b
	return b // want `is used after its array goes back to the pool`
}
