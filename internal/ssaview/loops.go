package ssaview

import "slices"

// A Loop is a header and the blocks that can come back to it.
type Loop struct {
	Header  *Block
	Latches []*Block // the blocks that jump back
	Blocks  []*Block // those of inner loops too, in the graph's order
	Parent  *Loop
	Depth   int // 1 for an outermost loop
}

// Contains reports whether b is in l or in a loop inside it.
func (l *Loop) Contains(b *Block) bool {
	in := b.Loop
	for in != nil && in.Depth > l.Depth {
		in = in.Parent
	}
	return in == l
}

// Outermost returns the loop that holds l and is in no other.
func (l *Loop) Outermost() *Loop {
	for l.Parent != nil {
		l = l.Parent
	}
	return l
}

// Dominates reports whether every path to c passes through b.
func (b *Block) Dominates(c *Block) bool { return b.pre <= c.pre && c.pre < b.post }

// IsHeader reports whether b starts each turn of a loop.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// dominators uses the iteration of Cooper, Harvey and Kennedy.
func (g *Graph) dominators() {
	entry := g.Blocks[0]
	for again := true; again; {
		changed, cyclic := false, false
		for _, b := range g.Blocks[1:] {
			var idom *Block
			for _, p := range slices.Backward(b.Preds) {
				cyclic = cyclic || p.Index >= b.Index
				if p == entry || p.Idom != nil {
					idom = commonDominator(idom, p)
				}
			}
			changed = changed || b.Idom != idom
			b.Idom = idom
		}
		again = changed && cyclic
	}

	// Number each subtree of the dominator tree with the range [pre, post).
	sizes := make([]int, len(g.Blocks))
	for _, b := range slices.Backward(g.Blocks) {
		sizes[b.Index]++
		if b.Idom != nil {
			sizes[b.Idom.Index] += sizes[b.Index]
		}
	}
	entry.pre, entry.post = 0, 1
	for _, b := range g.Blocks[1:] {
		b.pre, b.post = b.Idom.post, b.Idom.post+1
		b.Idom.post += sizes[b.Index]
	}
}

func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.Index > b.Index {
			a = a.Idom
		} else {
			b = b.Idom
		}
	}
	return b
}

func (g *Graph) loops() {
	for _, header := range g.Blocks {
		var latches []*Block
		for _, p := range header.Preds {
			if header.Dominates(p) {
				latches = append(latches, p)
			} else if p.Index > header.Index {
				g.Irreducible = true
			}
		}
		if latches == nil {
			continue
		}
		l := &Loop{Header: header, Latches: latches, Parent: header.Loop, Depth: 1}
		if l.Parent != nil {
			l.Depth += l.Parent.Depth
		}
		header.Loop = l
		l.Blocks = []*Block{header}
		for todo := slices.Clone(latches); len(todo) > 0; {
			b := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if b.Loop != l {
				b.Loop = l
				l.Blocks = append(l.Blocks, b)
				todo = append(todo, b.Preds...)
			}
		}
		slices.SortFunc(l.Blocks, func(a, b *Block) int { return a.Index - b.Index })
		g.Loops = append(g.Loops, l)
	}
}
