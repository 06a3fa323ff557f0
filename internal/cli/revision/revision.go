// Package revision shows the go command a git revision in place of the working
// tree, and writes nothing to the repository. It does so by an overlay where it
// can: files then keep their paths, and the cache of unchanged packages serves both.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/listlint/listlint/internal/driver/load"
)

// A Revision is how a commit differs from the working tree.
type Revision struct {
	repo   repository
	tree   string
	prefix string // of the working directory, within the repository
	// was holds the old content of each file that differs, and nil for one that is new.
	was map[string][]byte
}

type repository struct {
	ctx context.Context
	dir string
	env []string
}

func (r repository) git(input string, args ...string) (string, error) {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.dir, strings.NewReader(input), &stderr
	cmd.Env = append(cmd.Environ(), r.env...)
	out, err := cmd.Output()
	if err != nil {
		return "", errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), nil
}

// Open compares a revision with the working tree of the repository around dir.
func Open(ctx context.Context, dir, rev string) (*Revision, error) {
	repo := repository{ctx: ctx, dir: dir}
	state, err := repo.git("", "rev-parse", "--is-shallow-repository", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("it needs git, and a working directory inside a git checkout: %w", err)
	}
	shallow, prefix, _ := strings.Cut(strings.TrimSuffix(state, "\n"), "\n")
	tree, err := repo.git("", "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{tree}")
	switch {
	case err != nil && shallow == "true":
		return nil, errors.New("this clone is shallow, and lacks that revision: run 'git fetch --unshallow', or give actions/checkout 'fetch-depth: 0'")
	case err != nil:
		return nil, errors.New("git knows no such revision: name one commit, branch or tag, such as origin/main, and 'git fetch' it if it is only on the remote")
	}
	tree = strings.TrimSpace(tree)
	// git diff would refresh the index. This also lists files that were only touched.
	changes, err := repo.git("", "diff-index", "--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules", tree, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := repo.git("", "ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/")
	if err != nil {
		return nil, err
	}

	// The paths go through dir, as the go command's do, even if that is behind a link.
	pathOf := func(name string) string {
		rel, _ := filepath.Rel(filepath.Clean(prefix), name)
		return filepath.Join(dir, rel)
	}
	r := &Revision{repo: repo, tree: tree, prefix: prefix, was: map[string][]byte{}}
	for name := range strings.SplitSeq(untracked, "\x00") {
		if load.IsInput(name) {
			r.was[pathOf(name)] = nil
		}
	}
	blobs := map[string]string{}
	for change := range slices.Chunk(strings.Split(changes, "\x00"), 2) {
		// A change is ":OLDMODE NEWMODE OLDID NEWID STATUS", and a name.
		if len(change) == 2 && load.IsInput(change[1]) {
			switch fields := strings.Fields(change[0]); {
			case fields[0] == ":000000":
				r.was[pathOf(change[1])] = nil
			case strings.HasPrefix(fields[0], ":100"): // and not a link
				blobs[pathOf(change[1])] = fields[2]
			}
		}
	}
	return r, r.readBlobs(blobs)
}

// readBlobs records the content of the blobs that differ from the files at their paths.
func (r *Revision) readBlobs(blobs map[string]string) error {
	paths := slices.Sorted(maps.Keys(blobs))
	var ids strings.Builder
	for _, path := range paths {
		ids.WriteString(blobs[path] + "\n")
	}
	out, err := r.repo.git(ids.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	for _, path := range paths {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return fmt.Errorf("git lacks the old content of %s: run 'git fetch'", path)
		}
		old := append([]byte{}, rest[:size]...)
		r.was[path], out = old, rest[size+1:]
		if now, err := os.ReadFile(path); err == nil && bytes.Equal(now, old) {
			delete(r.was, path)
		}
	}
	return nil
}

// Same reports whether the revision's code is that of the working tree.
func (r *Revision) Same() bool { return len(r.was) == 0 }

// Content returns what a file held at the revision, and nil if there was none.
func (r *Revision) Content(file string) []byte {
	old, differs := r.was[file]
	if !differs {
		old, _ = os.ReadFile(file)
	}
	return old
}

// ChangedLines returns the lines of a file that were added or edited since the revision.
func (r *Revision) ChangedLines(file string) map[int]bool {
	lines := map[int]bool{}
	was, differs := r.was[file]
	if !differs {
		return lines
	}
	now, _ := os.ReadFile(file)
	old := strings.ReplaceAll(string(was), "\r", "")
	line, at := 1, 0
	for _, edit := range udiff.Lines(old, strings.ReplaceAll(string(now), "\r", "")) {
		line += strings.Count(old[at:edit.Start], "\n")
		for range strings.Lines(edit.New) {
			lines[line] = true
			line++
		}
		at = edit.End
	}
	return lines
}
