package check

import (
	"sync"

	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// File is a file that a scope answers for.
type File struct {
	snapshot.Entry
	Scope *Scope
	// Old is the file in Scope.Before. It has no Path if the file is new or the scope is Complete.
	Old snapshot.Entry
	// Moved means that the same blob was at Old.Path.
	Moved bool

	memory memory
	mu     sync.Mutex
	opened []*snapshot.File
}

// Raw is the file as it is stored, which may be an LFS pointer. Checks share it:
// use ReadAt or Reader, and do not close it.
func (f *File) Raw() (*snapshot.File, error) {
	return remember(&f.memory, "raw", func() (*snapshot.File, error) {
		after, err := f.Scope.After()
		if err != nil {
			return nil, err
		}
		return f.keep(after.OpenRaw(f.Entry))
	})
}

// Content is the file through LFS. It is shared as Raw is.
func (f *File) Content() (*snapshot.File, error) {
	return remember(&f.memory, "content", func() (*snapshot.File, error) {
		raw, err := f.Raw()
		if err != nil {
			return nil, err
		}
		if pointer, err := raw.AsPointer(); err == nil {
			return f.keep(f.Scope.Source.HomeOf(raw).OpenPointer(pointer, raw.Name))
		}
		// Follow tells a broken pointer from plain content, and closes the former.
		return f.Scope.Source.Follow(raw)
	})
}

// OldContent is Old through LFS. It is shared as Raw is.
func (f *File) OldContent() (*snapshot.File, error) {
	return remember(&f.memory, "old", func() (*snapshot.File, error) {
		return f.keep(f.Scope.Source.OpenBlob(f.Old.ID, f.Old.Path))
	})
}

func (f *File) keep(opened *snapshot.File, err error) (*snapshot.File, error) {
	if err == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.opened = append(f.opened, opened)
	}
	return opened, err
}

// Release closes the file and forgets what was computed from it. The run does
// this after a file's checks; a Whole check that reads many files does it itself.
func (f *File) Release() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.memory.values.Clear()
	for _, opened := range f.opened {
		_ = opened.Close()
	}
	f.opened = nil
}
