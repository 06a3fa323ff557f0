package sliceflow

import (
	"math/bits"
	"slices"
)

// A life is the stretch of a function in which a carrier has the followed value.
type life struct {
	*follower
	c    carrier
	ends []Point // the carrier is made anew, or overwritten
	last int     // the farthest stage of the route that it lives to see
	home bool
}

// endsOf returns the points at which a carrier loses the value, its own making first.
func (w *follower) endsOf(c carrier) []Point {
	ends := append([]Point{c.v.At}, c.inner...)
	// A store at an index that has changed since is to another element.
	if c.addr == nil || !c.addr.IsSingle() || c.addr.At.Block.Loop != c.v.At.Block.Loop && !w.staysPut(c.addr) {
		return ends
	}
	addr := c.addr
	for _, name := range c.fields {
		addr = w.Field(addr, name, nil)
	}
	for ; addr != nil; addr = addr.Enclosing() {
		for _, store := range Nearest(addr.stores, mostUses, func(op *Op) bool { return c.from.Before(op.Point) }) {
			ends = append(ends, store.Point)
		}
	}
	return ends
}

// staysPut reports whether an address is one place from the making of the array to the write.
func (w *follower) staysPut(addr *Value) bool {
	origin := w.damage.Origin
	if origin.Block == nil || !addr.At.Dominates(origin) {
		return false
	}
	// An edge of the route that starts a new turn of the address's own loop moves it on.
	l := addr.At.Block.Loop
	return l == nil || !slices.ContainsFunc(w.damage.Route, func(p Point) bool { return slices.Contains(l.Latches, p.Block) && p == End(p.Block) })
}

// innerEnds returns the stores that take the value from whatever holds the
// carrier too. None does if that has a copy, or if each turn of a loop stores
// to another object.
func (l *life) innerEnds(copied bool) []Point {
	if copied || l.c.v.At.Block.Loop != nil {
		return nil
	}
	return l.ends[1:]
}

func (w *follower) lifeOf(c carrier, ends []Point) life {
	l := life{follower: w, c: c, ends: ends, last: c.stage}
	for l.last < len(w.damage.Route) && l.reaches(l.last, w.damage.Route[l.last]) {
		l.last++
	}
	return l
}

// reaches reports whether the carrier lives from the start of a stage to a point.
func (l *life) reaches(stage int, p Point) bool {
	from, ends := l.c.from, l.ends
	if stage > l.c.stage {
		from = l.damage.Route[stage-1]
	}
	if stage == 0 && len(l.damage.Route) > 0 {
		var buffer [8]Point
		return l.Reaches(from, p, append(append(buffer[:0], ends...), l.damage.Origin)...)
	}
	if from == l.c.v.At && l.c.addr == nil && len(l.damage.Route) == 0 && from.Dominates(p) {
		return true
	}
	return l.Reaches(from, p, ends...)
}

// A moment is a point at which a carrier is used, and the stages that it may be in.
type moment struct {
	from   Point
	stages uint32 // bit i for stage i
}

// next restates c for one more of the moment's stages, the latest first.
func (m *moment) next(c *carrier) bool {
	if m.stages == 0 {
		return false
	}
	c.from, c.stage = m.from, bits.Len32(m.stages)-1
	m.stages &^= 1 << c.stage
	return true
}

// at returns the stages in which the carrier lives until a point.
func (l *life) at(p Point) moment {
	m := moment{from: p}
	for stage := l.last; stage >= l.c.stage; stage-- {
		// A φ-node's edge is used as it is passed.
		passing := stage > l.c.stage && l.damage.Route[stage-1] == p && p != l.damage.point()
		if passing || l.reaches(stage, p) {
			if m.stages |= 1 << stage; stage == len(l.damage.Route) {
				break
			}
		}
	}
	return m
}

// shares is at for a use that makes another reference to the carrier. An
// object can be given away before it is filled.
func (l *life) shares(p Point) moment {
	m := l.at(p)
	if m.stages == 0 && l.c.addr != nil && l.Reaches(p, l.c.from, l.c.v.At) {
		return moment{l.c.from, 1 << l.c.stage}
	}
	return m
}

// outlastsDamage reports whether the carrier lives through the write.
func (l *life) outlastsDamage() bool { return l.last == len(l.damage.Route) }

// isPastAt reports whether the carrier lives through the write, and on to a point.
func (l *life) isPastAt(p Point) bool { return l.outlastsDamage() && l.reaches(l.last, p) }
