package snapshot

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// OpenArgument opens what a user typed for a file: a path, "-" for standard
// input, or Git's REV:PATH (also :PATH and :2:PATH). It follows an LFS pointer,
// and downloads its content if need be.
func (s *Source) OpenArgument(arg string) (*File, error) { return s.follow(s.OpenRawArgument(arg)) }

// NamesRevision reports whether an argument is REV:PATH. An existing file wins.
func NamesRevision(arg string) bool {
	if !strings.Contains(arg[len(filepath.VolumeName(arg)):], ":") {
		return false
	}
	_, err := os.Lstat(arg)
	return err != nil
}

// OpenRawArgument is OpenArgument without following a pointer.
func (s *Source) OpenRawArgument(arg string) (*File, error) {
	if arg == "-" {
		return Spool("standard input", func(w io.Writer) error {
			_, err := io.Copy(w, os.Stdin)
			return err
		})
	}
	if !NamesRevision(arg) {
		abs, _ := filepath.Abs(arg)
		return s.atHome(abs)(OpenPath(arg))
	}
	repo, err := s.repo()
	if err != nil {
		return nil, diag.From(err).In(arg)
	}
	// A shell on Windows completes paths with backslashes, which Git does not take here.
	id, err := repo.Resolve(filepath.ToSlash(arg))
	if diag.Is(err, git.UnknownRevision) {
		if f, err := s.openInSubmodule(repo, filepath.ToSlash(arg)); f != nil || err != nil {
			return f, err
		}
		return nil, diag.New(diag.FileNotFound, "%w, on disk or in that revision", fs.ErrNotExist).In(arg).
			WithRemedy("in REV:PATH the path starts at the repository's root, or with ./")
	} else if err != nil {
		return nil, err
	}
	return s.openRawBlob(id, arg, "")
}

// IsFolder reports whether an argument names a folder on disk.
func IsFolder(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && info.IsDir()
}
