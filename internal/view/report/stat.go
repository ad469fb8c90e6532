package report

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Totals says how many packages differ, and how: "3 packages: 2 changed, 1 only resaved".
func Totals(files []*File) string {
	if len(files) == 0 {
		return "No package differs"
	}
	counts := map[Outcome]int{}
	for _, f := range files {
		counts[f.Outcome]++
	}
	var parts []string
	for _, kind := range [...]struct {
		Outcome
		words string
	}{{FileChanged, "changed"}, {FileAdded, "added"}, {FileRemoved, "removed"}, {FileResaved, "only resaved"}, {FileSame, "with the same content"}} {
		if n := counts[kind.Outcome]; n == len(files) {
			return plaintext.Count(n, nounFor(files)) + " " + kind.words
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, kind.words))
		}
	}
	return plaintext.Count(len(files), nounFor(files)) + ": " + strings.Join(parts, ", ")
}

// widestName is the width beyond which one long path does not push the others' columns.
const widestName = 64

// Stat prints a line for each package, with its counts and its summary, and the totals.
func (t *Terminal) Stat(files []*File) error {
	if len(files) == 0 {
		return nil
	}
	names, counts := make([]string, len(files)), make([]string, len(files))
	nameWidth, countWidth := 0, 0
	for i, f := range files {
		names[i], counts[i] = plaintext.Line(f.Name()+prefixed(" ", f.Label)), t.counts(f)
		nameWidth, countWidth = max(nameWidth, min(lipgloss.Width(names[i]), widestName)), max(countWidth, lipgloss.Width(counts[i]))
	}
	pad := func(s string, width int) string { return s + strings.Repeat(" ", max(width-lipgloss.Width(s), 0)) }
	for i, f := range files {
		t.line(" ", pad(names[i], nameWidth), " | ", pad(counts[i], countWidth), plaintext.Line(f.Summary))
	}
	t.line(" ", Totals(files))
	return t.err
}

func (t *Terminal) counts(f *File) (text string) {
	if f.Outcome != FileChanged {
		return ""
	}
	c := Count(f.Entries)
	for _, count := range [...]struct {
		status graphdiff.Status
		n      int
	}{{graphdiff.Added, c.Added}, {graphdiff.Removed, c.Removed}, {graphdiff.Changed, c.Changed}, {graphdiff.Moved, c.Moved}} {
		if count.n > 0 {
			text += t.Paint(count.status, fmt.Sprint(Sign(count.status), count.n)) + " "
		}
	}
	return text
}
