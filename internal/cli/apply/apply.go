// Package apply turns fixes into new file contents, and writes them safely.
package apply

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/zeebo/xxh3"

	"github.com/listlint/listlint/internal/finding"
)

// A Change is what fixes make of one file.
type Change struct {
	Path     string // with symbolic links resolved
	Old, New []byte
	Fixes    []*finding.Fix // those that New includes
}

var errChanged = errors.New("it changed after it was analysed; run listlint again")

// Plan works out the change that fixes make to the one file they name. Of two
// that conflict, it leaves out the later one whole.
func Plan(fixes []*finding.Fix) (*Change, error) {
	path, err := filepath.EvalSymlinks(fixes[0].File)
	if err != nil {
		return nil, err
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := &Change{Path: path, Old: old}
	sum, newline := xxh3.Hash(old), newlineOf(old)
	var edits []udiff.Edit
	merged := map[finding.Edit]bool{}
	for _, fix := range fixes {
		if fix.Sum != sum {
			return nil, errChanged
		}
		if slices.ContainsFunc(c.Fixes, fix.Conflicts) {
			continue
		}
		c.Fixes = append(c.Fixes, fix)
		for _, e := range fix.Edits {
			if !merged[e] {
				edits = append(edits, udiff.Edit{Start: e.Start, End: e.End, New: withNewline(e.New, newline)})
			}
		}
		for _, e := range fix.Edits {
			merged[e] = true
		}
	}
	edited, err := udiff.ApplyBytes(old, edits)
	if err != nil {
		return nil, fmt.Errorf("internal error: %w", err)
	}
	if c.New, err = gofmt(edited, newline); err != nil {
		return nil, fmt.Errorf("internal error: the fixed code does not parse: %w", err)
	}
	// A file in a layout of its own keeps it: a fix changes nothing but the hazard.
	if clean, err := gofmt(old, newline); err != nil || !bytes.Equal(clean, old) {
		c.New = edited
	}
	return c, nil
}

// gofmt formats source, and keeps its line endings and byte-order mark.
func gofmt(src []byte, newline string) ([]byte, error) {
	const bom = "\ufeff"
	body, marked := bytes.CutPrefix(src, []byte(bom))
	formatted, err := format.Source([]byte(withNewline(string(body), "\n")))
	if err != nil {
		return nil, err
	}
	text := withNewline(string(formatted), newline)
	if marked {
		text = bom + text
	}
	return []byte(text), nil
}

// newlineOf returns the line ending that most of a file's lines have.
func newlineOf(src []byte) string {
	if 2*bytes.Count(src, []byte("\r\n")) > bytes.Count(src, []byte("\n")) {
		return "\r\n"
	}
	return "\n"
}

func withNewline(text, newline string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", newline)
}

// ErrReadOnly says that a file has no permission to write, for anyone.
var ErrReadOnly = errors.New("it is read-only")

// Write replaces the file, unless it is read-only or no longer holds Old.
func (c *Change) Write() error {
	now, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, c.Old) {
		return errChanged
	}
	return WriteFile(c.Path, c.New)
}

// Undo puts back what Write replaced.
func (c *Change) Undo() error { return (&Change{Path: c.Path, Old: c.New, New: c.Old}).Write() }

// Diff returns the change as a patch for git apply, run in dir.
func (c *Change) Diff(dir string) string {
	name := c.Path
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		if rel, err := filepath.Rel(resolved, name); err == nil {
			name = rel
		}
	}
	name = filepath.ToSlash(name)
	if strings.Contains(name, " ") {
		name += "\t" // patch would end the name at the space
	}
	return udiff.Unified("a/"+name, "b/"+name, string(c.Old), string(c.New))
}

// WriteFile creates or replaces a file atomically. It keeps the mode and owner
// of an existing one, and writes through a symbolic link.
func WriteFile(path string, data []byte) error {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	// A rename would replace a device or a read-only file as readily as any other.
	info, err := os.Stat(path)
	if err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		if info.Mode().Perm()&0o222 == 0 {
			return ErrReadOnly
		}
	}
	return replace(path, data, info)
}
