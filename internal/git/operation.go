package git

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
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

// Sides are the commits that an operation combines. One that Git does not name is "".
type Sides struct {
	Ours, Theirs string
	// Base is set where it is not the sides' common ancestor, as in a cherry-pick.
	Base string
}

// SidesOf returns the sides of the operation that Incoming reported. A first commit
// has no parent to take for a side, which is an error.
func (r *Repo) SidesOf(operation Operation, incoming string) (s Sides, err error) {
	s.Ours, err = r.Commit("HEAD")
	switch s.Theirs = incoming; operation {
	case Rebase, CherryPick:
		s.Base, err = r.Commit(incoming + "^")
	case Revert:
		s.Base = incoming
		s.Theirs, err = r.Commit(incoming + "^")
	case Merge, NoOperation:
	}
	return s, err
}

// Stages are the versions of one path in a merge. One that does not exist is the zero Entry.
type Stages struct {
	Path               string
	Base, Ours, Theirs Entry
}

// Of returns one stage.
func (s *Stages) Of(stage Stage) *Entry {
	return [...]*Entry{Base: &s.Base, Ours: &s.Ours, Theirs: &s.Theirs}[stage]
}

// GroupStages gathers conflicted entries, which are in order of path. Of two for one stage the later counts.
func GroupStages(entries []Entry) (all []Stages) {
	for _, e := range entries {
		if len(all) == 0 || all[len(all)-1].Path != e.Path {
			all = append(all, Stages{Path: e.Path})
		}
		*all[len(all)-1].Of(e.Stage) = Entry{Path: e.Path, Mode: e.Mode, ID: e.ID}
	}
	return all
}

// MergeHeads returns the commits being merged. While a merge driver or
// pre-merge-commit runs there is no MERGE_HEAD yet, but Git has set a variable GITHEAD_<id> for each.
func (r *Repo) MergeHeads() []string {
	if text, err := os.ReadFile(filepath.Join(r.GitDir, "MERGE_HEAD")); err == nil {
		return strings.Fields(string(text))
	}
	var heads []string
	for _, variable := range os.Environ() {
		if rest, ok := strings.CutPrefix(variable, "GITHEAD_"); ok {
			id, _, _ := strings.Cut(rest, "=")
			heads = append(heads, id)
		}
	}
	return heads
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

// BranchAt names a branch that stands at a commit, or else shortens its id.
func (r *Repo) BranchAt(commit string) string {
	out, _ := r.output("for-each-ref", "--format=%(HEAD)%(refname:short)", "--points-at", commit, "refs/heads", "refs/remotes")
	name := commit[:min(len(commit), 7)]
	for _, l := range slices.Backward(strings.Split(string(out), "\n")) {
		if strings.HasPrefix(l, "*") {
			return l[1:]
		} else if l != "" && !strings.HasSuffix(l, "/HEAD") {
			name = l[1:]
		}
	}
	return name
}

// MergeTree merges two commits without the index or the work tree. It returns
// the resulting tree and the stages of each path in conflict. The options come
// before the command, as "-c" does.
func (r *Repo) MergeTree(options []string, ours, theirs string) (tree string, stages []Entry, err error) {
	out, err := r.output(append(slices.Clip(options), "merge-tree", "--write-tree", "-z", "--no-messages", ours, theirs)...)
	fields := splitFields(out)
	switch {
	case exitCode(err) == 129:
		return "", nil, diag.New(CommandFailed, "this Git cannot merge without a work tree").WithRemedy("use Git 2.38 or later")
	case len(fields) == 0 || err != nil && exitCode(err) != 1:
		return "", nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	for _, field := range fields[1:] {
		if field != "" {
			stages = append(stages, parseStaged(field))
		}
	}
	return fields[0], stages, nil
}

// StoppedAt is when Git stopped in a merge, rebase, cherry-pick or revert, or the
// zero time. It starts no process.
func (r *Repo) StoppedAt() (at time.Time) {
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge/stopped-sha", "rebase-apply/next"} {
		if info, err := os.Stat(filepath.Join(r.GitDir, name)); err == nil {
			return info.ModTime()
		}
	}
	if _, err := os.Stat(filepath.Join(r.GitDir, "reftable")); err == nil {
		if info, err := os.Stat(filepath.Join(r.GitDir, "MERGE_MSG")); err == nil {
			return info.ModTime()
		}
	}
	return at
}

// Stopped reports whether there is such a time.
func (r *Repo) Stopped() bool { return !r.StoppedAt().IsZero() }

// IsAncestor reports whether a commit is in another's history, or is that one.
func (r *Repo) IsAncestor(commit, of string) bool {
	return r.run("merge-base", "--is-ancestor", "--end-of-options", commit, of) == nil
}
