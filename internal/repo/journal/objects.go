package journal

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

// Swap is a file whose LFS pointer a command replaced by its content, or the reverse.
type Swap struct {
	// Path is from the work tree's root.
	Path   string
	Object lfs.Pointer
	Filled bool
}

// Swapped records swaps that have already happened. They lose nothing one by
// one, and can amount to gigabytes, so the record holds only their LFS ids.
func (tx *Transaction) Swapped(swaps ...Swap) {
	for _, s := range swaps {
		f := File{Path: tx.journal.fromSubmodule(s.Path), Before: Content(s.Object.OID), After: pointerContent(s.Object), Object: &s.Object}
		if s.Filled {
			f.Before, f.After = f.After, f.Before
		}
		tx.swapped = append(tx.swapped, f)
	}
}

func pointerContent(p lfs.Pointer) Content {
	c, _ := hashed(io.Discard, Bytes(p.Bytes()))
	return c
}

// version writes one of a recorded file's two versions, from wherever that is kept.
func (j *Journal) version(r *Record, f File, c Content) func(io.Writer) error {
	switch {
	case f.Object == nil:
		return j.stored(r, c, f.Path)
	case c != Content(f.Object.OID):
		return Bytes(f.Object.Bytes())
	}
	return func(w io.Writer) error {
		content, err := snapshot.NewSource(j.repo, snapshot.Download).Holding(f.Path).OpenPointer(*f.Object, f.Path)
		if err != nil {
			return err
		}
		defer content.Close()
		if found, err := lfs.PointerTo(io.TeeReader(content.Reader(), w)); err != nil || found != *f.Object {
			return diag.New(Damaged, "%w", errors.Join(err, lfs.ErrDamaged)).In(f.Path)
		}
		return nil
	}
}

// secureObjects has the LFS store hold the content of each swap in r: one that
// comes back is downloaded, and one that leaves the work tree is saved from there.
func (j *Journal) secureObjects(r *Record) error {
	source := snapshot.NewSource(j.repo, snapshot.Download)
	coming := map[string]lfs.Pointer{}
	for _, f := range r.Files {
		if !f.isSwap() {
			continue
		}
		store, err := source.Holding(f.Path).Store()
		switch _, to := r.ends(f); {
		case err != nil:
			return err
		case to == Content(f.Object.OID):
			coming[f.Path] = *f.Object
		case store.Verify(*f.Object) != nil:
			file, err := os.Open(j.abs(f.Path))
			if err != nil {
				return err
			}
			_, err = store.Put(file)
			if err := errors.Join(err, file.Close()); err != nil {
				return err
			}
		}
	}
	source.FetchFor(coming)
	return nil
}

func (f File) isSwap() bool { return f.Object != nil }

// refreshSwapped keeps Git from taking r's swapped files for modified.
func (j *Journal) refreshSwapped(r *Record) error {
	swapped := map[string]bool{}
	for _, f := range r.Files {
		swapped[f.Path] = f.isSwap()
	}
	if !slices.ContainsFunc(r.Files, File.isSwap) {
		return nil
	}
	entries, err := j.repo.Recursively().ListIndex()
	if err != nil {
		return err
	}
	return j.repo.Refresh(slices.DeleteFunc(entries, func(e git.Entry) bool { return !swapped[e.Path] || e.Stage != git.Merged }))
}
