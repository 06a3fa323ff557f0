// Package places puts a small view in each kind of long-lived place.
package places

import (
	"container/list"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

func firstLine(path string) string {
	data, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(data), "\n")
	return line
}

var release string

func init() {
	release = firstLine("/etc/os-release") // want `release keeps`
}

var (
	banner string
	titles sync.Map
	latest atomic.Value
	spare  sync.Pool
)

// The cause is firstLine, which has its finding.
func Again() { banner = firstLine("/etc/motd") }

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

var Magic = read("/bin/sh")[:4] // want `Magic keeps`

func SyncMap(path string) {
	titles.Store(path, read(path)[:40]) // want `titles keeps`
}

func Atomic(path string) {
	latest.Store(read(path)[:40]) // want `latest keeps`
}

func Pool(path string) {
	data, _ := os.ReadFile(path)
	spare.Put(data[:64:64]) // want `a pool keeps`
}

func Channel(conn net.PacketConn, out chan<- []byte) {
	for {
		buf := make([]byte, 65535)
		n, _, err := conn.ReadFrom(buf)
		if err != nil {
			return
		}
		out <- buf[:n] // want `a channel holds buf\[:n\]`
	}
}

func Loop(path string, report func(string)) {
	name := read(path)[:12] // want `a loop with no set end keeps`
	for range time.Tick(time.Second) {
		report(name)
	}
}

func heartbeat(id string, beats chan<- int) {
	for {
		beats <- len(id)
	}
}

func Goroutine(path string, beats chan<- int) {
	go heartbeat(read(path)[:12], beats) // want `a goroutine keeps`
}

func Gather(paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, read(path)[:20]) // want `names keeps`
	}
	return names
}

func GatherByIndex(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = read(path)[:20] // want `names keeps`
	}
	return names
}

func GatherInMap(paths []string) map[string]string {
	owners := map[string]string{}
	for _, path := range paths {
		owner, _, _ := strings.Cut(read(path), ":")
		owners[owner] = path // want `owners keeps owner`
	}
	return owners
}

func Walk(root string) (names []string) {
	filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		names = append(names, read(path)[:20]) // want `names keeps`
		return nil
	})
	return names
}

func Memo() func(string) string {
	known := map[string]string{}
	return func(path string) string {
		if _, ok := known[path]; !ok {
			known[path] = read(path)[:20] // want `known keeps`
		}
		return known[path]
	}
}

var kinds = map[string]string{}

func classify(into map[string]string, path string) {
	into[path] = read(path)[:4] // want `into keeps`
}

func Classify(path string) { classify(kinds, path) }

type recent struct {
	mu    sync.Mutex
	order *list.List
}

func (r *recent) add(path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.order.PushBack(read(path)[:20]) // want `r.order keeps`
}

type Sink interface{ Put(key, value string) }

type memory struct{ values map[string]string }

func (m *memory) Put(key, value string) { m.values[key] = value }

type Service struct{ sink Sink }

func (s *Service) ThroughInterface(path string) {
	s.sink.Put(path, read(path)[:20]) // want `keeps read\(path\)\[:20\]`
}

type Box[V any] struct{ values map[string]V }

func (b *Box[V]) Set(key string, v V) { b.values[key] = v }

var box Box[string]

func Generic(path string) {
	box.Set(path, read(path)[:20]) // want `box.values keeps`
}
