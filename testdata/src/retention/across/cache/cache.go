// Package cache keeps values for another package.
package cache

import (
	"container/list"
	"sync"
)

type LRU struct {
	order *list.List
	byKey map[int]*list.Element
}

type entry struct {
	key   int
	value []byte
}

func (c *LRU) Add(key int, value []byte) {
	c.byKey[key] = c.order.PushFront(&entry{key, value})
	if c.order.Len() > 100 {
		delete(c.byKey, c.order.Remove(c.order.Back()).(*entry).key)
	}
}

// A Pool is a sync.Pool for values that are not pointers.
type Pool[T any] struct{ items, boxes sync.Pool }

func (p *Pool[T]) Put(item T) {
	box, ok := p.boxes.Get().(*T)
	if !ok {
		box = new(T)
	}
	*box = item
	p.items.Put(box)
}
