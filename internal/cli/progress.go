package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// A progress is a line that counts packages, once a run has lasted long
// enough for the user to wonder.
type progress struct {
	done, total atomic.Int64
	quit, gone  chan struct{}
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// columns returns the width of a terminal, or 0.
func columns(w io.Writer) (n int) {
	if f, ok := w.(*os.File); ok {
		n, _, _ = term.GetSize(int(f.Fd()))
	}
	return n
}

func showProgress(w io.Writer, after time.Duration) *progress {
	p := &progress{quit: make(chan struct{}), gone: make(chan struct{})}
	go func() {
		defer close(p.gone)
		width := 0
		for wait := after; ; wait = 100 * time.Millisecond {
			select {
			case <-time.After(wait):
				line := "listlint: loading packages"
				if total := p.total.Load(); total > 0 {
					line = fmt.Sprintf("listlint: %d of %d packages", p.done.Load(), total)
				}
				width = max(width, len(line))
				fmt.Fprintf(w, "\r%-*s", width, line)
			case <-p.quit:
				if width > 0 {
					fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", width))
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// erase ends the progress, and leaves the terminal's line empty.
func (p *progress) erase() {
	close(p.quit)
	<-p.gone
}
