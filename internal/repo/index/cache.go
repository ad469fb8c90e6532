package index

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// A cache file is this line, a table of strings, the records, and a CRC-32 of all that. Numbers are varints, and a
// string is its length and its bytes. Raise the version when the layout changes, or what is taken from a header.
const cacheHeading = "git-nuif header index, version 1\n"

const (
	// timestampGrain is the coarsest that file systems keep times. A file that is younger can change
	// again and keep its time.
	timestampGrain = 2 * time.Second
	// spareRecords is the least room for blobs of other revisions.
	spareRecords = 20000
)

var errCacheDamaged = errors.New("damaged cache")

// A key is a blob's id, or a path with the size and time of its file.
type key struct {
	name           string
	size, modified int64
}

func keyOf(e *snapshot.Entry) key {
	if e.ID != "" {
		return key{name: e.ID}
	}
	return key{e.Path, e.Size, e.ModTime.UnixNano()}
}

type record struct {
	key key
	Package
}

type cache struct {
	strings []string
	records []record
	byKey   map[key]int32
}

// cacheFile is "" for files that are no repository's.
func cacheFile(snap *snapshot.Snapshot) string {
	switch repo, err := snap.Repo(); {
	case err != nil:
		return ""
	case snap.Root == "":
		return filepath.Join(repo.CommonDir, "nuif", "headers-of-blobs")
	case snap.Root == repo.Root:
		return filepath.Join(repo.GitDir, "nuif", "headers-of-files")
	}
	return ""
}

// lasts reports whether what was learned of a file holds for as long as its key does.
// An unreadable file is tried again, since the cause may pass.
func lasts(pkg *Package, e *snapshot.Entry, now time.Time) bool {
	return (pkg.State == Known || pkg.State == Missing && pkg.OID != "") &&
		(e.ID != "" || now.Sub(e.ModTime).Abs() > timestampGrain)
}

// updated returns the records of a snapshot, and after them the most recent of other blobs.
func (c *cache) updated(packages []Package, entries []*snapshot.Entry, now time.Time) []keyed {
	kept := make([]keyed, 0, len(packages))
	replaced := make([]bool, len(c.records))
	for i, e := range entries {
		if lasts(&packages[i], e, now) {
			kept = append(kept, keyed{keyOf(e), &packages[i]})
		}
		if at, ok := c.byKey[keyOf(e)]; ok {
			replaced[at] = true
		}
	}
	room := len(kept) + max(len(kept)/2, spareRecords)
	for i := range c.records {
		r := &c.records[i]
		if isBlob := r.key == (key{name: r.key.name}); isBlob && !replaced[i] && int(c.byKey[r.key]) == i && len(kept) < room {
			kept = append(kept, keyed{r.key, &r.Package})
		}
	}
	return kept
}

type keyed struct {
	key key
	pkg *Package
}

func saveCache(file string, names []string, records []keyed) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, encodeCache(names, records))
}

// encodeCache leaves out the names that no record uses any more.
func encodeCache(names []string, records []keyed) []byte {
	places := make([]uint32, len(names)) // one more than the new place
	var used []string
	references := 0
	for _, r := range records {
		references += len(r.pkg.references)
		for _, ref := range r.pkg.references {
			if places[ref.name()] == 0 {
				used = append(used, names[ref.name()])
				places[ref.name()] = uint32(len(used))
			}
		}
	}
	b := append(make([]byte, 0, 64*len(used)+192*len(records)+4*references), cacheHeading...)
	number := func(n int64) { b = binary.AppendUvarint(b, uint64(n)) }
	text := func(s string) { b = append(binary.AppendUvarint(b, uint64(len(s))), s...) }
	number(int64(len(used)))
	for _, name := range used {
		text(name)
	}
	number(int64(len(records)))
	number(int64(references))
	for _, r := range records {
		text(r.key.name)
		number(r.key.size)
		number(r.key.modified)
		flags := int64(r.pkg.State) << 1
		if r.pkg.Streams {
			flags |= 1
		}
		number(flags)
		number(r.pkg.Size)
		text(r.pkg.OID)
		for _, field := range r.pkg.fields() {
			text(*field)
		}
		number(int64(len(r.pkg.references)))
		for _, ref := range r.pkg.references {
			number(int64(newReference(places[ref.name()]-1, ref.kind())))
		}
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// loadCache returns an empty cache in place of one that is absent, damaged or of another version.
func loadCache(file string) *cache {
	data, err := os.ReadFile(file)
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return &cache{}
	}
	c, err := decodeCache(string(data[:end]))
	if err != nil {
		return &cache{}
	}
	return c
}

// decodeCache makes every string a part of data, which spares a million allocations.
func decodeCache(data string) (*cache, error) {
	rest, ok := strings.CutPrefix(data, cacheHeading)
	d := decoder{rest: rest, failed: !ok}
	c := &cache{strings: make([]string, d.count(1))}
	for i := range c.strings {
		c.strings[i] = d.text()
	}
	const shortestRecord = 14
	c.records = make([]record, d.count(shortestRecord))
	c.byKey = make(map[key]int32, len(c.records))
	room := make([]reference, d.count(1))
	for i := range c.records {
		r := &c.records[i]
		r.key = key{d.text(), d.number(), d.number()}
		flags := d.number()
		r.State, r.Streams = State(flags>>1), flags&1 != 0
		r.Size, r.OID = d.number(), d.text()
		for _, field := range r.fields() {
			*field = d.text()
		}
		n := d.count(1)
		if n > len(room) {
			return nil, errCacheDamaged
		}
		r.references, room = room[:n:n], room[n:]
		for j := range r.references {
			r.references[j] = reference(d.number())
			d.failed = d.failed || int(r.references[j].name()) >= len(c.strings)
		}
		c.byKey[r.key] = int32(i)
	}
	if d.failed || d.rest != "" {
		return nil, errCacheDamaged
	}
	return c, nil
}

// A decoder gives zeros once it has failed.
type decoder struct {
	rest   string
	failed bool
}

func (d *decoder) number() int64 {
	var n uint64
	for i := 0; !d.failed && i < min(len(d.rest), binary.MaxVarintLen64); i++ {
		n |= uint64(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return int64(n)
		}
	}
	d.failed = true
	return 0
}

// count reads how many things follow, each of at least the given size.
func (d *decoder) count(size int) int {
	n := d.number()
	if n < 0 || n > int64(len(d.rest)/size) {
		d.failed = true
		return 0
	}
	return int(n)
}

func (d *decoder) text() (s string) {
	n := d.count(1)
	s, d.rest = d.rest[:n], d.rest[n:]
	return s
}
