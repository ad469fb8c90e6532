package snapshot

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// objects reads blobs with go-git, in this process.
//
// It uses only go-git's readers of packs and loose objects. The rest would add
// milliseconds to the start of every driver, and refuses to open repositories with
// worktreeConfig or reftable. It never concludes that a blob is absent: shared and
// partial clones and SHA-256 have blobs that only Git finds.
type objects struct {
	dir   string
	mu    sync.Mutex
	packs []*packfile.Packfile
	// listed is whether the packs have been looked for.
	listed bool
}

// blob returns a blob's content, or false when Git must be asked.
func (o *objects) blob(id string) (data []byte, found bool) {
	if !plumbing.IsHash(id) {
		return nil, false
	}
	if data, found = o.loose(id); found {
		return data, true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.listed {
		o.listed = true
		o.openPacks()
	}
	for _, pack := range o.packs {
		offset, err := pack.FindOffset(plumbing.NewHash(id))
		if err != nil {
			continue
		}
		if size, err := pack.GetSizeByOffset(offset); err != nil || size > maxInMemory {
			return nil, false
		}
		object, err := pack.Get(plumbing.NewHash(id))
		if err != nil {
			return nil, false
		}
		content, err := object.Reader()
		if err != nil {
			return nil, false
		}
		return readBlob(content, object.Type(), object.Size())
	}
	return nil, false
}

func (o *objects) loose(id string) ([]byte, bool) {
	f, err := os.Open(filepath.Join(o.dir, id[:2], id[2:]))
	if err != nil {
		return nil, false
	}
	defer f.Close()
	content, err := objfile.NewReader(f)
	if err != nil {
		return nil, false
	}
	// A header that cannot be read gives a kind that is no blob.
	kind, size, _ := content.Header()
	return readBlob(content, kind, size)
}

func readBlob(content io.ReadCloser, kind plumbing.ObjectType, size int64) ([]byte, bool) {
	defer content.Close()
	if kind != plumbing.BlobObject || size < 0 || size > maxInMemory {
		return nil, false
	}
	data := make([]byte, size)
	_, err := io.ReadFull(content, data)
	return data, err == nil
}

func (o *objects) openPacks() {
	dir := filepath.Join(o.dir, "pack")
	entries, _ := os.ReadDir(dir)
	bases := cache.NewObjectLRU(4 * maxInMemory)
	for _, entry := range entries {
		stem, isIndex := strings.CutSuffix(filepath.Join(dir, entry.Name()), ".idx")
		if !isIndex {
			continue
		}
		if index := readIndex(stem + ".idx"); index != nil {
			if f, err := osfs.Default.Open(stem + ".pack"); err == nil {
				o.packs = append(o.packs, packfile.NewPackfileWithCache(index, nil, f, bases, 0))
			}
		}
	}
}

func readIndex(name string) *idxfile.MemoryIndex {
	f, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	index := idxfile.NewMemoryIndex()
	if idxfile.NewDecoder(f).Decode(index) != nil {
		return nil
	}
	return index
}

func (o *objects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, pack := range o.packs {
		_ = pack.Close()
	}
	o.packs = nil
}
