package words

import "cases/loopappend/dep"

func fill(ids []int, into dep.Spans) {
	for _, id := range ids {
		into.Add(id)
	}
}

func Handle(ids []int) dep.Spans {
	spans := dep.NewSpans()
	fill(ids, spans)
	return spans
}

type Columns struct{ Keys, Values []int }

func (c *Columns) add(key, value int) {
	c.Keys = append(c.Keys, key)
	c.Values = append(c.Values, value)
}

func Table(values []int) *Columns {
	c := &Columns{}
	for i, value := range values {
		c.add(i, value) // want `c.Keys grows`
	}
	return c
}
