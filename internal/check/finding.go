package check

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/screenshot"
)

// Codes of this package's errors and findings.
const (
	NoMatch  diag.Code = "check.no-match"
	Crashed  diag.Code = "check.crashed"
	TimedOut diag.Code = "check.timed-out"
	// Skipped is for a notice that a call had nothing to judge.
	Skipped     diag.Code = "check.skipped"
	BadBaseline diag.Code = "check.bad-baseline"
)

// Severity says whether a finding fails the run. Only Error does.
type Severity string

// The severities. A finding without one is an Error.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

func (s Severity) rank() int { return slices.Index([]Severity{Error, Warning, Notice}, s) }

// Finding is one thing that a check found.
//
// Findings with the same Code, Message and Remedy have one cause, and people see
// them as one message with a list of files. So those fields never name the file,
// and whatever differs from file to file goes in Detail.
type Finding struct {
	Check    string    `json:"check"`
	Code     diag.Code `json:"code"`
	Severity Severity  `json:"severity"`
	// File is a path from the root, or "" for a finding about no one file.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Message reads after a file's name and after "100 files:", as in
	// "saved by Unreal 5.6, and the team uses 5.5".
	Message string `json:"message"`
	Detail  string `json:"detail,omitempty"`
	Remedy  string `json:"remedy,omitempty"`
	// Screenshot is the evidence, for a finding about one.
	Screenshot *screenshot.Result `json:"screenshot,omitempty"`
}

// Inconclusive reports whether the finding says only that there is no verdict.
func (f Finding) Inconclusive() bool {
	return slices.Contains([]diag.Code{Crashed, TimedOut, snapshot.ContentMissing, git.ObjectMissing, git.CommandFailed, diag.FileAccess}, f.Code)
}

// Tidy orders findings by file, and drops the repeats that come from a fault
// that many files share, such as a missing registry.
func Tidy(findings []Finding) []Finding {
	slices.SortFunc(findings, compareFindings)
	return slices.Compact(findings)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message), cmp.Compare(a.Detail, b.Detail))
}

// Cause is the findings that make one message.
type Cause struct {
	// Finding is the first of them.
	Finding
	All []Finding
}

// Causes groups findings, errors first. What several checks found alike counts once.
func Causes(findings []Finding) []Cause {
	var causes []Cause
	index := map[Finding]int{}
	seen := map[Finding]bool{}
	for _, f := range findings {
		same := f
		same.Check = ""
		if seen[same] {
			continue
		}
		seen[same] = true
		key := Finding{Code: f.Code, Severity: f.Severity, Message: f.Message, Remedy: f.Remedy}
		i, known := index[key]
		if !known {
			i, index[key] = len(causes), len(causes)
			causes = append(causes, Cause{Finding: f})
		}
		causes[i].All = append(causes[i].All, f)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return a.Severity.rank() - b.Severity.rank() })
	return causes
}
