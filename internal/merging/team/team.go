// Package team sets a work tree's changes against the remotes' branches: who else has
// changed each package, and whether the two would merge. It asks no server.
package team

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// Question says what to look at.
type Question struct {
	// Pathspecs choose packages, changed here or not. Without any, the user's own changes are meant.
	Pathspecs []string
	// Days is how recent a branch's last commit must be.
	Days int
}

// Report is the answer. Its JSON form is part of the program's interface.
type Report struct {
	// Packages are in order of path. One that nobody else has changed is there only if the user has.
	Packages []*Package `json:"packages"`
	// Branches counts the branches that were compared, and Idle those that were too old.
	Branches int `json:"branches"`
	Idle     int `json:"idleBranches"`
	Days     int `json:"days"`
	// Unrelated are the branches that share no commit with HEAD, as in a shallow clone.
	Unrelated []string  `json:"unrelatedBranches,omitempty"`
	Fetched   time.Time `json:"fetched,omitzero"`

	named bool
}

// Package is one package, and what others have made of it.
type Package struct {
	Path string `json:"path"`
	// Level and Label are an external actor's, where its content is here.
	Level string `json:"level,omitempty"`
	Label string `json:"label,omitempty"`
	// Mine means that the user has changed it.
	Mine bool `json:"mine"`
	// Others are the newest first.
	Others []*Other `json:"others"`

	ours git.Entry
}

// Verdict says what a merge would come to.
type Verdict string

// The verdicts.
const (
	Merges    Verdict = "merges"
	Conflicts Verdict = "conflicts"
	Review    Verdict = "review"
	// TheirsOnly is a package that has not changed here since the branches parted.
	TheirsOnly Verdict = "theirs-only"
	// Unknown is a package of which a version is not downloaded.
	Unknown Verdict = "unknown"
)

// Other is one version of a package, which one or more branches have.
type Other struct {
	Branches []string `json:"branches"`
	// Authors made the version, the latest first. Last is the latest of their commits.
	Authors   []string            `json:"authors"`
	Last      git.Commit          `json:"last"`
	Summary   string              `json:"summary,omitempty"`
	Verdict   Verdict             `json:"verdict"`
	Conflicts []threeway.Conflict `json:"conflicts,omitempty"`
	Problem   *diag.Error         `json:"problem,omitempty"`

	base, theirs git.Entry
	tip          string
}

// Ask answers from the branches as they were last fetched. It downloads LFS content if r does.
func Ask(r *history.Reader, q Question) (*Report, error) {
	head, err := r.Repo.Commit("HEAD")
	if err != nil {
		return nil, diag.From(err).WithRemedy("make or check out a first commit")
	}
	s := &survey{Reader: r, head: head, since: time.Now().AddDate(0, 0, -q.Days), packages: map[string]*Package{},
		report: &Report{Packages: []*Package{}, Days: q.Days, Fetched: r.Repo.FetchedAt(), named: len(q.Pathspecs) > 0}}
	pathspecs := withActors(r.Repo, q.Pathspecs)
	if err := s.findMine(pathspecs); err != nil {
		return nil, err
	}
	if !s.report.named {
		pathspecs = git.Narrow(slices.Collect(maps.Keys(s.packages)))
	}
	if err := s.findOthers(pathspecs); err != nil {
		return nil, err
	}
	packages := slices.SortedFunc(maps.Values(s.packages), func(a, b *Package) int { return cmp.Compare(a.Path, b.Path) })
	for _, p := range packages {
		for _, o := range p.Others {
			r.Expect(o.base, p.ours, o.theirs)
		}
	}
	s.report.Packages = append(s.report.Packages, packages...)
	return s.report, pipeline.Each(len(packages), 0, func(i int) error { return packages[i].judge(r) })
}
