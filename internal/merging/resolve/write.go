package resolve

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

// Write adds the result to a transaction, which then writes and stages it.
// Without force it refuses to replace a file that someone has saved since the merge.
func (c *Case) Write(tx *journal.Transaction, force bool) error {
	if err := c.undecided(); err != nil {
		return err
	}
	if err := c.CheckWorkTree(); err != nil && !force {
		return err
	}
	return c.put(follow.WorkTree{Transaction: tx, Staged: true})
}

// keepSaved stages the file of the work tree as it is.
func (c *Case) keepSaved(tx *journal.Transaction) error {
	f, err := snapshot.OpenInside(c.set.Repo, c.Path)
	if err != nil {
		return err
	}
	defer f.Close()
	c.Outcome = &threeway.Outcome{Path: c.Path, Conflicts: []threeway.Conflict{}, Reason: "kept as it was saved after the merge stopped"}
	return follow.WorkTree{Transaction: tx, Staged: true}.Put(c.Path, f)
}

func (c *Case) put(to follow.Target) (err error) {
	// The conflicted path gets what the mover left there: nothing, or a redirector.
	var stays git.Entry
	switch {
	case len(c.Open()) > 0:
		return c.undecided()
	case c.MovedTo == "":
		return to.Put(c.Path, c.Result)
	case c.correction != nil:
		stays = c.correction.Stays
	case c.IsWhole():
		return diag.Refuse(Undecided, "cannot be taken whole to its new path").In(c.Name()).WithRemedy("choose differently, or add --no-follow")
	default:
		stays = *c.stages.Of(c.move.By)
	}
	var left *snapshot.File
	if stays.ID != "" {
		if left, err = c.set.Source.OpenBlob(stays.ID, c.Path); err != nil {
			return err
		}
		defer left.Close()
	}
	return errors.Join(to.Put(c.Path, left), to.Put(c.MovedTo, c.Result))
}

func (c *Case) undecided() error {
	if open := len(c.Open()); open > 0 {
		return diag.Refuse(Undecided, "has %s with no side chosen, so nothing was written", plaintext.Count(open, "conflict")).In(c.Name()).
			WithRemedy("run this in a terminal, or add --ours, --theirs or --web")
	}
	return nil
}

func copyOf(f *snapshot.File) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, f.Reader())
		return err
	}
}

// CheckWorkTree refuses when a file that Write would replace holds work of its own.
func (c *Case) CheckWorkTree() error {
	for _, file := range []string{c.Path, c.MovedTo} {
		if file == "" {
			continue
		}
		if known, err := c.holdsKnownVersion(file); err != nil {
			return err
		} else if !known {
			name := c.set.Repo.Display(file)
			return diag.Refuse(EditedSince, "has been saved since the merge stopped").In(name).
				WithRemedy("keep it as it is with `git add %s`, or add --force to replace it", plaintext.Path(name))
		}
	}
	return nil
}

func (c *Case) holdsKnownVersion(file string) (bool, error) {
	f, err := snapshot.OpenInside(c.set.Repo, file)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	defer f.Close()
	if _, err := f.AsPointer(); !errors.Is(err, lfs.ErrNotPointer) {
		// A pointer, even one full of conflict markers, is nobody's work.
		return true, nil
	}
	found, err := lfs.PointerTo(f.Reader())
	if err != nil || c.versions.Ours.Holds(found) || c.versions.Theirs.Holds(found) || c.versions.Base.Holds(found) {
		return true, err
	}
	if same, err := resultIs(c.unchosen, found); same || err != nil {
		return same, err
	}
	// The driver follows no move of the package, and outside `git merge` it knows no history.
	for _, h := range []*ancestry.History{c.set.History, nil} {
		plain := threeway.Open(c.set.History, c.versions.Config, c.stages, nil)
		defer plain.Close()
		plain.History = h
		outcome, err := plain.Merge(nil)
		if err != nil {
			return false, err
		}
		if same, err := resultIs(outcome, found); same || err != nil || plain.Ours.Holds(found) || plain.Theirs.Holds(found) {
			return true, err
		}
	}
	return false, nil
}

func resultIs(o *threeway.Outcome, content lfs.Pointer) (bool, error) {
	if o.Result == nil {
		return false, nil
	}
	merged, err := lfs.PointerTo(o.Result.Reader())
	return merged == content, err
}

// WriteVersions adds the versions that exist to a transaction, as NAME-base.uasset
// and so on below dir, and returns their paths.
func (c *Case) WriteVersions(tx *journal.Transaction, dir string) (written []string, err error) {
	ext := path.Ext(c.Path)
	stem := filepath.Join(dir, filepath.FromSlash(strings.TrimSuffix(c.Path, ext)))
	for stage, v := range [...]threeway.Version{git.Base: c.versions.Base, git.Ours: c.versions.Ours, git.Theirs: c.versions.Theirs} {
		if v.File == nil && v.Err != nil {
			return nil, v.Err
		}
		if v.File == nil || v.IsConflictedAncestors() {
			continue
		}
		name := stem + [...]string{git.Base: "-base", git.Ours: "-ours", git.Theirs: "-theirs"}[stage] + ext
		if err := tx.Write(name, copyOf(v.File)); err != nil {
			return nil, err
		}
		written = append(written, name)
	}
	return written, nil
}
