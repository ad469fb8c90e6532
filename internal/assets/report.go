package assets

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// Prediction goes with every answer about a build.
const Prediction = "This is a prediction of the cook, from package headers and configuration. Sizes are of the editor's files."

// A Report is the answer to one question. Its JSON form is part of the program's interface.
type Report[R table.Row] struct {
	Version  int    `json:"version"`
	Project  string `json:"project"`
	Revision string `json:"revision"`
	// Prediction is empty for a report of what was done.
	Prediction string `json:"prediction,omitempty"`
	// Asset is the one that the report is about, if it is about a primary asset.
	Asset   *AssetRow `json:"asset,omitempty"`
	Rows    []R       `json:"rows"`
	Summary []string  `json:"summary"`
	Notes   []Note    `json:"notes"`
}

// NewReport puts rows and some sentences about them under the model's notes.
func NewReport[R table.Row](m *Model, rows []R, summary ...string) *Report[R] {
	if len(m.gaps) > 0 {
		summary = append(summary, "This answer is uncertain: "+strings.Join(m.gaps, " and ")+" could not be read.")
	}
	return &Report[R]{
		Version: 1, Project: m.Project.Name, Revision: m.Revision(), Prediction: Prediction,
		Rows: append([]R{}, rows...), Summary: append([]string{}, summary...), Notes: append([]Note{}, m.Notes...),
	}
}

// WriteText prints the report for people, without its notes.
func (r *Report[R]) WriteText(w io.Writer) error {
	line := func(text string) { fmt.Fprintln(w, plaintext.Line(text)) }
	if r.Asset != nil {
		for _, text := range r.Asset.describe() {
			line(text)
		}
		line("")
	}
	err := table.Write(w, r.Rows)
	if len(r.Rows) > 0 {
		line("")
	}
	for _, text := range r.Summary {
		line(text)
	}
	if r.Prediction != "" {
		line(r.Prediction)
	}
	return err
}
