package load

import (
	"go/scanner"
	"go/token"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/listlint/listlint/internal/driver/cache"
)

// A stamp is what stat says of a path; zero if it does not exist.
type stamp struct {
	Size              int64
	Inode             uint64
	Modified, Changed int64
}

// settledBy reports whether any change after t must give another stamp. A
// change within the same tick of the file system's clock need not.
func (s stamp) settledBy(t time.Time) bool {
	tick := 30 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return s.Changed < t.Add(-tick).UnixNano()
}

// A reading is what was learnt by reading a file.
type reading struct {
	Stamp   stamp
	Settled bool      // an equal stamp proves equal content
	Sum     cache.Key // of the content
	Head    cache.Key // of the part that go list reads
}

// A File is one source file of a package.
type File struct {
	Path string
	Last reading

	mu      sync.Mutex
	overlay string // where the content lies, if not at Path
	current bool   // Last was made or confirmed in this run
	reread  bool   // Last was made in this run
	moved   bool   // the content changed during this run
	held    []byte // read for Sum, and kept for Read
}

// Holding returns a file whose first Read gives this content.
func Holding(path string, content []byte) *File { return &File{Path: path, held: content} }

// Sum returns the hash of the content. It reads the file only if stat cannot
// vouch for the last reading, and then holds the content until Read or Release.
func (f *File) Sum() (cache.Key, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var err error
	if !f.current {
		if f.current = f.Last.Settled && f.Last.Stamp == stampOf(f.source()); !f.current {
			f.held, err = f.read()
		}
	}
	return f.Last.Sum, err
}

// Read returns the content.
func (f *File) Read() ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if data := f.held; data != nil {
		f.held = nil
		return data, nil
	}
	return f.read()
}

// Release drops the content that Sum may have kept.
func (f *File) Release() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.held = nil
}

// Moved reports whether the content changed during the run, so that what Read
// returned may not be what Sum described.
func (f *File) Moved() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.moved
}

func (f *File) source() string {
	if f.overlay != "" {
		return f.overlay
	}
	return f.Path
}

func (f *File) read() ([]byte, error) {
	start := time.Now()
	data, err := os.ReadFile(f.source())
	if err != nil {
		return nil, err
	}
	// Taken after the read, a settled stamp shows that no write overlapped it.
	now := reading{Stamp: stampOf(f.source()), Sum: cache.Sum(data), Head: f.Last.Head}
	now.Settled = now.Stamp.settledBy(start)
	if now.Sum != f.Last.Sum {
		f.moved = f.moved || f.current
		now.Head = now.Sum
		if strings.HasSuffix(f.Path, ".go") {
			now.Head = cache.Sum(head(data))
		}
	}
	f.reread = f.reread || now != f.Last
	f.Last, f.current = now, true
	return data, nil
}

// head returns the source before the first declaration that is not an import.
func head(src []byte) []byte {
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, 0)
	for {
		switch pos, tok, _ := s.Scan(); tok {
		case token.CONST, token.FUNC, token.TYPE, token.VAR, token.EOF:
			return src[:file.Offset(pos)]
		}
	}
}
