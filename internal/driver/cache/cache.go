// Package cache keeps plain data on disk under the hash of what it was
// computed from. A failure of any kind is only a miss.
package cache

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/listlint/listlint/internal/driver/wire"
)

// A Key is a 128-bit hash.
type Key xxh3.Uint128

// Sum hashes bytes.
func Sum(data []byte) Key { return Key(xxh3.Hash128(data)) }

// KeyOf hashes plain data.
func KeyOf[T any](v T) Key { return Sum(wire.Marshal(&v)) }

const (
	// suffix marks the files that trimming may remove, whatever else the folder holds.
	suffix    = ".listlint"
	sumSize   = 8
	day       = 24 * time.Hour
	unusedFor = 7 * day
)

// A Store is a cache folder, which any number of processes may share.
type Store struct {
	dir    string // "" if there is nowhere to keep anything
	create sync.Once
}

// Open returns the store in dir; if that is "", in $LISTLINT_CACHE or else
// under the user's cache folder.
func Open(dir string) *Store {
	if dir == "" {
		dir = os.Getenv("LISTLINT_CACHE")
	}
	if dir == "" {
		if user, err := os.UserCacheDir(); err == nil {
			dir = filepath.Join(user, "listlint")
		}
	}
	return &Store{dir: dir}
}

func (s *Store) path(key Key) string {
	return filepath.Join(s.dir, fmt.Sprintf("%016x%016x%s", key.Hi, key.Lo, suffix))
}

// checksum covers the key too, so that a file under the wrong name is a miss.
func checksum(key Key, data []byte) uint64 { return xxh3.Hash(data) ^ key.Hi ^ key.Lo }

// Get returns the value stored under key, or nil.
func Get[T any](s *Store, key Key) *T {
	if s.dir == "" {
		return nil
	}
	file, err := os.Open(s.path(key))
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() < sumSize {
		return nil
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil || binary.LittleEndian.Uint64(data) != checksum(key, data[sumSize:]) {
		return nil
	}
	if now := time.Now(); now.Sub(info.ModTime()) > day {
		os.Chtimes(file.Name(), now, now)
	}
	v, _ := wire.Unmarshal[T](data[sumSize:])
	return v
}

// Put stores *v under key. It does not sync: the checksum exposes a torn file.
func Put[T any](s *Store, key Key, v *T) {
	if s.dir == "" {
		return
	}
	s.create.Do(func() { os.MkdirAll(s.dir, 0o777) })
	data := wire.Marshal(v)
	file, err := os.CreateTemp(s.dir, "tmp*"+suffix)
	if err != nil {
		return
	}
	_, err = file.Write(append(binary.LittleEndian.AppendUint64(nil, checksum(key, data)), data...))
	if closed := file.Close(); err != nil || closed != nil || os.Rename(file.Name(), s.path(key)) != nil {
		os.Remove(file.Name())
	}
}

// Trim removes the entries that have gone unused for a week. It looks at most once a day.
func (s *Store) Trim() {
	if s.dir == "" {
		return
	}
	marker := filepath.Join(s.dir, "trimmed"+suffix)
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() < day {
		return
	}
	if os.WriteFile(marker, []byte("\n"), 0o666) != nil {
		return
	}
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), suffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			os.Remove(filepath.Join(s.dir, entry.Name()))
		}
	}
}
