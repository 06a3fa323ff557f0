// Package locks holds mutexes in each way.
package locks

import "sync"

func probe() {}

type Store struct{ mu sync.RWMutex }

func (s *Store) Write() {
	probe() // want `^unlocked; with its callers false`
	s.mu.Lock()
	probe() // want `^exclusively; with its callers true`
	s.locked()
	s.either()
	s.mu.Unlock()
	probe() // want `^unlocked`
	s.either()
}

func (s *Store) Read() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	probe() // want `^for reading; with its callers false`
}

func (s *Store) Sometimes(lock bool) {
	if lock {
		s.mu.Lock()
	}
	probe() // want `^unlocked`
}

func (s *Store) locked() { probe() } // want `^unlocked; with its callers true`

func (s *Store) either() { probe() } // want `^unlocked; with its callers false`
