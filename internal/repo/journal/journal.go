// Package journal is how user commands write files. A transaction over any
// number of files lands whole or not at all, and leaves a record that undo and
// redo replay.
//
//	tx, err := journal.BeginIn(repo, "set "+file)
//	defer tx.Close()
//	… read the file …
//	err = tx.Write(file, func(w io.Writer) error { return codec.Encode(w, doc) })
//	err = tx.Commit()
//
// The journal is the folder nuif/journal in a work tree's Git directory. Submodules use their superproject's.
//
//	lock            held by the one process that may use the rest
//	content/HASH    the bytes of each file before and after, by SHA-256; many small ones share a pack
//	records/N.json  one command's files, and whether it is undone
//	pending.json    the record that is being landed
//
// Both versions of every file are in content, and pending.json is on disk,
// before any file is replaced. Whoever next takes the lock and finds
// pending.json finishes that record if all its files arrived or one of them has been
// committed, and otherwise puts back those that did.
package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
)

// Codes of this package's errors.
const (
	Nothing     diag.Code = "journal.nothing"
	FileChanged diag.Code = "journal.file-changed"
	Damaged     diag.Code = "journal.damaged"
	TooNew      diag.Code = "journal.too-new"
	Interrupted diag.Code = "journal.interrupted"
)

// Journal is one work tree's records. It is locked from Open to Close.
type Journal struct {
	// repo is nil outside a work tree, where dir is temporary.
	repo *git.Repo
	dir  string
	// folder is that of the submodule which the journal was opened from, with a slash at its end.
	folder  string
	unlock  func()
	indices pipeline.Memo[Content, map[Content]packed]
	// beforeStep runs before each write to the disk. Tests make it fail.
	beforeStep func() error
}

func directory(gitDir string) string { return filepath.Join(gitDir, "nuif", "journal") }

// Open waits for any other process that has the journal, and then recovers what
// a killed one left half done.
func Open(repo *git.Repo) (*Journal, error) {
	outermost, folder := repo.Outermost()
	j := &Journal{repo: outermost, dir: directory(outermost.GitDir), folder: folder}
	if err := j.makeFolders(); err != nil {
		return nil, err
	}
	lock := filepath.Join(j.dir, "lock")
	var err error
	if j.unlock, err = lockedfile.MutexAt(lock).Lock(); err != nil {
		return nil, fmt.Errorf("lock the journal: %w", err)
	}
	j.repo.Share(lock, j.contentPath(""), j.recordsPath())
	if err = j.recover(); err == nil && folder != "" {
		err = j.adopt(directory(repo.GitDir))
	}
	if err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Pending returns the command whose files are being replaced, or were when it was killed. It waits for nobody.
func Pending(repo *git.Repo) (command string, pending bool) {
	outermost, _ := repo.Outermost()
	for _, gitDir := range [...]string{outermost.GitDir, repo.GitDir} {
		r, err := readRecord(filepath.Join(directory(gitDir), pendingName))
		if err == nil {
			return r.Command, true
		}
		pending = pending || !errors.Is(err, fs.ErrNotExist)
	}
	return "", pending
}

// Recover recovers an interrupted transaction. Without one it takes no lock.
func Recover(repo *git.Repo) error {
	if _, pending := Pending(repo); !pending {
		return nil
	}
	j, err := Open(repo)
	if err == nil {
		j.Close()
	}
	return err
}

func openTemporary() (*Journal, error) {
	dir, err := os.MkdirTemp("", "git-nuif-")
	if err != nil {
		return nil, err
	}
	j := &Journal{dir: dir, unlock: func() { _ = os.RemoveAll(dir) }}
	return j, j.makeFolders()
}

func (j *Journal) makeFolders() error {
	return errors.Join(os.MkdirAll(j.contentPath(""), 0o777), os.MkdirAll(j.recordsPath(), 0o777))
}

// Close releases the lock. Closing twice is harmless.
func (j *Journal) Close() {
	if j.unlock != nil {
		j.unlock()
		j.unlock = nil
	}
}

func (j *Journal) step() error {
	if j.beforeStep == nil {
		return nil
	}
	return j.beforeStep()
}

// abs turns a recorded path into one of the file system.
func (j *Journal) abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return j.repo.Abs(path)
}

// recorded turns a path of the file system into the one that records hold.
func (j *Journal) recorded(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil || j.repo == nil {
		return abs, err
	}
	if rel, outside := j.repo.Rel(abs); outside == nil {
		return rel, nil
	}
	return abs, nil
}
