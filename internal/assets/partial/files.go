package partial

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/table"
	"github.com/git-nuif/git-nuif/lfs"
)

// An Action is what became of a file.
type Action string

// The actions.
const (
	WasLoaded   Action = "loaded"
	WasUnloaded Action = "unloaded"
	WasKept     Action = "kept"
	Failed      Action = "failed"
)

// A FileRow is a file that a load or an unload was about.
type FileRow struct {
	Action Action `json:"action"`
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	Reason string `json:"reason,omitempty"`
}

// Cells makes it a table.Row.
func (r FileRow) Cells() []table.Cell {
	return []table.Cell{table.Text("action", string(r.Action)), table.Text("file", r.File), table.Bytes("bytes", r.Bytes), table.Text("reason", r.Reason)}
}

// Outcome is the report of a load or an unload.
type Outcome = assets.Report[FileRow]

// tally words how many files had an action, and their size.
func tally(rows []FileRow, action Action) (n int, words string) {
	var bytes int64
	for _, row := range rows {
		if row.Action == action {
			n, bytes = n+1, bytes+row.Bytes
		}
	}
	return n, fmt.Sprintf("%s (%s)", plaintext.Count(n, "file"), plaintext.Size(bytes))
}

// Complete reports whether every file that was to change did.
func Complete(o *Outcome) bool {
	failed, _ := tally(o.Rows, Failed)
	kept, _ := tally(o.Rows, WasKept)
	return failed+kept == 0
}

// A workTree swaps pointers and content. It never changes what is staged.
type workTree struct {
	repo   *git.Repo
	source *snapshot.Source
	// staged lacks the files that are in conflict.
	staged  map[string]git.Entry
	swapped []journal.Swap
}

func openWorkTree(repo *git.Repo) (*workTree, error) {
	entries, err := repo.Recursively().ListIndex()
	w := &workTree{repo: repo, source: snapshot.NewSource(repo, snapshot.Offline), staged: make(map[string]git.Entry, len(entries))}
	for _, e := range entries {
		if e.Stage == git.Merged {
			w.staged[e.Path] = e
		}
	}
	return w, err
}

// storeOf returns the LFS store of the repository that holds a path.
func (w *workTree) storeOf(path string) (*lfs.Store, error) { return w.source.Holding(path).Store() }

// fill replaces a pointer with its content, checked against the pointer as it is copied.
func (w *workTree) fill(path string, pointer lfs.Pointer) error {
	store, err := w.storeOf(path)
	if err != nil {
		return err
	}
	content, err := store.Open(pointer)
	if err != nil {
		return err
	}
	defer content.Close()
	return w.swap(journal.Swap{Path: path, Object: pointer, Filled: true}, func(out io.Writer) error {
		if found, err := lfs.PointerTo(io.TeeReader(content, out)); err != nil || found != pointer {
			return errors.Join(err, lfs.ErrDamaged)
		}
		f, err := snapshot.OpenInside(w.repo, path)
		if err != nil {
			return err
		}
		defer f.Close()
		if still, _ := f.AsPointer(); still != pointer {
			return errModified
		}
		return nil
	})
}

var errModified = errors.New("modified")

// stagedPointer returns the pointer that the index has for a path, and its exact text.
func (w *workTree) stagedPointer(path string) (pointer lfs.Pointer, text []byte, err error) {
	err = w.repo.ReadLocalBlob(w.staged[path].ID, func(blob git.Blob) (err error) {
		text, err = io.ReadAll(io.LimitReader(blob, lfs.MaxPointerSize))
		return err
	})
	if err == nil {
		pointer, err = lfs.ParsePointer(text)
	}
	return pointer, text, err
}

// empty replaces a file with its pointer, if the two agree, once the store has a sound copy.
func (w *workTree) empty(path string, pointer lfs.Pointer, text []byte) error {
	before, err := os.Stat(w.repo.Abs(path))
	if err != nil {
		return err
	}
	if err := w.secure(path, pointer); err != nil {
		return err
	}
	return w.swap(journal.Swap{Path: path, Object: pointer}, func(out io.Writer) error {
		if now, err := os.Stat(w.repo.Abs(path)); err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) {
			return errModified
		}
		_, err := out.Write(text)
		return err
	})
}

func (w *workTree) secure(path string, pointer lfs.Pointer) error {
	store, err := w.storeOf(path)
	if err != nil {
		return err
	}
	f, err := snapshot.OpenInside(w.repo, path)
	if err != nil {
		return err
	}
	defer f.Close()
	found, err := lfs.PointerTo(f.Reader())
	if err == nil && found == pointer && store.Verify(pointer) != nil {
		found, err = store.Put(f.Reader())
	}
	if err == nil && found != pointer {
		return errModified
	}
	return err
}

func (w *workTree) swap(s journal.Swap, write func(io.Writer) error) error {
	file, err := w.repo.Inside(s.Path)
	if err == nil {
		err = atomicfile.Write(file, write)
	}
	if err == nil {
		w.swapped = append(w.swapped, s)
	}
	return err
}

// finish has Git look at the swapped files again, and saves the list, with a record for undo.
func (w *workTree) finish(command string, saved *list) error {
	tx, err := journal.BeginIn(w.repo, command)
	if err != nil {
		return err
	}
	defer tx.Close()
	var entries []git.Entry
	for _, s := range w.swapped {
		if e, ok := w.staged[s.Path]; ok {
			entries = append(entries, e)
		}
	}
	tx.Swapped(w.swapped...)
	return errors.Join(w.repo.Refresh(entries), saved.write(w.repo, tx), tx.Commit())
}

func reasonOf(err error) string {
	e := diag.From(err)
	if e.Remedy != "" {
		return e.Message + "; " + e.Remedy
	}
	return e.Message
}
