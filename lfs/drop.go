package lfs

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// trialBytes is roughly the most that Drop holds twice on disk.
const trialBytes = 1 << 30

// Drop removes from the store those objects that the remote has, and returns them.
//
// The proof is to download each again, into a scratch store. Git LFS has no command that asks a
// remote about chosen objects, and a remote-tracking branch shows only that a pointer was pushed.
func (s *Store) Drop(pointers ...Pointer) (dropped map[Pointer]bool, err error) {
	if len(s.borrowed) > 0 {
		return nil, errors.New("this clone borrows objects from another, so a download would not prove that the remote has them")
	}
	dropped = map[Pointer]bool{}
	var batch []Pointer
	var bytes int64
	for i, p := range pointers {
		if s.Has(p) {
			batch, bytes = append(batch, p), bytes+p.Size
		}
		if len(batch) > 0 && (bytes >= trialBytes || i == len(pointers)-1) {
			if err := s.dropBatch(batch, dropped); err != nil {
				return dropped, err
			}
			batch, bytes = nil, 0
		}
	}
	return dropped, nil
}

func (s *Store) dropBatch(batch []Pointer, dropped map[Pointer]bool) error {
	tempDir := filepath.Join(s.dir, "tmp")
	if err := os.MkdirAll(tempDir, 0o777); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(tempDir, "nuif-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	trial, err := s.scratch(dir)
	if err != nil {
		return err
	}
	// What did not arrive fails to verify, and stays.
	_ = trial.Fetch(batch...)
	for _, p := range batch {
		if !dropped[p] && trial.Verify(p) == nil {
			if err := os.Remove(objectPath(s.dir, p.OID)); err != nil {
				return err
			}
			dropped[p] = true
		}
	}
	return nil
}

// scratch is an empty store in dir. The setting is included for this repository
// alone, since a remote on the same machine would inherit a plain -c lfs.storage.
func (s *Store) scratch(dir string) (*Store, error) {
	settings := filepath.Join(dir, "config")
	if err := s.repo.SetConfig(git.File(settings), "lfs.storage", dir); err != nil {
		return nil, err
	}
	// An = would end the key, so ? stands for it.
	pattern := strings.NewReplacer("[", `\[`, "*", `\*`, "=", "?").Replace(filepath.ToSlash(s.repo.GitDir))
	return &Store{repo: s.repo, dir: dir, gitOptions: []string{"-c", "includeIf.gitdir:" + pattern + ".path=" + settings}}, nil
}
