package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Content names bytes by their SHA-256, which is also their id in Git LFS. The
// empty Content is a file that does not exist.
type Content string

func (j *Journal) contentPath(c Content) string { return filepath.Join(j.dir, "content", string(c)) }

// hashed copies what write produces to w.
func hashed(w io.Writer, write func(io.Writer) error) (Content, error) {
	hash := sha256.New()
	err := write(io.MultiWriter(w, hash))
	return Content(hex.EncodeToString(hash.Sum(nil))), err
}

// contentOf hashes the file at path.
func contentOf(path string) (Content, error) {
	c, err := hashed(io.Discard, atomicfile.CopyOf(path))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return c, err
}

// keep stores what write produces. A failure of the disk names the file that it is for.
func (j *Journal) keep(file string, write func(io.Writer) error) (c Content, err error) {
	if err := j.step(); err != nil {
		return "", err
	}
	unnamed := j.contentPath("new")
	temp := atomicfile.TempName(unnamed)
	err = atomicfile.Prepare(temp, unnamed, func(w io.Writer) (err error) {
		c, err = hashed(w, write)
		return err
	})
	if err == nil {
		err = atomicfile.Replace(temp, j.contentPath(c))
		j.share(j.contentPath(c))
	}
	if diag.Is(err, atomicfile.WriteFailed) {
		return "", diag.From(err).In(file)
	}
	return c, err
}

// stored writes kept content, and fails unless it still has its hash.
func (j *Journal) stored(r *Record, c Content, file string) func(io.Writer) error {
	return func(w io.Writer) error {
		found, err := hashed(w, j.copyOf(r, c))
		if errors.Is(err, fs.ErrNotExist) || err == nil && found != c {
			return diag.New(Damaged, "the journal's copy of this file is lost or damaged").In(file)
		}
		return err
	}
}
