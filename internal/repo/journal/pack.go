package journal

import (
	"archive/zip"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// To make a file and flush it costs more than to merge a small package. So once a transaction has
// kept a few contents, it gathers the small ones into packs: zip archives whose entries are named
// by their hashes. A pack is itself content.
const (
	keptSingly    = 16
	largestPacked = 1 << 20
	packSize      = 8 << 20
)

// keep stores what write produces for the file at path.
func (tx *Transaction) keep(path string, write func(io.Writer) error) (Content, error) {
	if tx.kept.Add(1) <= keptSingly {
		return tx.journal.keep(path, write)
	} else if info, err := os.Stat(path); err == nil && info.Size() > largestPacked {
		return tx.journal.keep(path, write)
	}
	content, err := snapshot.Spool(path, write)
	if err != nil {
		return "", err
	}
	defer content.Close()
	copied := func(w io.Writer) error { _, err := io.Copy(w, content.Reader()); return err }
	if content.Size() > largestPacked {
		return tx.journal.keep(path, copied)
	}
	data, err := content.Bytes()
	if err != nil {
		return "", err
	}
	c, _ := hashed(io.Discard, Bytes(data))
	tx.mu.Lock()
	defer tx.mu.Unlock()
	tx.gathered[c] = data
	tx.gatheredSize += len(data)
	if tx.gatheredSize >= packSize {
		err = tx.writePack(path)
	}
	return c, err
}

// writePack stores what has been gathered. A failure of the disk names the given file.
func (tx *Transaction) writePack(file string) error {
	if len(tx.gathered) == 0 {
		return nil
	}
	pack, err := tx.journal.keep(file, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, c := range slices.Sorted(maps.Keys(tx.gathered)) {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: string(c), Method: zip.Store})
			if err == nil {
				_, err = entry.Write(tx.gathered[c])
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	})
	if err == nil {
		tx.packs, tx.gathered, tx.gatheredSize = append(tx.packs, pack), map[Content][]byte{}, 0
	}
	return err
}

// packed is where a content lies in a pack.
type packed struct {
	offset, size int64
}

// indexOf lists a pack's contents. One that cannot be read has none.
func (j *Journal) indexOf(pack Content) map[Content]packed {
	return j.indices.Get(pack, func() map[Content]packed {
		archive, err := zip.OpenReader(j.contentPath(pack))
		if err != nil {
			return nil
		}
		defer archive.Close()
		index := map[Content]packed{}
		for _, entry := range archive.File {
			if offset, err := entry.DataOffset(); err == nil {
				index[Content(entry.Name)] = packed{offset, int64(entry.CompressedSize64)}
			}
		}
		return index
	})
}

// copyOf writes a content of a record, from one of its packs or from a file of its own.
func (j *Journal) copyOf(r *Record, c Content) func(io.Writer) error {
	for _, pack := range r.Packs {
		if at, found := j.indexOf(pack)[c]; found {
			return func(w io.Writer) error {
				f, err := os.Open(j.contentPath(pack))
				if err != nil {
					return err
				}
				defer f.Close()
				_, err = io.Copy(w, io.NewSectionReader(f, at.offset, at.size))
				return err
			}
		}
	}
	return atomicfile.CopyOf(j.contentPath(c))
}
