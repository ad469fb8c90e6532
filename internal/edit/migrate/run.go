package migrate

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Run is a request to change the packages of a work tree.
type Run struct {
	Repo *git.Repo
	// Pathspecs choose the packages. None is all of them.
	Pathspecs []string
	// DryRun changes nothing, and gives each outcome its Changes.
	DryRun bool
	// Progress, if set, is told how many packages are done. Calls do not overlap.
	Progress func(done, total int)
}

// Report is what a run did, in order of path.
type Report struct {
	Changed []Outcome `json:"changed"`
	// Skipped are the packages that were left as they are, and why.
	Skipped []*diag.Error `json:"skipped"`
}

// Outcome is what was done to one package.
type Outcome struct {
	File string   `json:"file"`
	Done []string `json:"done"`
	// Changes are those that a dry run would make.
	Changes []*report.Entry `json:"changes,omitempty"`
}

type pass struct {
	*Run
	batch *edit.Batch
	files *snapshot.Snapshot
	// selected has the paths that the pathspecs match, and is nil without any.
	selected map[string]bool

	lock   sync.Mutex
	report Report
}

func (r *Run) pass(command string, work func(*pass) error) (*Report, error) {
	batch, err := edit.BeginIn(r.Repo, command, r.DryRun)
	if err != nil {
		return nil, err
	}
	defer batch.Close()
	s := &pass{Run: r, batch: batch, report: Report{[]Outcome{}, []*diag.Error{}}}
	if s.files, err = snapshot.NewSource(batch.Repo, snapshot.Offline).WorkTree(); err != nil {
		return nil, err
	}
	if err := s.choose(); err != nil {
		return nil, err
	}
	if err := work(s); err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.report.Changed, func(a, b Outcome) int { return strings.Compare(a.File, b.File) })
	slices.SortStableFunc(s.report.Skipped, func(a, b *diag.Error) int { return strings.Compare(a.File, b.File) })
	return &s.report, batch.Commit()
}

func (s *pass) choose() error {
	if len(s.Pathspecs) == 0 {
		return nil
	}
	tracked, err := s.batch.Repo.Recursively().ListIndex(s.Pathspecs...)
	if err != nil {
		return err
	}
	untracked, err := s.batch.Repo.Recursively().ListUntracked(s.Pathspecs...)
	s.selected = map[string]bool{}
	for _, entry := range tracked {
		s.selected[entry.Path] = true
	}
	for _, path := range untracked {
		s.selected[path] = true
	}
	if err == nil && len(s.selected) == 0 {
		return diag.New(diag.FileNotFound, "no file matches %s", strings.Join(s.Pathspecs, " "))
	}
	return err
}

func (s *pass) chosen(path string) bool { return s.selected == nil || s.selected[path] }

// Migrate raises the chosen packages through the work tree's declared migrations.
// A gap stops it, with nothing changed.
func (r *Run) Migrate() (*Report, error) {
	return r.pass("migrate", func(s *pass) error {
		m, err := declared(s.files)
		if err != nil {
			return err
		}
		paths, err := s.concerned(m)
		if err != nil {
			return err
		}
		return s.each(paths, func(_ string, doc *core.Document) (*core.Document, []string, error) {
			result, raises, err := m.Migrate(doc)
			done := make([]string, len(raises))
			for i, raise := range raises {
				done[i] = raise.String()
			}
			return result, done, err
		}, func(string, *core.Document) {})
	})
}

// declared is Load for a command that has nothing to do without the file.
func declared(files *snapshot.Snapshot) (*Migrations, error) {
	m, err := Load(files)
	if m == nil && err == nil {
		return nil, diag.New(Invalid, "the repository declares no migrations").In(FileName).WithRemedy("write that file, or give --redirectors")
	}
	return m, err
}

// concerned returns the chosen packages that, going by their summaries, may need
// a migration, and those whose summaries cannot be read.
func (s *pass) concerned(m *Migrations) ([]string, error) {
	entries, err := s.files.Packages()
	paths := make([]string, len(entries))
	_ = pipeline.Each(len(entries), 0, func(i int) error {
		if !s.chosen(entries[i].Path) {
			return nil
		}
		if summary, err := snapshot.Once(snapshot.ReadSummary)(s.files.OpenEntry(entries[i])); err != nil || m.Concerns(summary.Versions) {
			paths[i] = entries[i].Path
		}
		return nil
	})
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }), err
}

// change returns a package's new Document and what was done to it, which is
// empty when it needs nothing.
type change func(path string, doc *core.Document) (result *core.Document, done []string, err error)

// each changes packages in parallel. saved is told of each result that will be
// written; its calls do not overlap.
func (s *pass) each(paths []string, apply change, saved func(path string, doc *core.Document)) error {
	finished := 0
	if s.Progress != nil {
		s.Progress(0, len(paths))
	}
	return pipeline.Each(len(paths), 0, func(i int) error {
		path := paths[i]
		outcome, result, err := s.one(path, apply)
		s.lock.Lock()
		defer s.lock.Unlock()
		if finished++; s.Progress != nil {
			s.Progress(finished, len(paths))
		}
		if err != nil {
			return s.skip(path, err)
		}
		if len(outcome.Done) > 0 {
			s.report.Changed = append(s.report.Changed, outcome)
			saved(path, result)
		}
		return nil
	})
}

// skip records why a package is left as it is. It returns an error that must
// stop the whole run: a gap, or a failure to write.
func (s *pass) skip(path string, err error) error {
	failure := diag.From(err).In(s.batch.Repo.Display(path))
	if _, unreadable := errors.AsType[*codec.Error](err); failure.Code == Gap ||
		failure.Status != diag.Refused && !unreadable && failure.Code != snapshot.ContentMissing {
		return failure
	}
	s.report.Skipped = append(s.report.Skipped, failure)
	return nil
}

func (s *pass) one(path string, apply change) (outcome Outcome, result *core.Document, err error) {
	pkg, err := snapshot.From(s.files.Open(path))
	if err != nil {
		return outcome, nil, err
	}
	defer pkg.Close()
	outcome.File = s.batch.Repo.Display(path)
	if result, outcome.Done, err = apply(path, pkg.Document); err != nil || len(outcome.Done) == 0 {
		return outcome, nil, err
	}
	if err := s.batch.Refresh(pkg.Document, result); err != nil {
		return outcome, nil, err
	}
	if err := s.batch.Save(s.batch.Repo.Abs(path), pkg.Document, result); err != nil || !s.DryRun {
		return outcome, result, err
	}
	outcome.Changes = report.Entries(graphdiff.Review(pkg.Document, result, s.batch.Schema))
	return outcome, result, nil
}

// remove deletes a redirector, or reports the reason to keep it.
func (s *pass) remove(path, reason string) error {
	if reason != "" {
		return s.skip(path, diag.Refuse(Skipped, "is kept: %s", reason))
	}
	f, err := s.files.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	s.report.Changed = slices.DeleteFunc(s.report.Changed, func(o Outcome) bool { return o.File == s.batch.Repo.Display(path) })
	s.report.Changed = append(s.report.Changed, Outcome{File: s.batch.Repo.Display(path), Done: []string{"deleted"}})
	return s.batch.Swap(s.batch.Repo.Abs(path), core.NewPayload(f, 0, f.Size()), nil)
}

// dependencies returns the packages that a Document names, in lower case.
func dependencies(doc *core.Document) (names []string) {
	for _, dependency := range codec.Dependencies(doc) {
		names = append(names, strings.ToLower(dependency.Package))
	}
	return names
}
