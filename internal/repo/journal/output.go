package journal

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// WorkTreeFor returns the work tree whose journal records a write to a file: the one around it or, for an existing
// file outside any, the one around the current folder. It is nil where there is neither. If Git cannot say, that is an error.
func WorkTreeFor(ctx context.Context, name string) (*git.Repo, error) {
	dir, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	for dir != filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		dir = filepath.Dir(dir)
	}
	repo, err := git.WorkTreeAround(ctx, dir)
	here, _ := os.Getwd()
	if info, absent := os.Lstat(name); git.Absent(err) && dir != here && absent == nil && info.Mode().IsRegular() && info.Size() > 0 {
		// Whatever is wrong with this one has nothing to do with the file.
		repo, _ = git.WorkTreeAround(ctx, ".")
	}
	if err != nil && !git.Absent(err) {
		e := diag.From(err).In(name)
		e.Message = "is not written, because no undo record can be kept: " + e.Message
		return nil, e
	}
	return repo, nil
}

// WriteFile is a whole transaction of one file. That may also be a device, such as /dev/stdout.
func WriteFile(ctx context.Context, path, command string, write func(io.Writer) error) error {
	return Expect(ctx, path).Write(command, write)
}

// Output is a file that a command will write once its work is done.
type Output struct {
	path string
	// repo is nil where no record can be kept.
	repo  *git.Repo
	found func() error
}

// Expect is the first half of WriteFile. Git looks for the file's work tree while the caller goes on.
func Expect(ctx context.Context, path string) *Output {
	o := &Output{path: path}
	o.found = ahead.Start(func() (err error) {
		if info, absent := os.Stat(path); absent != nil || info.Mode().IsRegular() {
			o.repo, err = WorkTreeFor(ctx, path)
		}
		if o.repo != nil {
			// The journal will want these, and meets any error again.
			outermost, _ := o.repo.Outermost()
			_, _ = outermost.Config()
		}
		return err
	})
	return o
}

// Write is the second half of WriteFile.
func (o *Output) Write(command string, write func(io.Writer) error) error {
	if err := o.found(); err != nil {
		return err
	} else if o.repo == nil {
		return atomicfile.Write(o.path, write)
	}
	tx, err := BeginIn(o.repo, command)
	if err != nil {
		return err
	}
	defer tx.Close()
	if err := tx.Write(o.path, write); err != nil {
		return err
	}
	return tx.Commit()
}
