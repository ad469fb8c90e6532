package check

import (
	"slices"
	"time"
)

// Result is what a run found.
type Result struct {
	Checks []Outcome `json:"checks"`
}

// Outcome is what one check found.
type Outcome struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Calls counts the files judged, and the scope as a whole if that was.
	Calls int `json:"calls"`
	// Resumed counts the calls whose verdict an earlier run had left.
	Resumed int `json:"resumed,omitempty"`
	// Duration is the sum over the calls.
	Duration time.Duration `json:"nanoseconds"`
	Findings []Finding     `json:"findings"`
	// Known are the findings that the baseline lists. They fail nothing.
	Known []Finding `json:"known,omitempty"`
	// Fixed counts the baseline's entries that a Complete scope no longer has.
	Fixed int `json:"mended,omitempty"`
}

// Count is the number of findings of a severity.
func (o Outcome) Count(severity Severity) int {
	n := 0
	for _, f := range o.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Failed reports whether the check found an error.
func (o Outcome) Failed() bool { return o.Count(Error) > 0 }

// Skipped reports whether the check had nothing to judge.
func (o Outcome) Skipped() bool {
	return len(o.Findings) == o.Calls && !slices.ContainsFunc(o.Findings, func(f Finding) bool { return f.Code != Skipped })
}

// Failed reports whether any check found an error.
func (r *Result) Failed() bool { return slices.ContainsFunc(r.Checks, Outcome.Failed) }

// Findings returns the findings of all checks.
func (r *Result) Findings() []Finding {
	var all []Finding
	for _, o := range r.Checks {
		all = append(all, o.Findings...)
	}
	return all
}
