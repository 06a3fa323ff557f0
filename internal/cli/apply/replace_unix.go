//go:build unix

package apply

import (
	"fmt"
	"io/fs"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace writes a file atomically, with the mode and owner of the old one, if any.
func replace(path string, data []byte, old fs.FileInfo) error {
	next, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer next.Cleanup()
	made, err := next.Stat()
	if err != nil {
		return err
	}
	if old != nil && ownerOf(old) != ownerOf(made) {
		if err := next.Chown(ownerOf(old).user, ownerOf(old).group); err != nil {
			return fmt.Errorf("its owner cannot be kept: %w", err)
		}
	}
	if _, err := next.Write(data); err != nil {
		return err
	}
	return next.CloseAtomicallyReplace()
}

type owner struct{ user, group int }

func ownerOf(info fs.FileInfo) owner {
	stat := info.Sys().(*syscall.Stat_t)
	return owner{int(stat.Uid), int(stat.Gid)}
}
