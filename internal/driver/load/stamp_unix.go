//go:build unix

package load

import "golang.org/x/sys/unix"

// stampOf uses the inode's change time, which unlike the modification time no
// tool can set back.
func stampOf(path string) stamp {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		return stamp{}
	}
	return stamp{Size: st.Size, Inode: uint64(st.Ino), Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano()}
}
