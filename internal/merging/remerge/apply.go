package remerge

import (
	"cmp"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
)

// Applied is what came of bringing lost edits back.
type Applied struct {
	// Path is today's file, which is another when the package has left a redirector.
	Path string `json:"path"`
	// Written is false when the file has the edits already, or can take none of them.
	Written bool `json:"written"`
	// Conflicts are where later work stands in the way. The file keeps that work.
	Conflicts []threeway.Conflict `json:"conflicts"`
	Problem   *diag.Error         `json:"problem,omitempty"`
}

// onto merges the lost edits into a later version. The outcome is nil when that changes nothing.
func (c *Case) onto(later threeway.Version) (changing *threeway.Outcome, conflicts []threeway.Conflict, err error) {
	if later.Err != nil {
		return nil, nil, later.Err
	}
	p := threeway.Package{Source: c.reader.Source, Path: c.Path, Config: c.reader.Config, Base: c.kept, Ours: later, Theirs: c.whole}
	outcome, err := p.Merge(nil)
	if err != nil {
		return nil, nil, err
	}
	result := threeway.Read(outcome.Result, nil)
	if result.Err != nil || !graphdiff.Compare(later.Document, result.Document, c.reader.Schema).Authored() {
		return nil, outcome.Conflicts, result.Err
	}
	return outcome, outcome.Conflicts, nil
}

// StillLacks reports whether a later version could take some of the lost edits.
func (c *Case) StillLacks(e git.Entry) bool {
	if !c.Recoverable() || e.Path == "" {
		return false
	}
	later := threeway.Read(c.reader.OpenVersion(e))
	if later.File != nil {
		defer later.File.Close()
	}
	outcome, _, _ := c.onto(later)
	return outcome != nil
}

// apply adds the work tree's file, with the lost edits, to a transaction.
func (c *Case) apply(tx *journal.Transaction, stage bool) error {
	if !c.Recoverable() {
		return nil
	}
	r := c.reader
	c.Applied = &Applied{Path: cmp.Or(c.MovedTo, c.Path), Conflicts: []threeway.Conflict{}}
	today := c.read(git.Entry{Path: c.Applied.Path})
	if moved.IsRedirector(today.Document) {
		_ = today.File.Close()
		c.Applied.Path = moved.Destination(r.Source, "HEAD", c.Applied.Path)
		today = c.read(git.Entry{Path: c.Applied.Path})
	}
	if today.File != nil {
		defer today.File.Close()
	}
	outcome, conflicts, err := c.onto(today)
	if c.Applied.Conflicts = append(c.Applied.Conflicts, conflicts...); err != nil {
		c.Applied.Problem = diag.From(err)
	}
	if outcome == nil {
		return nil
	}
	if c.Applied.Written = true; stage {
		tx.Stage(c.Applied.Path)
	}
	return tx.WriteInside(c.Applied.Path, outcome.WriteResult)
}
