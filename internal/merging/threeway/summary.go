package threeway

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/config"
)

// Summary prints an outcome as plain text, which is all that a Git GUI shows.
type Summary struct {
	*Outcome
	// Name is the path as the user would type it.
	Name string
	// OursIs and TheirsIs say whose the sides are, where that is known.
	OursIs, TheirsIs string
	// Heading stands in for the outcome's own verdict.
	Heading string
	// Next is what to do about an outcome that is not clean. It goes on the first line.
	Next string
	// Short leaves out all but the first few conflicts, and cuts long values.
	Short bool
	// Groups are shown by their first conflict alone. With none given, they are the outcome's own.
	Groups Groups
	// Expand shows each conflict of a group.
	Expand bool
}

const (
	shortConflicts = 5
	shortValue     = 100
)

// Verdict is the outcome in a few words.
func (o *Outcome) Verdict() string {
	switch open := len(o.Open()); {
	case open > 0:
		return plaintext.Count(open, "conflict")
	case o.Review:
		return "merged, and waits for review"
	}
	return "merged"
}

func (s Summary) Write(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s", plaintext.Line(s.Name), cmp.Or(s.Heading, s.Verdict()))
	if !s.Clean() && s.Next != "" {
		b.WriteString("; " + s.Next)
	}
	b.WriteByte('\n')
	writeSide(&b, Ours, s.OursIs, s.OursSummary)
	writeSide(&b, Theirs, s.TheirsIs, s.TheirsSummary)
	if s.Reason != "" {
		fmt.Fprintf(&b, "  %s\n", s.Reason)
	}
	s.writeConflicts(&b)
	s.writeLines(&b, "warning", s.WarningLines())
	s.writeLines(&b, "note", s.Notes)
	b.WriteString(s.SchemaText())
	_, err := io.WriteString(w, b.String())
	return err
}

func (s Summary) writeConflicts(b *strings.Builder) {
	if s.Groups == nil {
		s.Groups = Groups{}
		s.Groups.Add(s.Outcome)
	}
	shown, elsewhere := 0, 0
	for i, c := range s.Conflicts {
		g, leads := s.Groups.Shared(c), s.Groups.Leads(s.Path, c)
		if !leads && !s.Expand {
			if g.Members[0].Package != s.Path {
				elsewhere++
			}
			continue
		}
		if shown++; s.Short && shown > shortConflicts {
			continue
		}
		b.WriteString(c.Text(i+1, s.Short))
		if !leads {
			fmt.Fprintf(b, "     group %s\n", g.ID)
		} else if g != nil {
			b.WriteString(g.Text())
		}
	}
	if s.Short && shown > shortConflicts {
		fmt.Fprintf(b, "  and %d more\n", shown-shortConflicts)
	}
	if elsewhere > 0 {
		fmt.Fprintf(b, "  and %s in the groups above\n", plaintext.Count(elsewhere, "conflict"))
	}
}

// SchemaText is the lines that offer the entries which the merge went by.
func (o *Outcome) SchemaText() string {
	if len(o.Schema) == 0 {
		return ""
	}
	text := "  To make that permanent, add this to " + config.FileName + ":\n"
	for line := range strings.Lines(strings.Join(o.Schema, "")) {
		text += "    " + line
	}
	return text
}

// WarningLines returns each warning with its place.
func (o *Outcome) WarningLines() (lines []string) {
	for _, warning := range o.Warnings {
		lines = append(lines, warning.Place+": "+warning.Message)
	}
	return lines
}

func (s Summary) writeLines(b *strings.Builder, kind string, lines []string) {
	for i, line := range lines {
		if s.Short && i == shortConflicts {
			fmt.Fprintf(b, "  and %s\n", plaintext.Count(len(lines)-i, "more "+kind))
			break
		}
		fmt.Fprintf(b, "  %s: %s\n", kind, plaintext.Line(line))
	}
}

func writeSide(b *strings.Builder, side Side, whose, changes string) {
	line := string(side)
	if whose != "" {
		line += " (" + whose + ")"
	}
	if changes != "" {
		line += ": " + changes
	}
	if line != string(side) {
		fmt.Fprintf(b, "  %s\n", plaintext.Line(line))
	}
}

// Text is the conflict's lines in a summary, under the number by which a user chooses it.
func (c Conflict) Text(number int, short bool) string {
	var b strings.Builder
	line := c.Message
	if c.Words.Place != "" {
		line = c.Words.Place + ": " + line
	}
	if c.Remedy != "" {
		line += "; " + c.Remedy
	}
	fmt.Fprintf(&b, "  %d. %s [%s]\n", number, plaintext.Line(line), c.Code)
	if short && c.Whole {
		return b.String()
	}
	for _, row := range [][2]string{{"base", c.Words.Base}, {string(Ours), c.Words.Ours}, {string(Theirs), c.Words.Theirs}} {
		value := plaintext.Line(row[1])
		if letters := []rune(value); short && len(letters) > shortValue {
			value = string(letters[:shortValue]) + "..."
		}
		if c.Chosen != "" && row[0] == string(c.Chosen) {
			value += "  (chosen)"
		}
		fmt.Fprintf(&b, "       %-7s %s\n", row[0], value)
	}
	for i, part := range c.Also {
		if short || i == shortConflicts {
			fmt.Fprintf(&b, "       the same choice decides %s\n", plaintext.Count(len(c.Also)-i, "more place"))
			break
		}
		fmt.Fprintf(&b, "       also    %s: %s\n", plaintext.Line(part.Words.Place), plaintext.Line(part.Message))
	}
	return b.String()
}
