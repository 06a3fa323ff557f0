package revision

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// A View is a revision in a form that the go command can read.
type View struct {
	// Overlay is a file for the go command's -overlay, unless the view is a copy.
	Overlay string
	// dir and copied are the working directory, and its place in a copy.
	dir, copied, root string
}

// View writes the revision to an empty folder.
func (r *Revision) View(tmp string) (*View, error) {
	// The go command reads a vendor folder's list from the disk, whatever an overlay says.
	if slices.ContainsFunc(slices.Collect(maps.Keys(r.was)), func(path string) bool { return filepath.Base(path) == "modules.txt" }) {
		return r.copyTo(tmp)
	}
	replace := map[string]string{}
	for path, old := range r.was {
		if replace[path] = ""; old != nil {
			replace[path] = filepath.Join(tmp, strconv.Itoa(len(replace))+filepath.Ext(path))
			if err := os.WriteFile(replace[path], old, 0o600); err != nil {
				return nil, err
			}
		}
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return nil, err
	}
	v := &View{Overlay: filepath.Join(tmp, "overlay.json")}
	return v, os.WriteFile(v.Overlay, data, 0o600)
}

// copyTo checks the revision out through an index of its own.
func (r *Revision) copyTo(tmp string) (*View, error) {
	top, err := r.repo.git("", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	root, repo := filepath.Join(tmp, "tree"), r.repo
	repo.dir, repo.env = top[:len(top)-len("\n")], []string{"GIT_INDEX_FILE=" + filepath.Join(tmp, "index")}
	if _, err = repo.git("", "-c", "core.splitIndex=false", "read-tree", r.tree); err == nil {
		_, err = repo.git("", "checkout-index", "--all", "--prefix="+root+"/")
	}
	return &View{dir: r.repo.dir, copied: filepath.Join(root, r.prefix), root: root}, err
}

// In returns where the view has a path of the working tree. It leaves a relative one alone.
func (v *View) In(path string) string {
	if rel, err := filepath.Rel(v.dir, path); err == nil && v.copied != "" {
		return filepath.Join(v.copied, rel)
	}
	return path
}

// Out is the inverse of In.
func (v *View) Out(path string) string {
	if rel, err := filepath.Rel(v.copied, path); err == nil && gomod.Within(path, v.root) {
		return filepath.Join(v.dir, rel)
	}
	return path
}
