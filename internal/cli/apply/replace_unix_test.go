//go:build unix

package apply

import (
	"os"
	"testing"
)

func TestOwner(t *testing.T) {
	f, want := create(t, source), owner{4321, 4322}
	if os.Getuid() != 0 {
		groups, _ := os.Getgroups()
		want = owner{os.Getuid(), os.Getgid()}
		for _, group := range groups {
			if group != os.Getgid() {
				want.group = group
			}
		}
	}
	if err := os.Chown(f.path, want.user, want.group); err != nil {
		t.Skip(err)
	}
	if err := plan(t, f.fix("= 2", "= 3", "")).Write(); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(f.path)
	if err != nil || ownerOf(info) != want || f.read(t) == source {
		t.Errorf("the fixed file has the owner %v, want %v: %v", ownerOf(info), want, err)
	}
}
