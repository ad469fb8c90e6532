package journal

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// Transaction collects changes to files, none of which shows before Commit.
// It takes paths of the file system: absolute, or from the current folder.
// Write and Remove are safe for parallel use.
type Transaction struct {
	journal *Journal
	command string

	mu      sync.Mutex
	files   map[string]File
	patch   Content
	staged  []string
	swapped []File

	// kept counts the contents. gathered are those that wait for a pack.
	kept         atomic.Int64
	gathered     map[Content][]byte
	gatheredSize int
	packs        []Content
}

// BeginIn starts a transaction in a work tree. The command is what the listing shows, such
// as "set Hero.uasset Health". Begin before reading what will be rewritten: other
// commands then wait until Close. With no work tree no record is kept.
func BeginIn(repo *git.Repo, command string) (*Transaction, error) {
	open := openTemporary
	if repo != nil {
		open = func() (*Journal, error) { return Open(repo) }
	}
	j, err := open()
	if err != nil {
		return nil, err
	}
	return &Transaction{journal: j, command: command, files: map[string]File{}, gathered: map[Content][]byte{}}, nil
}

// Bytes is the argument of Write for content in memory.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Write runs write now, and on Commit replaces or creates the file, folders
// included. Windows cannot replace an open file, so close it before then.
func (tx *Transaction) Write(path string, write func(io.Writer) error) error {
	after, err := tx.keep(path, write)
	if err != nil {
		return err
	}
	return tx.add(path, after)
}

// Remove deletes the file on Commit.
func (tx *Transaction) Remove(path string) error { return tx.add(path, "") }

// WriteInside is Write for a path from the work tree's root, which it does not trust.
func (tx *Transaction) WriteInside(path string, write func(io.Writer) error) error {
	file, err := tx.journal.repo.Inside(tx.journal.fromSubmodule(path))
	if err != nil {
		return err
	}
	return tx.Write(file, write)
}

// RemoveInside is Remove for such a path.
func (tx *Transaction) RemoveInside(path string) error {
	file, err := tx.journal.repo.Inside(tx.journal.fromSubmodule(path))
	if err != nil {
		return err
	}
	return tx.Remove(file)
}

func (tx *Transaction) add(path string, after Content) error {
	recorded, err := tx.journal.recorded(path)
	if err != nil {
		return err
	}
	file := File{Path: recorded, After: after}
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return diag.New(diag.FileAccess, "is a folder, a link or a device, and cannot be replaced").In(path)
	default:
		file.Mode = info.Mode().Perm()
		if file.Before, err = tx.keep(path, atomicfile.CopyOf(path)); err != nil {
			return err
		}
	}
	tx.mu.Lock()
	defer tx.mu.Unlock()
	tx.files[recorded] = file
	return nil
}

// SetPatch attaches the text of the patch that takes the whole transaction back.
func (tx *Transaction) SetPatch(inverse []byte) (err error) {
	tx.patch, err = tx.journal.keep("the patch", Bytes(inverse))
	return err
}

// Stage makes Commit also stage a path, given from the work tree's root. Undo
// then restores its entries in the index, a conflict's stages included.
func (tx *Transaction) Stage(path string) {
	tx.staged = append(tx.staged, tx.journal.fromSubmodule(path))
}

// Commit lands every change or none. It refuses if a file has changed since its
// Write or Remove. A transaction that changes nothing leaves no record.
func (tx *Transaction) Commit() error {
	j := tx.journal
	files := slices.SortedFunc(maps.Values(tx.files), func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	files = slices.DeleteFunc(files, func(f File) bool { return f.Before == f.After })
	if len(files)+len(tx.staged)+len(tx.swapped) == 0 {
		return nil
	}
	records, err := j.Records()
	if err != nil {
		return err
	}
	if err := tx.writePack(tx.command); err != nil {
		return err
	}
	r := &Record{Version: unpackedVersion, Packs: tx.packs, Time: time.Now().Truncate(time.Second), Command: tx.command, Files: files, Patch: tx.patch, Folder: j.folder}
	r.Number, r.Turn = next(records)
	if len(r.Packs) > 0 {
		r.Version = Version
	}
	if len(tx.staged) > 0 {
		if r.Index, err = j.planStaging(tx.staged); err != nil {
			return err
		}
	}
	if err := j.expect(r, "while the command ran", "run it again"); err != nil {
		return err
	}
	if err := j.land(r); err != nil || len(tx.swapped) == 0 {
		return err
	}
	r.Files = slices.Concat(tx.swapped, r.Files)
	return j.writeRecord(j.recordPath(r.Number), r)
}

// Close cancels what was not committed, and lets other commands in.
func (tx *Transaction) Close() {
	if tx.journal.unlock != nil && tx.journal.repo != nil {
		tx.journal.trim()
	}
	tx.journal.Close()
}
