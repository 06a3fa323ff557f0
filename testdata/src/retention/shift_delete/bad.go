package shift_delete

type Layer interface{ Size() int }

type layers []Layer

func (s *layers) drop(at int) Layer {
	gone := (*s)[at]
	(*s)[at] = nil
	copy((*s)[at:], (*s)[at+1:])
	*s = (*s)[:len(*s)-1] // want `leaves .* slot`
	return gone
}

type Canvas struct{ stack layers }

func (c *Canvas) Add(l Layer) { c.stack = append(c.stack, l) }

func (c *Canvas) Discard(at int) Layer {
	return c.stack.drop(at)
}
