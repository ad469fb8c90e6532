package journal

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
)

const pendingName = "pending.json"

func (j *Journal) pendingPath() string { return filepath.Join(j.dir, pendingName) }

// tempPath is beside the file, since a rename cannot cross volumes, and follows
// from the record, so that recovery can find it.
func (j *Journal) tempPath(r *Record, i int) string {
	name := fmt.Sprintf(".nuif-%x-%d-%d.tmp", r.Time.Unix(), r.Turn, i)
	return filepath.Join(filepath.Dir(j.abs(r.Files[i].Path)), name)
}

// expect refuses unless every file is as r needs to find it.
func (j *Journal) expect(r *Record, when, remedy string) error {
	for _, f := range r.Files {
		found, err := contentOf(j.abs(f.Path))
		if err != nil {
			return err
		}
		if from, _ := r.ends(f); found != from {
			how := "changed"
			if found == "" {
				how = "been deleted"
			}
			return diag.Refuse(FileChanged, "has %s %s, so nothing was written", how, when).In(f.Path).WithRemedy("%s", remedy)
		}
	}
	return nil
}

// land moves every file of r to its new content, or none.
func (j *Journal) land(r *Record) error {
	if err := j.step(); err != nil {
		return err
	}
	if err := j.writeRecord(j.pendingPath(), r); err != nil {
		return err
	}
	err := j.replaceFiles(r)
	if err == nil {
		err = j.finish(r)
	}
	if err == nil {
		return nil
	}
	if stuck := j.rollBack(r); stuck != nil {
		return diag.New(Interrupted, "%w; then putting the files back failed too: %w", err, stuck).
			WithRemedy("fix the cause and run `git nuif doctor`, which completes that")
	}
	return err
}

// replaceFiles does all that needs space before it replaces the first file.
func (j *Journal) replaceFiles(r *Record) error {
	// Flushing is mostly waiting, and a disk serves many flushes at once.
	const mostAtOnce = 16
	err := pipeline.Each(len(r.Files), min(1+len(r.Files)/keptSingly, mostAtOnce), func(i int) error {
		_, to := r.ends(r.Files[i])
		return j.prepare(r, i, to)
	})
	if err != nil {
		return err
	}
	for i, f := range r.Files {
		_, to := r.ends(f)
		if err := j.replace(r, i, to); err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) prepare(r *Record, i int, to Content) error {
	if to == "" {
		return nil
	}
	if err := j.step(); err != nil {
		return err
	}
	f, temp := r.Files[i], j.tempPath(r, i)
	if err := os.MkdirAll(filepath.Dir(temp), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Prepare(temp, j.abs(f.Path), j.version(r, f, to)); err != nil {
		return diag.From(err).In(f.Path)
	}
	if f.After == "" {
		// A file that comes back has none in its place to take permissions from.
		return os.Chmod(temp, f.Mode)
	}
	return nil
}

func (j *Journal) replace(r *Record, i int, to Content) error {
	if err := j.step(); err != nil {
		return err
	}
	if to == "" {
		return atomicfile.Remove(j.abs(r.Files[i].Path))
	}
	return atomicfile.Replace(j.tempPath(r, i), j.abs(r.Files[i].Path))
}

// finish turns the pending record into a kept one. The rename is the moment at
// which the transaction has happened.
func (j *Journal) finish(r *Record) error {
	if r.Index != nil {
		if err := j.moveIndex(r); err != nil {
			return err
		}
	}
	if err := j.step(); err != nil {
		return err
	}
	return atomicfile.Replace(j.pendingPath(), j.recordPath(r.Number))
}

// rollBack restores the files that r has replaced. One that holds neither
// version was saved by someone since, and stays.
func (j *Journal) rollBack(r *Record) error {
	if err := j.moveFiles(r, true); err != nil {
		return err
	}
	if r.Index != nil {
		if err := j.restoreIndex(r); err != nil {
			return err
		}
	}
	return atomicfile.Remove(j.pendingPath())
}

// moveFiles gives the files that have r's one version the other: the old one if back, and otherwise the new.
func (j *Journal) moveFiles(r *Record, back bool) error {
	for i := range r.Files {
		if err := atomicfile.Remove(j.tempPath(r, i)); err != nil {
			return err
		}
	}
	for i, f := range r.Files {
		from, to := r.ends(f)
		if back {
			from, to = to, from
		}
		found, err := contentOf(j.abs(f.Path))
		if err == nil && found == from {
			if err = j.prepare(r, i, to); err == nil {
				err = j.replace(r, i, to)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
