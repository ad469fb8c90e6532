package history

import (
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/lfs"
)

const (
	// maxBatchBytes bounds what is downloaded before anyone has asked to see it.
	maxBatchBytes = 128 << 20
	// maxFruitless is how many downloads in a row may bring nothing before the
	// server is taken to be out of reach.
	maxFruitless = 2
)

// downloads gathers missing LFS objects into batches, since each request to the
// server costs a process and a connection.
type downloads struct {
	allowed bool

	queueMu  sync.Mutex
	expected []git.Entry

	mu        sync.Mutex
	tried     map[lfs.Pointer]bool
	fruitless int
}

// Expect names versions that will be opened soon, so that a download can bring them along.
func (r *Reader) Expect(entries ...git.Entry) {
	d := &r.downloads
	if !d.allowed {
		return
	}
	d.queueMu.Lock()
	defer d.queueMu.Unlock()
	d.expected = append(d.expected, entries...)
}

func (d *downloads) next() (git.Entry, bool) {
	d.queueMu.Lock()
	defer d.queueMu.Unlock()
	if len(d.expected) == 0 {
		return git.Entry{}, false
	}
	e := d.expected[0]
	d.expected = d.expected[1:]
	return e, true
}

// download tries to get an object that the store lacks. A failure shows when it is opened.
func (r *Reader) download(wanted lfs.Pointer) {
	d := &r.downloads
	store, err := r.local.Store()
	if !d.allowed || err != nil || store.Has(wanted) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.tried[wanted] || d.fruitless >= maxFruitless {
		return
	}
	if d.tried == nil {
		d.tried = map[lfs.Pointer]bool{}
	}
	d.tried[wanted] = true
	batch, size := []lfs.Pointer{wanted}, wanted.Size
	for size < maxBatchBytes {
		e, more := d.next()
		if !more {
			break
		}
		if pointer, _ := r.peek(e); pointer.OID != "" && !d.tried[pointer] && !store.Has(pointer) {
			d.tried[pointer] = true
			batch, size = append(batch, pointer), size+pointer.Size
		}
	}
	_ = store.Fetch(batch...)
	if d.fruitless++; slices.ContainsFunc(batch, store.Has) {
		d.fruitless = 0
	}
}

// peek returns the pointer that a version is, if any, and the size of its content. It downloads no LFS object.
func (r *Reader) peek(e git.Entry) (pointer lfs.Pointer, size int64) {
	if e.Path == "" {
		return pointer, 0
	}
	f, err := r.openRaw(e)
	if err != nil {
		return pointer, 0
	}
	defer f.Close()
	if pointer, err := f.AsPointer(); err == nil {
		return pointer, pointer.Size
	}
	return pointer, f.Size()
}
