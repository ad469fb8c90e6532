package snapshot

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"

	"github.com/git-nuif/git-nuif/core/ahead"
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
	packs func() []*pack
}

// newObjects reads the packs' indices on another core, while Git looks for the first commit.
func newObjects(dir string) *objects {
	return &objects{dir: dir, packs: ahead.Start(func() []*pack { return openPacks(filepath.Join(dir, "pack")) })}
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
	for _, pack := range o.packs() {
		if offset, err := pack.index.FindOffset(plumbing.NewHash(id)); err == nil {
			return pack.blobAt(offset, 0)
		}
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
	if kind, size, _ := content.Header(); kind == plumbing.BlobObject {
		return readWhole(content, size)
	}
	return nil, false
}

// readWhole reads on to the end, where the checksum is.
func readWhole(content io.ReadCloser, size int64) ([]byte, bool) {
	defer content.Close()
	if size < 0 || size > maxInMemory {
		return nil, false
	}
	data := make([]byte, size)
	_, err := io.ReadFull(content, data)
	rest, damage := io.CopyN(io.Discard, content, 1)
	return data, err == nil && rest == 0 && errors.Is(damage, io.EOF)
}

func (o *objects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, pack := range o.packs() {
		_ = pack.file.Close()
	}
}
