package unmerged

import (
	"cmp"
	"fmt"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Label says whose work a side is.
type Label struct {
	// Branch is a branch's name, a short commit id, or a few words.
	Branch string `json:"branch"`
	// Author, Date and Subject are those of the side's last commit to the package.
	Author  string `json:"author,omitempty"`
	Date    string `json:"date,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Mine is true for the user's own side. In a rebase, and for a stash, that is Git's "theirs".
	Mine bool `json:"mine"`
}

// String gives "main, Ada, 2025-01-31".
func (l Label) String() string {
	if l.Author == "" {
		return l.Branch
	}
	return fmt.Sprintf("%s, %s, %s", l.Branch, l.Author, l.Date)
}

// Labels describes the two sides of a package.
func (s *Set) Labels(p git.Stages) (ours, theirs Label) {
	ours, theirs = s.label(s.Ours, p.Path), s.label(s.incoming, p.Path)
	switch s.Operation {
	case git.Rebase:
		theirs.Branch, theirs.Mine = "your commit on "+theirs.Branch, true
	case git.Revert:
		theirs.Branch = "the revert of " + theirs.Branch
	case git.NoOperation:
		theirs.Branch = "the incoming change"
		if stashed, err := s.Repo.Resolve("refs/stash:" + p.Path); err == nil && stashed == p.Theirs.ID {
			theirs.Branch, theirs.Mine = "your stash", true
		}
	case git.Merge, git.CherryPick:
	}
	ours.Mine = !theirs.Mine
	return ours, theirs
}

// label is that of a package, or else the branch alone, which is under "".
func (s *Set) label(commit, path string) Label {
	labels := s.labels.Get(commit, func() map[string]Label { return s.labelsOf(commit) })
	return cmp.Or(labels[path], labels[""])
}

// labelsOf describes a side of all the packages at once, since there may be thousands.
func (s *Set) labelsOf(commit string) map[string]Label {
	labels := map[string]Label{}
	if commit == "" {
		return labels
	}
	paths := make([]string, len(s.Packages))
	for i, p := range s.Packages {
		paths[i] = p.Path
	}
	labels[""] = Label{Branch: s.Repo.BranchAt(commit)}
	for path, c := range s.Repo.LastChanges(commit, paths...) {
		labels[path] = Label{Branch: labels[""].Branch, Author: c.Author, Date: c.Day(), Subject: c.Subject}
	}
	return labels
}
