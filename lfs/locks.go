package lfs

import (
	"encoding/json"
	"fmt"
	"time"
)

// Lock is a claim on a file, kept by the LFS server.
type Lock struct {
	ID    string    `json:"id"`
	Path  string    `json:"path"`
	Owner string    `json:"owner"`
	Since time.Time `json:"since"`
}

// Locks asks the server who holds which files. It takes and drops none.
func (s *Store) Locks() ([]Lock, error) {
	out, err := s.repo.LFS("locks", "--json")
	if err != nil {
		return nil, err
	}
	var listed []struct {
		ID, Path string
		Owner    struct{ Name string }
		LockedAt time.Time `json:"locked_at"`
	}
	if err := json.Unmarshal(out, &listed); err != nil {
		return nil, fmt.Errorf("read the list of locks: %w", err)
	}
	if len(listed) == 0 {
		// With --json, Git LFS answers a server that is out of reach as it does one without locks.
		if _, err := s.repo.LFS("locks", "--limit=1"); err != nil {
			return nil, err
		}
	}
	locks := make([]Lock, len(listed))
	for i, l := range listed {
		locks[i] = Lock{ID: l.ID, Path: l.Path, Owner: l.Owner.Name, Since: l.LockedAt}
	}
	return locks, nil
}
