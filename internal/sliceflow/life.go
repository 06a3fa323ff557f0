package sliceflow

// A life is the stretch of a function in which a carrier has the followed value.
type life struct {
	*follower
	c    carrier
	ends []Point // the carrier is made anew, or overwritten
}

// endsOf returns the points at which a carrier loses the value, its own making first.
func (w *follower) endsOf(c carrier) []Point {
	ends := append([]Point{c.v.At}, c.inner...)
	// A store at an index that has changed since is to another element.
	if c.addr == nil || !c.addr.IsSingle() || c.addr.At.Block.Loop != c.v.At.Block.Loop {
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

// innerEnds returns the stores that take the value from whatever holds the
// carrier too. None does if that has a copy, or if each turn of a loop stores
// to another object.
func (l *life) innerEnds(copied bool) []Point {
	if copied || l.c.v.At.Block.Loop != nil {
		return nil
	}
	return l.ends[1:]
}

// reaches reports whether the carrier lives until a point.
func (l *life) reaches(p Point) bool {
	from := l.c.from
	return from == l.c.v.At && l.c.addr == nil && from.Dominates(p) || l.Reaches(from, p, l.ends...)
}

// at returns the carrier as it is from a point on, and whether it lives until then.
func (l *life) at(p Point) (carrier, bool) {
	c := l.c
	c.from = p
	return c, l.reaches(p)
}

// shares is at for a use that makes another reference to the carrier. An
// object can be given away before it is filled.
func (l *life) shares(p Point) (carrier, bool) {
	if c, ok := l.at(p); ok {
		return c, true
	}
	return l.c, l.c.addr != nil && l.Reaches(p, l.c.from, l.c.v.At)
}
