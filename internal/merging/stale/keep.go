package stale

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

// Kept is what KeepBoth did. Its JSON form is part of the program's interface.
type Kept struct {
	// Packages have the file on disk as ours, and what it had taken back as theirs.
	Packages []*threeway.Outcome `json:"packages"`
	// Deleted are the packages that a pull deleted and a save brought back. They are left as they are.
	Deleted []string `json:"deleted,omitempty"`
}

// KeepBoth merges what stale saves took back into the files on disk, undoably. The saves are
// those of one commit, or for "" the uncommitted ones. Where the two conflict, the file keeps its own.
func KeepBoth(r *history.Reader, commit string, pathspecs []string) (*Kept, error) {
	tx, err := journal.BeginIn(r.Repo, "keep-both")
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	states, err := r.Repo.WorkTreeChanges(pathspecs...)
	if err != nil {
		return nil, err
	}
	var changes []git.Change
	staged := map[string]bool{}
	for _, s := range states {
		if staged[s.Path] = s.Index != s.Head; !s.Conflicted {
			changes = append(changes, git.Change{Old: s.Head, New: s.Work})
		}
	}
	var saves []Save
	if commit == "" {
		saves, err = Uncommitted(r, r.Repo.Pulls(), changes)
	} else {
		saves, err = savesOf(r, commit, pathspecs)
	}
	if err != nil {
		return nil, err
	}
	kept := &Kept{Packages: []*threeway.Outcome{}}
	for _, s := range saves {
		if s.Replaced.Path == "" {
			kept.Deleted = append(kept.Deleted, s.Path)
			continue
		}
		outcome, err := s.mergeInto(tx, r)
		if err != nil {
			return nil, err
		}
		if kept.Packages = append(kept.Packages, outcome); staged[s.Path] {
			tx.Stage(s.Path)
		}
	}
	return kept, tx.Commit()
}

func savesOf(r *history.Reader, commit string, pathspecs []string) ([]Save, error) {
	id, err := r.Repo.Commit(commit)
	if err != nil {
		return nil, err
	}
	changes, err := r.Repo.Changes(git.Comparison{Revisions: []string{id + "^", id}, Pathspecs: pathspecs})
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path())
	}
	saves, err := Committed(r, "HEAD", []string{id}, paths)
	return slices.DeleteFunc(saves, func(s Save) bool { return !slices.Contains(paths, s.Path) }), err
}

func (s Save) mergeInto(tx *journal.Transaction, r *history.Reader) (*threeway.Outcome, error) {
	read := func(e git.Entry) threeway.Version { return threeway.Read(r.OpenVersion(e)) }
	p := threeway.Package{Source: r.Source, Path: s.Path, Config: r.Config, Base: read(s.Base), Ours: read(git.Entry{Path: s.Path}), Theirs: read(s.Replaced)}
	defer p.Close()
	if err := p.Unreadable(); err != nil {
		return nil, err
	}
	outcome, err := p.Merge(nil)
	if err != nil || outcome.IsWhole() {
		return outcome, err
	}
	return outcome, tx.WriteInside(s.Path, outcome.WriteResult)
}

// Clean reports whether both were kept everywhere.
func (k *Kept) Clean() bool {
	return len(k.Deleted) == 0 && !slices.ContainsFunc(k.Packages, func(o *threeway.Outcome) bool { return len(o.Open()) > 0 })
}

// Write prints the result. display turns a path from the root into the user's.
func (k *Kept) Write(w io.Writer, display func(string) string) (err error) {
	for _, o := range k.Packages {
		summary := threeway.Summary{Outcome: o, Name: display(o.Path), OursIs: "your save", TheirsIs: "what it took back",
			Next: "the file keeps yours there, so redo theirs in the editor if you want it"}
		if len(o.Open()) == 0 {
			summary.Heading, summary.Next = "kept both", ""
		}
		err = cmp.Or(err, summary.Write(w))
	}
	for _, path := range k.Deleted {
		fmt.Fprintf(w, "%s: a pull deleted it, so there is nothing to merge with; delete it again, or commit it\n", plaintext.Line(display(path)))
	}
	if len(k.Packages) > 0 {
		fmt.Fprintln(w, "Reload these packages or restart the editor, since it still holds the old copies. `git nuif undo` takes this back.")
	} else if len(k.Deleted) == 0 {
		fmt.Fprintln(w, "No package takes back a recent change. For a save that is committed, name it with --commit.")
	}
	return err
}
