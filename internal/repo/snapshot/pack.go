package snapshot

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/klauspost/compress/zlib"
)

// pack follows chains of deltas with go-git's index, scanner and patcher. Its Packfile
// type would do the same three times slower, since it hashes and copies each link.
type pack struct {
	index   *idxfile.MemoryIndex
	file    *os.File
	scanner *packfile.Scanner
	// recent holds blobs by offset. One version is mostly a delta against its neighbour.
	recent *cache.BufferLRU
}

func openPacks(dir string) (packs []*pack) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		stem, isIndex := strings.CutSuffix(filepath.Join(dir, entry.Name()), ".idx")
		if !isIndex {
			continue
		}
		if index := readIndex(stem + ".idx"); index != nil {
			if f, err := os.Open(stem + ".pack"); err == nil {
				packs = append(packs, &pack{index, f, packfile.NewScanner(f), cache.NewBufferLRU(4 * maxInMemory)})
			}
		}
	}
	return packs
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

// blobAt returns a blob's content, which the caller must not change, or false when Git must be asked.
func (p *pack) blobAt(offset int64, depth int) (data []byte, found bool) {
	// Git writes no longer chain, so one that is longer is a loop.
	const longestChain = 4095
	if data, found = p.recent.Get(offset); found || depth > longestChain {
		return data, found
	}
	header, data, found := p.entryAt(offset)
	if found && header.Type.IsDelta() {
		data, found = p.patched(header, data, depth)
	}
	if found {
		p.recent.Put(offset, data)
	}
	return data, found
}

func (p *pack) entryAt(offset int64) (*packfile.ObjectHeader, []byte, bool) {
	header, err := p.scanner.SeekObjectHeader(offset)
	if err != nil || header.Type != plumbing.BlobObject && !header.Type.IsDelta() {
		return nil, nil, false
	}
	// Seeking tells where the scanner stood, which is at the content.
	start, err := p.scanner.SeekFromStart(0)
	if err != nil {
		return nil, nil, false
	}
	content, err := zlib.NewReader(bufio.NewReaderSize(io.NewSectionReader(p.file, start, math.MaxInt64-start), 32<<10))
	if err != nil {
		return nil, nil, false
	}
	data, found := readWhole(content, header.Length)
	return header, data, found
}

func (p *pack) patched(header *packfile.ObjectHeader, delta []byte, depth int) ([]byte, bool) {
	at, err := header.OffsetReference, error(nil)
	if header.Type == plumbing.REFDeltaObject {
		at, err = p.index.FindOffset(header.Reference)
	}
	// A delta starts with the sizes of its base and of its result.
	_, n := binary.Uvarint(delta)
	if size, _ := binary.Uvarint(delta[max(n, 0):]); err != nil || size > maxInMemory {
		return nil, false
	}
	base, found := p.blobAt(at, depth+1)
	if !found {
		return nil, false
	}
	data, err := packfile.PatchDelta(base, delta)
	return data, err == nil
}
