package team

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// mostShown bounds each list in a line, and the conflicts below it. JSON has them all.
const mostShown = 3

// Write prints each package that others have changed, and then what was compared.
// display turns a path from the root into the user's.
func (r *Report) Write(w *bufio.Writer, display func(string) string) {
	alone, missing := 0, false
	for _, p := range r.Packages {
		if len(p.Others) == 0 {
			alone++
			continue
		}
		name := display(p.Path)
		if p.Label != "" {
			name = p.Label + " in " + display(p.Level) + " (" + name + ")"
		}
		fmt.Fprintln(w, plaintext.Line(name))
		for _, o := range p.Others {
			o.write(w)
			missing = missing || o.Problem != nil && isMissing(o.Problem)
		}
	}
	switch {
	case alone < len(r.Packages) && alone > 0:
		fmt.Fprintf(w, "Nobody else has changed your other %s.\n", plaintext.Count(alone, "package"))
	case alone < len(r.Packages):
	case r.named:
		fmt.Fprintln(w, "Nobody else has changed a package there.")
	case alone > 0:
		fmt.Fprintf(w, "Nobody else has changed your %s.\n", plaintext.Count(alone, "package"))
	default:
		fmt.Fprintln(w, "You have changed no package. Name a path to ask before you start.")
	}
	r.writeScope(w)
	if missing {
		fmt.Fprintln(w, "Some versions are not downloaded; `git nuif status --team --fetch` gets them.")
	}
}

func (r *Report) writeScope(w *bufio.Writer) {
	branches, fetched := "branches", "cloned"
	if r.Branches == 1 {
		branches = "branch"
	}
	if !r.Fetched.IsZero() {
		fetched = "fetched on " + r.Fetched.Format("2006-01-02 at 15:04")
	}
	fmt.Fprintf(w, "Compared with %d remote %s that moved in the last %s, as %s", r.Branches, branches, plaintext.Count(r.Days, "day"), fetched)
	if r.Idle > 0 {
		fmt.Fprintf(w, "; --days reaches %d more", r.Idle)
	}
	fmt.Fprintln(w, ".")
	if len(r.Unrelated) > 0 {
		fmt.Fprintf(w, "Not compared, as this clone has no commit in common with them: %s.\n", plaintext.Line(few(r.Unrelated)))
	}
}

func (o *Other) write(w *bufio.Writer) {
	verdict := map[Verdict]string{
		Merges:     "would merge",
		Review:     "would merge, and wait for review",
		Conflicts:  "would conflict",
		TheirsOnly: "changed there, and not here",
		Unknown:    "not known whether it would merge",
	}[o.Verdict]
	fmt.Fprintf(w, "  %s\n", plaintext.Line(fmt.Sprintf("%s, %s, on %s: %s", few(o.Authors), o.Last.Day(), few(o.Branches), verdict)))
	if o.Summary != "" {
		fmt.Fprintf(w, "    theirs: %s\n", plaintext.Line(o.Summary))
	}
	for _, c := range o.Conflicts[:min(len(o.Conflicts), mostShown)] {
		line := c.Message
		if !c.Whole {
			const letters = 40
			line = fmt.Sprintf("%s: %s (ours %s, theirs %s)", c.Words.Place, line, plaintext.Clip(c.Words.Ours, letters), plaintext.Clip(c.Words.Theirs, letters))
		}
		fmt.Fprintf(w, "    conflict: %s\n", plaintext.Line(line))
	}
	if more := len(o.Conflicts) - mostShown; more > 0 {
		fmt.Fprintf(w, "    and %s\n", plaintext.Count(more, "more conflict"))
	}
}

func few(names []string) string {
	if len(names) > mostShown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostShown], ", "), len(names)-mostShown)
	}
	return strings.Join(names, ", ")
}
