package verify

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// backup holds each package as it was, since the editor saves in place and not through the journal.
type backup struct {
	repo *git.Repo
	// dir has the folders "before" and "after". It stays unless all goes well, and so outlasts a kill.
	dir      string
	packages []*Package
	modes    map[*Package]fs.FileMode
}

// backUp copies the packages, and makes them writable: the editor does not save a `lockable` file that nobody has locked.
func backUp(repo *git.Repo, parent string, packages []*Package) (*backup, error) {
	dir, err := os.MkdirTemp(parent, "copies-")
	if err != nil {
		return nil, err
	}
	b := &backup{repo: repo, dir: dir, modes: map[*Package]fs.FileMode{}}
	for _, p := range packages {
		if p.target == nil {
			continue
		}
		info, err := os.Stat(repo.Abs(p.Path))
		if err := errors.Join(err, copyFile(repo.Abs(p.Path), b.copyOf(p, "before"))); err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
		b.packages, b.modes[p] = append(b.packages, p), info.Mode().Perm()
	}
	for p, mode := range b.modes {
		// If this fails, the editor reports the package that it cannot save.
		_ = os.Chmod(repo.Abs(p.Path), mode|0o200)
	}
	return b, nil
}

func (b *backup) copyOf(p *Package, when string) string {
	return filepath.Join(b.dir, when, filepath.FromSlash(p.Path))
}

// record puts back every package that the editor wrote, and then lands the good saves as one transaction.
func (b *backup) record(tx *journal.Transaction) (err error) {
	for _, p := range b.packages {
		err = errors.Join(err, b.takeBack(p))
	}
	for _, p := range b.packages {
		if err == nil && p.Verdict == Saved {
			err = tx.WriteInside(p.Path, atomicfile.CopyOf(b.copyOf(p, "after")))
		}
	}
	if err == nil {
		err = tx.Commit()
	}
	if err != nil {
		return diag.From(err).WithRemedy("the packages from before and after the editor's save are in %s", b.dir)
	}
	return os.RemoveAll(b.dir)
}

func (b *backup) takeBack(p *Package) error {
	file := b.repo.Abs(p.Path)
	_, damage := snapshot.Once(snapshot.ReadHeader)(snapshot.OpenInside(b.repo, p.Path))
	switch {
	case p.Verdict != Passed:
	case damage != nil:
		p.Verdict, p.Problem = Failed, diag.From(damage).In("").WithRemedy("that is the editor's save, which was not kept")
	default:
		p.Verdict = Saved
		if err := copyFile(file, b.copyOf(p, "after")); err != nil {
			return err
		}
	}
	// A crash can swallow the line that says that a save began.
	if p.target.Saving || p.target.Stop != nil && damage != nil {
		if err := copyFile(b.copyOf(p, "before"), file); err != nil {
			return err
		}
	}
	return os.Chmod(file, b.modes[p])
}

func copyFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(to, atomicfile.CopyOf(from))
}
