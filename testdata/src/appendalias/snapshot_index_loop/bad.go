package snapshot_index_loop

import (
	"slices"
	"sync"
)

type Bell struct {
	mu      sync.Mutex
	ringers []func()
}

func (b *Bell) Join(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ringers = append(b.ringers, f)
}

func (b *Bell) Leave(i int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ringers = slices.Delete(b.ringers, i, i+1)
}

// Ring reads the array after the lock is gone, by index and not by range.
func (b *Bell) Ring() {
	b.mu.Lock()
	now := b.ringers // want `is used after the unlock`
	b.mu.Unlock()
	for i := 0; i < len(now); i++ {
		now[i]()
	}
}
