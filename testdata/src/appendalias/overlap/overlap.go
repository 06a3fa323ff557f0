// Package overlap appends to a lasting slice and keeps nothing, which harms only a call that is under way.
package overlap

import (
	"net/http"
	"sync"
)

var defaults []string

func AddDefault(s string) { defaults = append(defaults, s) }

func send(list []string) { println(len(list), list[0]) }

func Global(s string) { send(append(defaults, s, "1")) } // want `calls that overlap`

func hidden(s string) { send(append(defaults, s, "2")) }

type counter struct{ calls int }

func (c *counter) Global(s string) {
	c.calls++
	send(append(defaults, s, "3")) // want `calls that overlap`
}

type Client struct {
	mu    sync.Mutex
	tags  []string
	calls int
}

func (c *Client) Tag(s string) { c.tags = append(c.tags, s) }

func (c *Client) Changes(s string) {
	c.calls++
	send(append(c.tags, s, "4"))
}

func (c *Client) ChangesLocked(s string) {
	c.mu.Lock()
	c.calls++
	c.mu.Unlock()
	send(append(c.tags, s, "5")) // want `calls that overlap`
}

func (c *Client) ChangesOther(o *counter, s string) {
	o.calls++
	send(append(c.tags, s, "6")) // want `calls that overlap`
}

func (c *Client) Locked(s string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held(s)
}

func (c *Client) held(s string) { send(append(c.tags, s, "7")) }

func (c *Client) otherLock(mu *sync.RWMutex, s string) {
	mu.RLock()
	defer mu.RUnlock()
	send(append(c.tags, s, "8"))
}

func (c *Client) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	send(append(c.tags, r.Host)) // want `calls that overlap`
}

func Logger(prefix []string) func(string) {
	prefix = append(prefix, "log")
	return func(s string) { send(append(prefix, s)) } // want `calls that overlap`
}

func logger(prefix []string) func(string) {
	prefix = append(prefix, "log")
	return func(s string) { send(append(prefix, s)) }
}

func Register(prefix []string, register func(func(string))) {
	prefix = append(prefix, "log")
	register(func(s string) { send(append(prefix, s)) })
}

// What initialisation calls once has no second call; in a loop, or exported, it has.
var kept [][]string

func init() { once("a") }

func init() {
	for _, s := range defaults {
		looped(s)
	}
}

func once(s string) { kept = append(kept, append(defaults, s)) }

var others = make([]string, 1, 4)

func init() { Exported("b") }

func Exported(s string) { kept = append(kept, append(others, s+"e")) } // want `the result is kept`

func looped(s string) { kept = append(kept, append(defaults, s+"l")) } // want `the result is kept`
