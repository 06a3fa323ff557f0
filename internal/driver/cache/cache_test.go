package cache

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

type record struct {
	Name  string
	Sizes []int
}

func TestTrimRemovesOnlyUnusedEntries(t *testing.T) {
	s := Open(t.TempDir())
	used, unused, foreign := KeyOf("used"), KeyOf("unused"), filepath.Join(s.dir, "notes.txt")
	Put(s, used, new(record))
	Put(s, unused, new(record))
	os.WriteFile(foreign, nil, 0o666)
	long := time.Now().Add(-2 * unusedFor)
	for _, path := range []string{s.path(used), s.path(unused), foreign} {
		os.Chtimes(path, long, long)
	}
	Get[record](s, used)
	s.Trim()
	if _, err := os.Stat(foreign); err != nil || Get[record](s, used) == nil || Get[record](s, unused) != nil {
		left, _ := os.ReadDir(s.dir)
		t.Errorf("left: %v", left)
	}
}

func FuzzGet(f *testing.F) {
	s, key, want := Open(f.TempDir()), KeyOf("key"), &record{"a", []int{1, -2}}
	for _, k := range []Key{key, KeyOf("another key")} {
		Put(s, k, want)
		data, _ := os.ReadFile(s.path(k))
		f.Add(data)
		f.Add(data[:len(data)-1])
		want = &record{"b", nil}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		os.WriteFile(s.path(key), data, 0o666)
		if got := Get[record](s, key); got != nil && !reflect.DeepEqual(got, &record{"a", []int{1, -2}}) {
			t.Errorf("read %v, which was never stored", got)
		}
	})
}
