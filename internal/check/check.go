// Package check runs named checks over a part of a repository, for the hooks
// and for `git nuif check` alike.
//
// A check is a value, listed by one line in package catalog:
//
//	check.Check{Name: "Versions.Custom", About: "…", Weight: check.Smoke,
//		File: func(p *check.Pass, f *check.File) error {
//			summary, err := f.Summary()
//			if err != nil {
//				return err
//			}
//			p.Report(check.Finding{Code: Unregistered, Message: "…", Remedy: "…"})
//			return nil
//		}}
//
// A hook runs some of them:
//
//	scope, err := check.Staged(repo, snapshot.Offline)
//	checks, err := check.Select(catalog.All(), "Versions+References", nil)
//	result, err := check.Run(ctx, scope, checks, check.Options{})
//	check.WriteFindings(os.Stderr, result, check.Style{})
//	refused := result.Failed()
//
// A check reports at its usual severity and knows nothing of policy: the run
// applies the [check.severity] table and the [[check.except]] entries of the
// configuration. What several checks need is computed once, by PerFile or PerScope.
package check

import (
	"context"
	"sync"

	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Weight says what a check costs, and so which built-in groups hold it.
type Weight int

// The weights.
const (
	// Normal checks read headers, or look across files.
	Normal Weight = iota
	// Smoke checks read no more than a package's summary.
	Smoke
	// Stress checks decode whole packages.
	Stress
)

// Check is one named rule. It has File, Whole or both.
//
// An error that either returns becomes a finding with the error's own code, as
// does a panic or a time-out. So a check that cannot read a package just returns
// the error: people see it once, however many checks met it.
type Check struct {
	// Name is dotted, as in "Versions.Custom".
	Name string
	// About says in one line what passes.
	About  string
	Weight Weight

	// Selects chooses paths from the root; nil chooses packages. File runs for
	// each chosen file of the scope. Whole runs if a chosen file is in the scope
	// or was removed by it, and always in a scope that is Complete.
	Selects func(path string) bool
	// Moves makes File run also for files that only moved.
	Moves bool
	// Merges makes Whole run also for a merge that takes each chosen file from one parent.
	Merges bool
	// Inputs chooses the other files that a verdict depends on, so that a resumed
	// run can keep it while they stay the same. The configuration always counts,
	// and nil chooses every file.
	Inputs func(path string) bool
	// Stamp spells what a verdict depends on outside the snapshot, if anything.
	Stamp func(*Scope) string

	// File judges one file. It runs for several files at once.
	File func(p *Pass, f *File) error
	// Whole judges the scope as one.
	Whole func(p *Pass) error
}

// Everything is a Selects that chooses every path.
func Everything(string) bool { return true }

// Nothing is an Inputs that chooses no path.
func Nothing(string) bool { return false }

func (c *Check) selects(path string) bool {
	if c.Selects == nil {
		return project.IsPackage(path)
	}
	return c.Selects(path)
}

// Pass is one call of a check: the scope, and where findings go.
type Pass struct {
	*Scope
	// Context ends when the call is out of time or the run is interrupted.
	Context context.Context

	check, file string

	mu       sync.Mutex
	findings []Finding
}

// Report records a finding. Its Check is filled in, and in a File call so is an
// empty File. It is safe for parallel use.
func (p *Pass) Report(f Finding) {
	f.Check = p.check
	if f.File == "" {
		f.File = p.file
	}
	if f.Severity == "" {
		f.Severity = Error
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.findings = append(p.findings, f)
}

func (p *Pass) reported() []Finding {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]Finding(nil), p.findings...)
}
