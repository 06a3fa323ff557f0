//go:build !unix

package apply

import (
	"io/fs"
	"os"
)

// replace writes a file in place, which keeps its owner. These systems have no atomic way.
func replace(path string, data []byte, _ fs.FileInfo) error { return os.WriteFile(path, data, 0o666) }
