package driver

import (
	"cmp"
	"go/token"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// readAheadFiles bounds the syntax that waits for its imports to be analysed.
const readAheadFiles = 400

// A readAhead parses packages before their turn when the cache is cold. The
// bottom of the import graph is nearly a chain, and leaves processors idle.
type readAhead struct {
	run   *run
	nodes []*node
	room  *semaphore.Weighted
}

// A parseOnce is a package's syntax, parsed by whoever comes first.
type parseOnce struct {
	mu    sync.Mutex
	taken bool
	src   *source
	err   error
	room  int64
}

func newReadAhead(r *run, nodes []*node) *readAhead {
	return &readAhead{run: r, nodes: nodes, room: semaphore.NewWeighted(readAheadFiles)}
}

func (a *readAhead) start() {
	r := a.run
	if i := slices.IndexFunc(a.nodes, func(n *node) bool { return n.Cgo != nil }); i >= 0 {
		r.jobs.Go(func() { r.graph.Compiled(a.nodes[i].Package) })
	}
	r.jobs.Go(func() {
		for _, n := range slices.SortedStableFunc(slices.Values(a.nodes), func(a, b *node) int { return cmp.Compare(b.priority, a.priority) }) {
			if n.Cgo != nil {
				continue
			}
			room := int64(min(len(n.Lib.Files), readAheadFiles))
			if a.room.Acquire(r.ctx, room) != nil {
				return
			}
			r.slots.Do(0, func() { a.parse(n, room) })
		}
	})
}

func (a *readAhead) parse(n *node, room int64) {
	p := &n.parse
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taken {
		a.room.Release(room)
		return
	}
	p.room = room
	p.src, p.err = a.run.parseLibrary(n, token.NewFileSet())
}

// take returns the package's syntax, and parses it now if need be.
func (a *readAhead) take(n *node) (*source, error) {
	if src, err := a.drop(n); src != nil || err != nil {
		return src, err
	}
	return a.run.parseLibrary(n, token.NewFileSet())
}

// drop hands over whatever was read ahead for the package.
func (a *readAhead) drop(n *node) (*source, error) {
	p := &n.parse
	p.mu.Lock()
	defer p.mu.Unlock()
	src, err := p.src, p.err
	a.room.Release(p.room)
	p.taken, p.src, p.err, p.room = true, nil, nil, 0
	return src, err
}
