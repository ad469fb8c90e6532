package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// recover ends the transaction that a killed process left. People may have staged or committed its files since.
func (j *Journal) recover() error {
	r, err := readRecord(j.pendingPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	arrived := j.arrived(r)
	outcome := "completed"
	switch inGit := slices.DeleteFunc(slices.Clone(arrived), filepath.IsAbs); {
	case len(arrived) == len(r.Files):
		err = j.finish(r)
	case slices.ContainsFunc(inGit, j.repo.Committed):
		// Putting that file back would take a commit's work back.
		if err = j.moveFiles(r, false); err == nil {
			err = j.finish(r)
		}
	default:
		outcome = "rolled back"
		err = j.rollBackStaged(r, inGit)
	}
	if err == nil {
		err = j.unstageTemporaries(r)
	}
	if err != nil {
		return diag.New(Interrupted, "%q was interrupted and cannot be %s: %w", r.Command, outcome, err).
			WithRemedy("fix the cause and try again")
	}
	fmt.Fprintf(os.Stderr, "git nuif: `%s` was interrupted, and is now %s\n", plaintext.Line(r.Command), outcome)
	return nil
}

// arrived returns the paths of the files that hold what r gives them.
func (j *Journal) arrived(r *Record) (paths []string) {
	for _, f := range r.Files {
		found, err := contentOf(j.abs(f.Path))
		if _, to := r.ends(f); err == nil && found == to {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// rollBackStaged is rollBack, and also for the index where someone has staged a file that had arrived.
// The next commit would otherwise hold that half.
func (j *Journal) rollBackStaged(r *Record, arrived []string) error {
	staged := slices.DeleteFunc(arrived, func(path string) bool {
		return r.Index != nil && slices.Contains(r.Index.Paths, path) || !j.repo.Staged(path)
	})
	if len(staged) > 0 {
		if err := j.moveFiles(r, true); err != nil {
			return err
		}
		if err := j.repo.Add(staged...); err != nil {
			return err
		}
	}
	return j.rollBack(r)
}

// unstageTemporaries takes out of the index what `git add --all` found of r's temporary files.
func (j *Journal) unstageTemporaries(r *Record) error {
	var paths []string
	for i, f := range r.Files {
		if temp := path.Join(path.Dir(f.Path), filepath.Base(j.tempPath(r, i))); !filepath.IsAbs(f.Path) {
			paths = append(paths, temp)
		}
	}
	entries, err := j.entriesOf(paths)
	if err != nil || len(entries) == 0 {
		return err
	}
	return j.repo.SetIndex(paths, nil)
}
