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
// The journal is the folder nuif/journal in a work tree's Git directory:
//
//	lock            held by the one process that may use the rest
//	content/HASH    the bytes of each file before and after, by SHA-256
//	records/N.json  one command's files, and whether it is undone
//	pending.json    the record that is being landed
//
// Both versions of every file are in content, and pending.json is on disk,
// before any file is replaced. Whoever next takes the lock and finds
// pending.json finishes that record if all its files arrived, and otherwise
// puts back those that did.
package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/git-nuif/git-nuif/internal/base/diag"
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
	repo   *git.Repo
	dir    string
	unlock func()
	// beforeStep runs before each write to the disk. Tests make it fail.
	beforeStep func() error
}

func directory(gitDir string) string { return filepath.Join(gitDir, "nuif", "journal") }

// Open waits for any other process that has the journal, and then recovers what
// a killed one left half done.
func Open(repo *git.Repo) (*Journal, error) {
	j := &Journal{repo: repo, dir: directory(repo.GitDir)}
	if err := j.makeFolders(); err != nil {
		return nil, err
	}
	var err error
	if j.unlock, err = lockedfile.MutexAt(filepath.Join(j.dir, "lock")).Lock(); err != nil {
		return nil, fmt.Errorf("lock the journal: %w", err)
	}
	if err := j.recover(); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Recover recovers an interrupted transaction. Without one it costs one stat.
func Recover(repo *git.Repo) error {
	if _, err := os.Stat(filepath.Join(directory(repo.GitDir), pendingName)); errors.Is(err, fs.ErrNotExist) {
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
