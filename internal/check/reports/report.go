// Package reports presents a run of checks: in a terminal, as JSON, HTML and
// JUnit XML, and as GitHub annotations. It also makes one report of a run's shards.
package reports

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
)

const version = 1

// Report is a run's result with what it ran over. Its JSON form is part of the program's interface.
type Report struct {
	Version int   `json:"version"`
	Passed  bool  `json:"passed"`
	Scope   Scope `json:"scope"`
	// Filter is what chose the checks.
	Filter string      `json:"filter,omitempty"`
	Shard  check.Shard `json:"shard,omitzero"`
	// Duration is by the clock. For combined shards it is that of the slowest.
	Duration time.Duration `json:"nanoseconds"`
	check.Result
}

// Scope says what was checked.
type Scope struct {
	Kind check.Kind `json:"kind"`
	Name string     `json:"name"`
	// Commit is the one that was checked, or HEAD for the work tree and the index.
	Commit string `json:"commit,omitempty"`
}

// New makes the report of a run.
func New(scope *check.Scope, filter string, shard check.Shard, result *check.Result, took time.Duration) *Report {
	commit := scope.Tip
	if commit == "" {
		commit, _ = scope.Repo.Commit("HEAD") // An unborn branch has none.
	}
	return &Report{
		Version: version, Passed: !result.Failed(), Scope: Scope{scope.Kind, scope.Name, commit},
		Filter: filter, Shard: shard, Duration: took, Result: *result,
	}
}

// The states of a check.
const (
	failed  = "failed"
	warned  = "warned"
	passed  = "passed"
	skipped = "skipped" // The scope has nothing for it to judge.
)

func stateOf(o check.Outcome) string {
	switch {
	case o.Failed():
		return failed
	case o.Count(check.Warning) > 0:
		return warned
	case o.Skipped():
		return skipped
	}
	return passed
}

// Summary counts the checks, as in "2 failed, 9 passed".
func (r *Report) Summary() string {
	counts := map[string]int{}
	for _, o := range r.Checks {
		counts[stateOf(o)]++
	}
	var parts []string
	for _, state := range [][2]string{{failed, failed}, {warned, "with warnings"}, {passed, passed}, {skipped, "with nothing to check"}} {
		if n := counts[state[0]]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, state[1]))
		}
	}
	return strings.Join(parts, ", ")
}

// Subject says what was checked, as in "main..HEAD, shard 1/4".
func (r *Report) Subject() string {
	if r.Shard.Count > 0 {
		return r.Scope.Name + ", shard " + r.Shard.String()
	}
	return r.Scope.Name
}

// tally counts a check's findings, as in "2 errors, 1 known".
func tally(o check.Outcome) string {
	var parts []string
	for _, severity := range []check.Severity{check.Error, check.Warning} {
		if n := o.Count(severity); n > 0 {
			parts = append(parts, plaintext.Count(n, string(severity)))
		}
	}
	if n := len(o.Known); n > 0 {
		parts = append(parts, fmt.Sprintf("%d known", n))
	}
	return strings.Join(parts, ", ")
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

// printable returns a copy in which whatever came from a repository or a package is escaped as for a terminal.
func (r *Report) printable() *Report {
	escape := func(texts ...*string) {
		for _, text := range texts {
			*text = plaintext.Line(*text)
		}
	}
	c := *r
	escape(&c.Scope.Name, &c.Scope.Commit, &c.Filter)
	c.Checks = slices.Clone(c.Checks)
	for i := range c.Checks {
		o := &c.Checks[i]
		escape(&o.Name, &o.About)
		o.Findings, o.Known = slices.Clone(o.Findings), slices.Clone(o.Known)
		for _, findings := range [][]check.Finding{o.Findings, o.Known} {
			for j := range findings {
				f := &findings[j]
				escape(&f.Check, (*string)(&f.Code), &f.File, &f.Message, &f.Detail, &f.Remedy)
			}
		}
	}
	return &c
}
