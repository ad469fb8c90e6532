package setup

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Health is how a finding bears on the user's work.
type Health string

// Only a Problem makes the doctor fail.
const (
	Fine    Health = "ok"
	Advice  Health = "advice"
	Problem Health = "problem"
)

// Finding is one thing that the doctor looked at.
type Finding struct {
	Health  Health    `json:"health"`
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
	Remedy  string    `json:"remedy,omitempty"`
}

// Failure is the finding for a part that could not be examined, or is in error.
func Failure(err error) Finding {
	e := diag.From(err)
	return Finding{Problem, e.Code, e.Error(), e.Remedy}
}

// Healthy reports whether no finding is a problem.
func Healthy(findings []Finding) bool {
	return !slices.ContainsFunc(findings, func(f Finding) bool { return f.Health == Problem })
}

// WriteFindings prints a line for each finding, and its remedy below it.
func WriteFindings(w io.Writer, findings []Finding) error {
	var b strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&b, "%-8s %s", f.Health, plaintext.Line(f.Message))
		if f.Health != Fine {
			fmt.Fprintf(&b, " [%s]", f.Code)
		}
		if f.Remedy != "" {
			fmt.Fprintf(&b, "\n         %s", plaintext.Line(f.Remedy))
		}
		b.WriteByte('\n')
	}
	_, err := io.WriteString(w, b.String())
	return err
}
