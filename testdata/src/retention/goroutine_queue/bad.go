package goroutine_queue

type Letter struct{ Body []byte }

// Relay buffers without bound between in and out until in is closed.
func Relay(in <-chan *Letter, out chan<- *Letter) {
	var backlog []*Letter
	for {
		var send chan<- *Letter
		var next *Letter
		if len(backlog) > 0 {
			send, next = out, backlog[0]
		}
		select {
		case l, ok := <-in:
			if !ok {
				return
			}
			backlog = append(backlog, l)
		case send <- next:
			backlog = backlog[1:] // want `leaves .* slot`
		}
	}
}
