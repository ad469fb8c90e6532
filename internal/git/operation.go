package git

import (
	"os"
	"path/filepath"
	"strings"
)

// Operation is a Git command that has stopped for conflicts.
type Operation string

// The operations that leave a trace. A stash or `checkout -m` leaves none.
const (
	NoOperation Operation = ""
	Merge       Operation = "merge"
	Rebase      Operation = "rebase"
	CherryPick  Operation = "cherry-pick"
	Revert      Operation = "revert"
)

// Incoming returns the operation under way and the commit that it brings in, or reverts.
func (r *Repo) Incoming() (Operation, string) {
	for _, o := range []struct {
		operation Operation
		ref       string
	}{{Rebase, "REBASE_HEAD"}, {Merge, "MERGE_HEAD"}, {CherryPick, "CHERRY_PICK_HEAD"}, {Revert, "REVERT_HEAD"}} {
		if o.operation == Rebase && !r.Rebasing() {
			// REBASE_HEAD can outlive its rebase.
			continue
		}
		if id, err := r.Resolve(o.ref); err == nil {
			return o.operation, id
		}
	}
	return NoOperation, ""
}

// Rebasing reports whether a rebase is under way, in which "ours" is the upstream.
func (r *Repo) Rebasing() bool {
	for _, name := range []string{"rebase-merge", "rebase-apply/rebasing"} {
		if _, err := os.Stat(filepath.Join(r.GitDir, name)); err == nil {
			return true
		}
	}
	return false
}

// Author returns who wrote a commit, when, and its subject.
func (r *Repo) Author(commit string) (name, date, subject string, err error) {
	out, err := r.Line("log", "-1", "--no-show-signature", "--format=%aN%x00%as%x00%s", "--end-of-options", commit, "--")
	name, rest, _ := strings.Cut(out, "\x00")
	date, subject, _ = strings.Cut(rest, "\x00")
	return name, date, subject, err
}
