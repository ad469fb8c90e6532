// Package atomicfile replaces a file whole or not at all: new content goes to
// a temporary file beside it, which is then renamed into place.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Codes of this package's errors.
const (
	InUse       diag.Code = "file.in-use"
	WriteFailed diag.Code = "file.write-failed"
)

// WriteFile replaces the file at path with data.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// CopyOf is the argument of Write for another file's content.
func CopyOf(path string) func(io.Writer) error {
	return func(w io.Writer) error {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		_, err = io.Copy(w, f)
		return err
	}
}

// Write replaces the file at path with what write produces. An existing file
// keeps its permissions, so one that Git LFS made read-only stays read-only. On
// any error the file is as it was.
func Write(path string, write func(io.Writer) error) error {
	if isSpecial(path) {
		return writeSpecial(path, write)
	}
	temp := TempName(path)
	if err := Prepare(temp, path, write); err != nil {
		return err
	}
	if err := Replace(temp, path); err != nil {
		_ = os.Remove(temp)
		return err
	}
	return nil
}

// isSpecial follows only the system's own links, such as /dev/stdout. Any other
// may have been committed, and is replaced like a file.
func isSpecial(path string) bool {
	stat := os.Lstat
	if dir := filepath.Dir(path); dir == "/dev" || dir == "/dev/fd" || dir == "/proc/self/fd" {
		stat = os.Stat
	}
	info, err := stat(path)
	return err == nil && !info.Mode().IsRegular() && info.Mode()&fs.ModeSymlink == 0
}

// writeSpecial writes to a device or a pipe, which a rename would destroy.
func writeSpecial(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return failure(path, err)
	}
	return errors.Join(write(f), f.Close())
}

// TempName returns an unused name in path's folder. It does not contain path's
// own name, which may already be as long as a name can be.
func TempName(path string) string {
	return filepath.Join(filepath.Dir(path), ".nuif-"+rand.Text()[:12]+".tmp")
}

// IsTemp reports whether a path is named like this program's temporary files.
func IsTemp(path string) bool {
	return strings.HasSuffix(path, ".tmp") && strings.HasPrefix(filepath.Base(path), ".nuif-")
}

// Prepare is the first half of Write: it creates temp, durably and with the
// permissions of path. On an error temp does not exist.
func Prepare(temp, path string, write func(io.Writer) error) (err error) {
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure(path, err)
	}
	defer func() {
		if err != nil {
			_ = f.Close()
			_ = os.Remove(temp)
		}
	}()
	buffered := bufio.NewWriterSize(f, 16<<10)
	writeErr := write(buffered)
	// The buffer remembers a failed write, so the disk's error wins over its echo from write.
	if err := buffered.Flush(); err != nil {
		return failure(path, err)
	}
	if writeErr != nil {
		return writeErr
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return failure(path, err)
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		if err := os.Chmod(temp, info.Mode().Perm()); err != nil {
			return failure(path, err)
		}
	}
	return nil
}

// Replace is the second half of Write: it renames temp over path.
func Replace(temp, path string) error {
	if err := rename(temp, path); err != nil {
		return failure(path, err)
	}
	return nil
}

// Remove deletes a file, read-only or not. One that is already gone is no error.
func Remove(path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return failure(path, err)
	}
	return nil
}

func failure(path string, err error) error {
	if heldOpen(path, err) {
		return diag.Refuse(InUse, "another program has the file open, so nothing was changed").
			In(path).WithRemedy("close it in Unreal and try again")
	}
	// The system's error names the temporary file, which means nothing to the user.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return diag.New(WriteFailed, "cannot write: %w", err).In(path)
}
