package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Sign returns the mark that tells a status without colour.
func Sign(s graphdiff.Status) string {
	return [...]string{graphdiff.Unchanged: " ", graphdiff.Moved: ">", graphdiff.Changed: "~", graphdiff.Added: "+", graphdiff.Removed: "-"}[s]
}

// longLine is the length from which a fact's two values get a line each.
const longLine = 100

// Terminal prints reports in the colours of Unreal's own diff: red for what only
// the old side has, green for the new side, cyan for changed and grey for moved.
type Terminal struct {
	w      io.Writer
	colour bool
	status [graphdiff.Removed + 1]lipgloss.Style
	bold   lipgloss.Style
	err    error
	files  int
}

// NewTerminal writes to w. It asks the terminal nothing.
func NewTerminal(w io.Writer, colour bool) *Terminal {
	t := &Terminal{w: w, colour: colour}
	if colour {
		renderer := lipgloss.NewRenderer(w)
		renderer.SetColorProfile(termenv.ANSI)
		for status, code := range [...]lipgloss.Color{graphdiff.Moved: "8", graphdiff.Changed: "6", graphdiff.Added: "2", graphdiff.Removed: "1"} {
			t.status[status] = renderer.NewStyle().Foreground(code)
		}
		t.bold = renderer.NewStyle().Bold(true)
	}
	return t
}

func (t *Terminal) styled(style lipgloss.Style, text string) string {
	if text = plaintext.Line(text); !t.colour || text == "" {
		return text
	}
	return style.Render(text)
}

// Paint returns text, made safe, in the colour of a status.
func (t *Terminal) Paint(status graphdiff.Status, text string) string {
	return t.styled(t.status[status], text)
}

func (t *Terminal) line(parts ...string) {
	if t.err == nil {
		_, t.err = io.WriteString(t.w, strings.Join(parts, "")+"\n")
	}
}

// File prints a package's heading and changes, after a blank line unless it is the first.
func (t *Terminal) File(f *File) error {
	if t.files++; t.files > 1 {
		t.line()
	}
	t.line(t.styled(t.bold, f.Name()), t.Paint(graphdiff.Moved, prefixed("  ", f.Subject())))
	t.line("  ", plaintext.Line(f.Summary))
	for _, note := range f.Hashes() {
		t.line("  ", t.Paint(note.Status, Sign(note.Status)+" "+note.Title))
	}
	return t.Changes(f.shown(), "  ")
}

// Name is the file's path, or both paths of one that was moved.
func (f *File) Name() string {
	if f.OldPath != "" {
		return f.OldPath + " => " + f.Path
	}
	return f.Path
}

// Subject is the class of what the file holds, with an external actor's label.
func (f *File) Subject() string { return strings.TrimSuffix(f.Class, "_C") + prefixed(" ", f.Label) }

// Hashes tells of the sides of a file whose changes cannot be listed.
func (f *File) Hashes() []*Entry {
	if f.Old.problem() == nil && f.New.problem() == nil || f.Outcome == FileSame {
		return nil
	}
	var notes []*Entry
	for i, side := range [...]*Side{f.Old, f.New} {
		if side == nil {
			continue
		}
		note := &Entry{Status: [...]graphdiff.Status{graphdiff.Removed, graphdiff.Added}[i], Kind: KindNote}
		if note.Title = "unknown content"; side.Hash != "" {
			note.Title = fmt.Sprintf("%s, %d bytes", side.Hash, side.Size)
		}
		if side.Problem != nil {
			note.Title += " [" + string(side.Problem.Code) + "]" + prefixed(": ", side.Problem.Remedy)
		}
		notes = append(notes, note)
	}
	return notes
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Changes prints entries as a tree, each line after indent.
func (t *Terminal) Changes(entries []*Entry, indent string) error {
	eachLine(entries, 0, func(depth int, status graphdiff.Status, head, old, now string) {
		line := indent + strings.Repeat("  ", depth) + t.Paint(status, Sign(status)+" "+head)
		if status == graphdiff.Moved {
			t.line(line, t.Paint(status, joinValues(old, now)))
			return
		}
		if old != "" && now != "" {
			t.line(line, " ", t.Paint(graphdiff.Removed, old), " -> ", t.Paint(graphdiff.Added, now))
			return
		}
		t.line(line, t.Paint(status, joinValues(old, now)))
	})
	return t.err
}

func joinValues(old, now string) string {
	if old != "" && now != "" {
		return " " + old + " -> " + now
	}
	return prefixed(" ", old+now)
}

// Heading returns an entry's kind, title and class as one phrase.
func (e *Entry) Heading() string {
	heading := e.Title
	switch e.Kind {
	case KindProperty, KindPosition, KindNote, KindCode, KindDefaults, KindPackage:
	default:
		heading = string(e.Kind) + " " + heading
	}
	if e.About != "" && e.About != e.Title {
		heading += " (" + e.About + ")"
	}
	return heading
}

// eachLine lays entries out as lines, for every rendering that is text.
func eachLine(entries []*Entry, depth int, line func(depth int, status graphdiff.Status, head, old, now string)) {
	for _, e := range entries {
		head := e.Heading()
		old, now := e.Excerpts()
		switch {
		case e.Kind == KindNode && len(e.Entries) == 1 && e.Entries[0].Kind == KindPosition:
			line(depth, e.Status, head+":", e.Entries[0].Old, e.Entries[0].New)
			continue
		case old != "" && now != "" && len(head)+len(old)+len(now) > longLine:
			line(depth, e.Status, head+":", "", "")
			line(depth+1, graphdiff.Removed, old, "", "")
			line(depth+1, graphdiff.Added, now, "", "")
		case old+now != "":
			line(depth, e.Status, head+":", old, now)
		default:
			line(depth, e.Status, head, "", "")
		}
		eachLine(e.Entries, depth+1, line)
	}
}
