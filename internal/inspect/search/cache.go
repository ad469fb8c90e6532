package search

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"
)

// The cache is one file of records, which only ever grows at its end, so that several
// searches can share it. A record is its key, the length and the CRC-32 of its data, and the
// data, compressed. The file's name stands for the program and the schema that wrote it, and
// so for its format too.
type cache struct {
	// created says that this run made the file.
	created bool
	// file is nil where the cache cannot be used.
	file *os.File

	mu      sync.Mutex
	records map[key]place
	// spoiled asks for the file to be removed at the end.
	spoiled bool
}

type key [16]byte

type place struct {
	at        int64
	size, sum uint32
}

const (
	headSize    = len(key{}) + 8
	cachePrefix = "search-"
)

func keyOf(parts ...string) key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return key(sum[:len(key{})])
}

// openCache never fails: without a cache, each search reads every package.
func openCache(folder, writer string) *cache {
	c := &cache{records: map[key]place{}}
	name := filepath.Join(folder, fmt.Sprintf("%s%x", cachePrefix, keyOf(writer)))
	others, _ := os.ReadDir(folder)
	for _, other := range others {
		if strings.HasPrefix(other.Name(), cachePrefix) && other.Name() != filepath.Base(name) {
			_ = os.Remove(filepath.Join(folder, other.Name()))
		}
	}
	_ = os.MkdirAll(folder, 0o777)
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return c
	}
	c.file = file
	end, _ := file.Seek(0, io.SeekEnd)
	c.created = end == 0
	var head [headSize]byte
	for at := int64(0); at < end && !c.spoiled; {
		_, err := file.ReadAt(head[:], at)
		p := place{at + int64(headSize), binary.LittleEndian.Uint32(head[len(key{}):]), binary.LittleEndian.Uint32(head[len(key{})+4:])}
		if at = p.at + int64(p.size); err == nil && at <= end {
			c.records[key(head[:len(key{})])] = p
		} else {
			c.spoiled = true
		}
	}
	return c
}

// buffers are what one worker reads into.
type buffers struct{ packed, data, folded []byte }

func (c *cache) has(k key) bool {
	_, found := c.records[k]
	return found
}

// get returns a record's data, which lasts until b is used again.
func (c *cache) get(k key, b *buffers) ([]byte, bool) {
	p, found := c.records[k]
	if !found {
		return nil, false
	}
	b.packed = slices.Grow(b.packed[:0], int(p.size))[:p.size]
	if _, err := c.file.ReadAt(b.packed, p.at); err == nil && crc32.ChecksumIEEE(b.packed) == p.sum {
		if b.data, err = s2.Decode(b.data[:cap(b.data)], b.packed); err == nil {
			return b.data, true
		}
	}
	c.spoil()
	return nil, false
}

func (c *cache) put(k key, data []byte, b *buffers) {
	if c.file == nil {
		return
	}
	record := slices.Grow(b.packed[:0], headSize+s2.MaxEncodedLen(len(data)))
	packed := s2.Encode(record[headSize:cap(record)], data)
	record = binary.LittleEndian.AppendUint32(append(record, k[:]...), uint32(len(packed)))
	b.packed = binary.LittleEndian.AppendUint32(record, crc32.ChecksumIEEE(packed))[:headSize+len(packed)]
	if _, err := c.file.Write(b.packed); err != nil {
		c.spoil()
	}
}

func (c *cache) spoil() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spoiled = true
}

// close starts afresh a cache that is damaged, or has grown far beyond the packages that are searched.
func (c *cache) close(searched int) {
	const spareRecords, recordsPerPackage = 200_000, 8
	if c.file == nil {
		return
	}
	_ = c.file.Close()
	if c.spoiled || len(c.records) > spareRecords+recordsPerPackage*searched {
		_ = os.Remove(c.file.Name())
	}
}
