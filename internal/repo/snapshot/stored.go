package snapshot

import (
	"bytes"
	"io"
)

// AsGitStores returns content as a pointer exactly when LFS has the path. The object is
// stored first: on a pointer without one, Git deletes the work tree's file. A bare
// repository does not see the committed attributes, so there wasPointer tells.
func (s *Source) AsGitStores(path string, content *File, wasPointer bool) (io.Reader, error) {
	repo, err := s.Repo()
	if err != nil {
		return nil, err
	}
	attributes, err := repo.Attributes([]string{path}, "filter")
	if err != nil {
		return nil, err
	}
	if !attributes[path].LFS() && (repo.Root != "" || !wasPointer) {
		return content.Reader(), nil
	}
	store, err := s.Store()
	if err != nil {
		return nil, err
	}
	pointer, err := store.Put(content.Reader())
	return bytes.NewReader(pointer.Bytes()), err
}
