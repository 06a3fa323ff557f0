// Package holders asks who has an array when a call ends.
package holders

import "sync"

type Options struct{ Env []string }

func (o *Options) Set(pair string) { o.Env = append(o.Env, pair) }

func Start(o Options, id string, run func([]string)) {
	run(append(o.Env, id)) // want `writes to the caller's array if o.Env has spare capacity`
}

// The elements of a list are not shared as their list's owner is.
type job struct {
	args []string
	flag string
}

func (j *job) add(arg string) { j.args = append(j.args, arg) }

type Report struct{ jobs []*job }

func (r *Report) Print(emit func([]string)) {
	for _, j := range r.jobs {
		emit(append(j.args, j.flag))
	}
}

// A buffer from a pool is not the receiver's, though it ends up there.
type message struct{ body []byte }

var messages = sync.Pool{New: func() any { return new(message) }}

type Sender struct {
	mu   sync.RWMutex
	name string
	last *message
}

func (s *Sender) Send(body []byte) {
	s.mu.RLock()
	name := s.name
	s.mu.RUnlock()
	m := messages.Get().(*message)
	m.body = append(append(m.body[:0], name...), body...)
	s.last = m
}

// An end that is spelled as a sum cuts nothing off.
type Window struct {
	mu   sync.Mutex
	data []byte
}

func (w *Window) Widen(n int) []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	seen := w.data // want `but Reset cuts it back`
	w.data = w.data[:len(w.data)+n]
	return seen
}

func (w *Window) Add(b byte) { w.data = append(w.data, b) }

func (w *Window) Reset() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.data = w.data[:0]
}
