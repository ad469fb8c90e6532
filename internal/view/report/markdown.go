package report

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// CommentSize is a limit for Markdown that leaves some room in a comment on
// GitHub, which takes 65,536 characters.
const CommentSize = 60000

const (
	// longestLine is how many letters of one line of changes a comment shows.
	longestLine = 240
	// openLines is the most lines of changes that a comment shows unfolded.
	openLines = 40
	// sectionFrame bounds the bytes around a section's lines, the note on those left out included.
	sectionFrame = 100
	// closingRoom is kept for the line on the packages that did not fit.
	closingRoom = 120
)

// section is a folded block with a heading in HTML.
type section struct {
	heading string
	lines   []string
	fence   string
	files   int
	// room is how many bytes of lines fit.
	room int
}

// Markdown writes a comment for a pull request, of at most limit bytes. Every
// package gets its heading before any gets its changes. A package's text stands
// only in code, where it can neither format, link nor mention anyone.
func Markdown(w io.Writer, files []*File, limit int) error {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n", Totals(files))
	sections := sectionsOf(files)
	room, shown, lines := limit-out.Len()-closingRoom, 0, 0
	for _, s := range sections {
		frame := len(s.heading) + sectionFrame + 2*len(s.fence)
		if frame > room {
			break
		}
		room, shown, lines = room-frame, shown+1, lines+len(s.lines)
	}
	share(sections[:shown], room)
	for _, s := range sections[:shown] {
		s.write(&out, lines <= openLines)
	}
	if left := sections[shown:]; len(left) > 0 {
		more := 0
		for _, s := range left {
			more += s.files
		}
		fmt.Fprintf(&out, "And %s, which `git nuif diff` lists.\n", plaintext.Count(more, "more "+nounFor(files)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func code(text string) string {
	return "<code>" + html.EscapeString(plaintext.Clip(plaintext.Line(text), longestLine)) + "</code>"
}

func sectionsOf(files []*File) []*section {
	var sections []*section
	resaved := &section{}
	// These are the marks that a diff block colours.
	signs := [...]string{graphdiff.Unchanged: " ", graphdiff.Moved: "#", graphdiff.Changed: "!", graphdiff.Added: "+", graphdiff.Removed: "-"}
	for _, f := range files {
		if f.Summary == Resaved {
			resaved.files++
			resaved.add("  " + f.Name())
			continue
		}
		s := &section{heading: code(f.Name()), files: 1}
		if subject := f.Subject(); subject != "" {
			s.heading += " (" + code(subject) + ")"
		}
		s.heading += ": " + code(f.Summary)
		eachLine(append(f.Hashes(), f.shown()...), 0, func(depth int, status graphdiff.Status, head, old, now string) {
			s.add(signs[status] + " " + strings.Repeat("  ", depth) + head + joinValues(old, now))
		})
		sections = append(sections, s)
	}
	if resaved.files > 0 {
		resaved.heading = plaintext.Count(resaved.files, "package") + " only resaved"
		sections = append(sections, resaved)
	}
	return sections
}

func (s *section) add(line string) {
	line = plaintext.Clip(plaintext.Line(line), longestLine) + "\n"
	for s.fence = cmp.Or(s.fence, "```"); strings.Contains(line, s.fence); {
		s.fence += "`"
	}
	s.lines = append(s.lines, line)
}

func (s *section) size() (n int) {
	for _, line := range s.lines {
		n += len(line)
	}
	return n
}

// share divides room evenly, and hands on what the short sections do not need.
func share(sections []*section, room int) {
	for _, s := range sections {
		s.room = s.size()
	}
	sections = slices.Clone(sections)
	slices.SortStableFunc(sections, func(a, b *section) int { return cmp.Compare(a.room, b.room) })
	for i, s := range sections {
		s.room = min(s.room, room/(len(sections)-i))
		room -= s.room
	}
}

func (s *section) write(out *strings.Builder, open bool) {
	if len(s.lines) == 0 {
		fmt.Fprintf(out, "<p>%s</p>\n\n", s.heading)
		return
	}
	tag := "<details>"
	if open {
		tag = "<details open>"
	}
	fmt.Fprintf(out, "%s<summary>%s</summary>\n\n%sdiff\n", tag, s.heading, s.fence)
	for i, line := range s.lines {
		if s.room -= len(line); s.room < 0 {
			fmt.Fprintf(out, "# and %s\n", plaintext.Count(len(s.lines)-i, "more line"))
			break
		}
		out.WriteString(line)
	}
	fmt.Fprintf(out, "%s\n\n</details>\n\n", s.fence)
}
