package registry

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// filesShown is how many packages a list names before it counts the rest.
const filesShown = 5

// Text returns what a command did, for people.
func (e *Edit) Text() string {
	var lines []string
	switch {
	case e.Created && e.Engine.IsZero():
		lines = append(lines, fmt.Sprintf("%s: nothing names the engine; name it with `git nuif versions upgrade RELEASE`.", e.Path))
	case e.Created:
		lines = append(lines, fmt.Sprintf("%s allows engine %s (from %s) and %s.", e.Path, e.Engine, e.EngineFrom, plaintext.Count(len(e.Custom), "custom version")))
	case e.Altered():
		lines = append(lines, fmt.Sprintf("Changed and staged %s.", e.Path))
	default:
		lines = append(lines, fmt.Sprintf("%s needs no change.", e.Path))
	}
	for _, c := range e.Changes {
		lines = append(lines, fmt.Sprintf("  %s: %s -> %s", c.Title, cmp.Or(c.From, "none"), c.To))
	}
	var reasons []string
	byReason := map[string][]string{}
	for _, n := range e.Newer {
		if byReason[n.Reason] == nil {
			reasons = append(reasons, n.Reason)
		}
		byReason[n.Reason] = append(byReason[n.Reason], n.Path)
	}
	for _, reason := range reasons {
		lines = append(lines, fmt.Sprintf("warning: too new, so not registered: %s with %s", plaintext.Count(len(byReason[reason]), "package"), reason))
		lines = append(lines, someOf(byReason[reason])...)
	}
	return joinLines(lines, e.Notes)
}

// WriteText prints a listing as a table. With all, it includes the custom versions that no package uses.
func (l *Listing) WriteText(w io.Writer, all bool) error {
	fmt.Fprintf(w, "%s, beside %s\n\n", plaintext.Line(l.Path), plaintext.Count(l.Packages, "package"))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "VERSION\tREGISTERED\tHIGHEST USED\tPACKAGES\tGUID")
	var below []string
	unused := 0
	for _, row := range l.Rows {
		guid, title := "-", row.Name
		if row.Kind == CustomVersion {
			if row.Packages == 0 && !all {
				unused++
				continue
			}
			guid, title = row.ID.String(), cmp.Or(row.Name, row.ID.String())
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\n", cmp.Or(row.Name, "-"), cmp.Or(row.Registered, "-"), cmp.Or(row.Used, "-"), row.Packages, guid)
		if row.Standing != Allowed {
			what := "is above the registered " + row.Registered
			if row.Standing == Unregistered {
				what = "is not registered, and is used"
			}
			below = append(append(below, fmt.Sprintf("%s %s in %s", title, what, plaintext.Count(len(row.Refused), "package"))), someOf(row.Refused)...)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if unused > 0 {
		below = append([]string{fmt.Sprintf("No package uses the other %s; --all lists them.", plaintext.Count(unused, "registered version"))}, below...)
	}
	if len(below)+len(l.Notes) == 0 {
		return nil
	}
	_, err := io.WriteString(w, "\n"+joinLines(below, l.Notes))
	return err
}

func someOf(paths []string) []string {
	var lines []string
	for i, path := range paths {
		if i == filesShown && len(paths) > filesShown+1 {
			return append(lines, fmt.Sprintf("    and %d more", len(paths)-i))
		}
		lines = append(lines, "    "+path)
	}
	return lines
}

func joinLines(lines, notes []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(plaintext.Line(line) + "\n")
	}
	for _, note := range notes {
		b.WriteString("note: " + plaintext.Line(note) + "\n")
	}
	return b.String()
}
