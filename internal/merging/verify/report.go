package verify

import (
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/unreal/editor"
)

// Verdict is what became of a package.
type Verdict string

// The verdicts.
const (
	Passed     Verdict = "passed"
	Saved      Verdict = "saved"
	Failed     Verdict = "failed"
	Unverified Verdict = "unverified"
)

// Report is the result of a run. Its JSON form is part of the program's interface.
type Report struct {
	Packages []*Package `json:"packages"`
	// Commands start the editor, one for each project.
	Commands [][]string `json:"commands"`
	// Log is the file that has the editor's output.
	Log string `json:"log,omitempty"`
	// Problem says why an editor did not get to its packages.
	Problem *diag.Error `json:"problem,omitempty"`
	// Unread are the packages of which it is not known whether they need a resave.
	Unread []*diag.Error `json:"unread,omitempty"`

	dryRun bool
}

// Package is one package's result.
type Package struct {
	Path    string  `json:"path"`
	Name    string  `json:"name,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Errors and Warnings are in the editor's words.
	Errors   []string `json:"errors,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Problem is a crash, a hang, or why the editor was not asked.
	Problem *diag.Error `json:"problem,omitempty"`

	target *editor.Target
}

// Write prints the report. display turns a path from the root into the user's.
func (r *Report) Write(w io.Writer, display func(string) string) {
	count := map[Verdict]int{}
	for _, p := range r.Packages {
		count[p.Verdict]++
		if r.dryRun && p.Problem == nil {
			fmt.Fprintln(w, "#", plaintext.Line(display(p.Path)))
			continue
		}
		p.write(w, display(p.Path))
	}
	if n := len(r.Unread); n > 0 {
		fmt.Fprintf(w, "%s could not be read, and may need a resave, such as %s\n", plaintext.Count(n, "package"), plaintext.Line(r.Unread[0].Summary()))
	}
	switch {
	case len(r.Packages) == 0:
		fmt.Fprintln(w, "No package needs a resave. Name any others that you want verified.")
	case r.dryRun:
		for _, command := range r.Commands {
			fmt.Fprintln(w, plaintext.Line(editor.Spell(command)))
		}
	case count[Saved] > 0:
		fmt.Fprintf(w, "Saved %s. Commit that, or take it back with `git nuif undo`.\n", plaintext.Count(count[Saved], "package"))
	case count[Passed] == len(r.Packages):
		fmt.Fprintln(w, "Nothing was saved. Add --save for that.")
	}
	if r.Log != "" && r.Status() != diag.OK {
		fmt.Fprintln(w, "The editor's log is", plaintext.Line(r.Log))
	}
}

func (p *Package) write(w io.Writer, name string) {
	fmt.Fprintf(w, "%s: %s\n", plaintext.Line(name), p.Verdict)
	if p.Problem != nil {
		fmt.Fprintln(w, "  "+plaintext.Line(p.Problem.Summary()))
	}
	for _, message := range p.Errors {
		fmt.Fprintln(w, "  error: "+plaintext.Line(message))
	}
	for _, message := range p.Warnings {
		fmt.Fprintln(w, "  warning: "+plaintext.Line(message))
	}
}
