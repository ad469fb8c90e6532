package remerge

import (
	"bufio"
	"fmt"
	"text/tabwriter"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Writer prints the answer to a request.
type Writer struct {
	Out     *bufio.Writer
	Request Request
	// Display turns a path from the root into the user's.
	Display func(string) string
	Colour  bool
}

// Merge prints one merge, and flushes it.
func (w Writer) Merge(m *Merge) error {
	t := report.NewTerminal(w.Out, w.Colour)
	if m.Commit == nil {
		fmt.Fprintln(w.Out, "The merge under way")
	} else {
		fmt.Fprintf(w.Out, "%s %s %s  %s\n", t.Paint(graphdiff.Changed, m.Short()), m.Day(), plaintext.Line(m.Author), plaintext.Line(m.Subject))
	}
	for _, p := range m.Packages {
		fmt.Fprintf(w.Out, "  %s: %s\n", plaintext.Line(w.Display(p.Path)), plaintext.Line(p.account()))
		if p.Verdict == Conflicting && !w.Request.IsRange() {
			w.conflicts(p.Conflicts)
		}
		w.loss(t, threeway.Ours, p.OursIs, p.Ours)
		w.loss(t, threeway.Theirs, p.TheirsIs, p.Theirs)
		if p.Applied != nil {
			w.applied(p.Applied)
		}
	}
	return w.Out.Flush()
}

func (c *Case) account() string {
	kept := map[Kept]string{
		KeptOurs: "kept ours whole", KeptTheirs: "kept theirs whole", KeptMerge: "kept the driver's result",
		KeptOther: "kept a new version", KeptNothing: "kept no file",
	}[c.Kept]
	if c.MovedTo != "" {
		kept = "moved to " + c.MovedTo + "; " + kept
	}
	switch {
	case c.Problem != nil:
		return kept + "; cannot be merged again: " + c.Problem.In("").Summary()
	case c.Verdict == Refused:
		return kept + "; cannot be merged: " + c.Conflicts[0].Message
	case c.Verdict == Conflicting:
		return kept + "; merges with " + plaintext.Count(len(c.Conflicts), "conflict")
	}
	return kept + "; merges cleanly"
}

func (w Writer) conflicts(conflicts []threeway.Conflict) {
	for i, c := range conflicts {
		fmt.Fprint(w.Out, "  ", c.Text(i+1, true))
	}
}

func (w Writer) loss(t *report.Terminal, side threeway.Side, whose unmerged.Label, loss Loss) {
	if loss.Edits == 0 {
		return
	}
	fmt.Fprintf(w.Out, "    %s lost: %s\n", plaintext.Line(Whose(side, whose)), loss.Summary)
	// A failed write shows when the output is flushed.
	_ = t.Changes(loss.Entries, "      ")
}

// Whose gives "theirs (3f2a91c0, Ada, 2025-01-31)".
func Whose(side threeway.Side, l unmerged.Label) string {
	if l.Author == "" {
		return string(side)
	}
	return string(side) + " (" + l.String() + ")"
}

func (w Writer) applied(a *Applied) {
	name := plaintext.Line(w.Display(a.Path))
	switch {
	case a.Problem != nil:
		fmt.Fprintf(w.Out, "    Not brought back: %s\n", plaintext.Line(a.Problem.Summary()))
	case a.Written:
		fmt.Fprintf(w.Out, "    Brought back into %s; `git nuif undo` takes this back.\n", name)
	case len(a.Conflicts) == 0:
		fmt.Fprintf(w.Out, "    %s has these edits already.\n", name)
	}
	if len(a.Conflicts) > 0 {
		fmt.Fprintln(w.Out, "    Left as it is today, where later work (ours) conflicts with what was lost (theirs):")
		w.conflicts(a.Conflicts)
	}
}

// End prints a range's totals, or what to do after one merge.
func (w Writer) End(r *Result) error {
	t := r.Totals
	switch {
	case w.Request.IsRange():
		return w.totals(t)
	case t.Packages == 0 && len(w.Request.Pathspecs) > 0:
		fmt.Fprintln(w.Out, "No package at those paths was changed by both sides.")
	case t.Packages == 0:
		fmt.Fprintln(w.Out, "No package was changed by both sides.")
	case t.Lossy > 0 && !w.Request.Apply:
		fmt.Fprintln(w.Out, "Add --apply to bring the lost edits back into today's files.")
	case r.Complete() && t.Lossy == 0:
		fmt.Fprintln(w.Out, "No edit that merges cleanly was lost.")
	}
	return nil
}

func (w Writer) totals(t Totals) error {
	if t.Contested > 0 {
		fmt.Fprintln(w.Out)
	}
	table := tabwriter.NewWriter(w.Out, 0, 0, 0, ' ', tabwriter.AlignRight)
	row := func(n, of int, text string) {
		if of > 0 {
			text += fmt.Sprintf(" (%d%%)", (200*n+of)/(2*of))
		}
		fmt.Fprintf(table, "%d\t %s\n", n, text)
	}
	row(t.Merges, 0, plaintext.Noun(t.Merges, "merge"))
	row(t.Contested, t.Merges, "  in which both sides changed a package")
	if t.Unknown > 0 {
		row(t.Unknown, 0, "  of which a version is not at hand, so the next line leaves them out")
	}
	row(t.AllClean, t.Contested-t.Unknown, "  of which every package would have merged with no person")
	row(t.Packages, 0, plaintext.Noun(t.Packages, "package")+" changed by both sides")
	row(t.Clean, t.Packages, "  would have merged cleanly")
	row(t.Conflicting, t.Packages, "  would have merged but for conflicts to choose")
	row(t.Refused, t.Packages, "  would have needed one side whole")
	row(t.Unreadable, t.Packages, "  could not be read")
	row(t.OneSide, t.Packages, "were resolved by keeping one side whole")
	row(t.Lossy, t.Packages, "lost edits that conflicted with nothing")
	row(t.LostEdits, 0, "  such edits in all")
	return table.Flush()
}
