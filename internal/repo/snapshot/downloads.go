package snapshot

import (
	"cmp"
	"maps"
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
	queueMu  sync.Mutex
	expected []git.Entry

	mu sync.Mutex
	// tried holds how the download of each object ended.
	tried     map[lfs.Pointer]error
	fruitless int
	failure   error
}

// Expect names versions that will be opened soon, so that a download can bring them along.
func (s *Source) Expect(entries ...git.Entry) {
	if d := &s.downloads; s.network == Download {
		d.queueMu.Lock()
		defer d.queueMu.Unlock()
		d.expected = append(d.expected, entries...)
	}
}

// FetchFor is Fetch for the objects of some files, by their paths. Each comes from the server of the repository that holds it.
func (s *Source) FetchFor(pointers map[string]lfs.Pointer) {
	batches := map[*Source][]lfs.Pointer{}
	for _, path := range slices.Sorted(maps.Keys(pointers)) {
		home := s.Holding(path)
		batches[home] = append(batches[home], pointers[path])
	}
	for home, batch := range batches {
		home.Fetch(batch...)
	}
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

// Fetch downloads in one batch those objects that the store lacks, and then expected
// ones while the batch is small. What fails is reported when it is opened.
func (s *Source) Fetch(pointers ...lfs.Pointer) {
	if s.network == Offline || len(pointers) == 0 {
		return
	}
	store, err := s.store()
	if err != nil {
		return
	}
	d := &s.downloads
	d.mu.Lock()
	defer d.mu.Unlock()
	var batch []lfs.Pointer
	var size int64
	want := func(p lfs.Pointer) {
		if _, tried := d.tried[p]; p.OID != "" && !tried && !store.Has(p) {
			batch, size, d.tried[p] = append(batch, p), size+p.Size, nil
		}
	}
	for _, p := range pointers {
		want(p)
	}
	if len(batch) == 0 {
		return
	}
	if d.fruitless < maxFruitless {
		lister := cmp.Or(s.lister, s)
		for size < maxBatchBytes {
			e, more := lister.downloads.next()
			if !more {
				break
			}
			if p, _ := lister.Peek(e); lister.homeOfEntry(e) == s {
				want(p)
			}
		}
		d.failure = store.Fetch(batch...)
		if d.fruitless++; slices.ContainsFunc(batch, store.Has) {
			d.fruitless = 0
		}
	}
	for _, p := range batch {
		d.tried[p] = d.failure
	}
}

// whyMissing explains an object that the store lacks.
func (d *downloads) whyMissing(p lfs.Pointer) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return cmp.Or(d.tried[p], lfs.ErrMissing)
}

// Peek returns the pointer that a version is, if any, and the size of its content. It downloads no LFS object.
func (s *Source) Peek(e git.Entry) (pointer lfs.Pointer, size int64) {
	var found lfs.Pointer
	switch {
	case e.Path == "":
	case e.ID == "":
		found = s.peek(e)
	default:
		found = s.peeked.Get(e.ID, func() lfs.Pointer { return s.peek(e) })
	}
	if found.OID != "" {
		pointer = found
	}
	return pointer, found.Size
}

// peek gives only a size for a version that is no pointer.
func (s *Source) peek(e git.Entry) lfs.Pointer {
	f, err := s.OpenRawVersion(e)
	if err != nil {
		return lfs.Pointer{}
	}
	defer f.Close()
	if pointer, err := f.AsPointer(); err == nil {
		return pointer
	}
	return lfs.Pointer{Size: f.Size()}
}
