package driver

import (
	"os"
	"sync"
)

// A heapRoom makes the collector run less often. Little stays live during a
// run, so by default it would run after every few megabytes of syntax. A block
// that is never touched counts as live, yet takes no memory, and needs no
// change to the settings of the process.
type heapRoom struct {
	once  sync.Once
	block []byte
}

// reserve lets garbage grow with the size of the project, unless the user has
// tuned the collector.
func (h *heapRoom) reserve(packages int) {
	h.once.Do(func() {
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			h.block = make([]byte, min(32<<20+packages<<19, 160<<20))
		}
	})
}
