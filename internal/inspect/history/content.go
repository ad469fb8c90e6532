package history

import (
	"bytes"
	"io"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

// Matches reports whether a version on disk has the content of one that Git stores.
// It downloads no LFS object.
func (v *Version) Matches(inGit *Version) bool {
	disk, diskErr := v.raw()
	stored, storedErr := inGit.raw()
	if diskErr != nil || storedErr != nil {
		return false
	}
	if pointer, err := stored.AsPointer(); err == nil && pointer.Size == disk.Size() {
		found, err := lfs.PointerTo(disk.Reader())
		return err == nil && found == pointer
	}
	return stored.Size() == disk.Size() && sameBytes(stored, disk)
}

func sameBytes(a, b *snapshot.File) bool {
	size := min(a.Size(), 32<<10)
	x, y := make([]byte, size), make([]byte, size)
	for at := int64(0); at < a.Size(); at += size {
		n, _ := a.ReadAt(x, at)
		m, _ := b.ReadAt(y, at)
		if int64(n) != min(size, a.Size()-at) || !bytes.Equal(x[:n], y[:m]) {
			return false
		}
	}
	return true
}

// Copy writes a version's content, and fails if LFS's store has other bytes than the pointer names.
func (r *Reader) Copy(w io.Writer, e git.Entry) error {
	f, err := r.Open(e)
	if err != nil {
		return err
	}
	defer f.Close()
	copied, err := lfs.PointerTo(io.TeeReader(f.Reader(), w))
	if err == nil && f.Pointer != nil && copied != *f.Pointer {
		return diag.New(snapshot.ContentMissing, "%w", lfs.ErrDamaged).In(f.Name).WithRemedy("run `git lfs fsck`, then `git lfs fetch --all`")
	}
	return err
}
