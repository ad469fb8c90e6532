package status

import (
	"bufio"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/lfs"
)

// widestColumn keeps one long name from pushing every summary off the screen.
const widestColumn = 60

type writer struct {
	*bufio.Writer
	paint   func(graphdiff.Status, string) string
	display func(string) string
}

// Write prints changed packages, then each level's actors, then what was only resaved.
// display turns a path from the root into the user's.
func (s *Status) Write(out *bufio.Writer, display func(string) string, colour bool) {
	w := writer{out, report.NewTerminal(out, colour).Paint, display}
	var changed, resaved []*Package
	for _, p := range s.Packages {
		if p.Restorable {
			resaved = append(resaved, p)
		} else {
			changed = append(changed, p)
		}
	}
	if len(s.Packages)+len(s.Unread) == 0 {
		fmt.Fprintln(w, "No package has changed.")
	}
	for _, unread := range s.Unread {
		fmt.Fprintln(w, plaintext.Line(unread.In(display(unread.File)).Summary()))
	}
	w.section("Changed:", changed)
	if len(resaved) > 0 && resaved[0].Restored {
		w.section("Restored, since they were only resaved (`git nuif undo` takes this back):", resaved)
	} else {
		w.section("Only resaved (`git nuif status --restore-resaved` restores them):", resaved)
	}
	if len(s.Locks) > 0 {
		fmt.Fprintln(w, "Locked, and not changed here:")
	}
	for _, lock := range s.Locks {
		fmt.Fprintf(w, "     %s  %s\n", plaintext.Line(display(lock.Path)), plaintext.Line(holder(&lock)))
	}
}

func (w writer) section(heading string, packages []*Package) {
	if len(packages) == 0 {
		return
	}
	fmt.Fprintln(w, heading)
	slices.SortStableFunc(packages, func(a, b *Package) int { return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(a.Label, b.Label)) })
	for len(packages) > 0 {
		level, indent := packages[0].Level, "  "
		end := slices.IndexFunc(packages, func(p *Package) bool { return p.Level != level })
		if end < 0 {
			end = len(packages)
		}
		if level != "" {
			fmt.Fprintf(w, "  actors of %s:\n", plaintext.Line(w.display(level)))
			indent += "  "
		}
		w.table(indent, packages[:end])
		packages = packages[end:]
	}
}

func (w writer) table(indent string, packages []*Package) {
	rows := make([][2]string, len(packages))
	var widths [2]int
	for i, p := range packages {
		name := cmp.Or(p.Label, path.Base(p.Path))
		if p.Level == "" {
			name = w.display(p.Path)
		}
		for column, cell := range [...]string{name, p.ShownClass()} {
			rows[i][column] = plaintext.Line(cell)
			widths[column] = min(widestColumn, max(widths[column], utf8.RuneCountInString(rows[i][column])))
		}
	}
	for i, p := range packages {
		about := []string{p.Account(w.display)}
		if p.Lock != nil {
			about = append(about, holder(p.Lock))
		}
		fmt.Fprintf(w, "%s%s %-*s  %-*s  %s\n", indent, w.paint(p.Outcome.Status(), p.Code), widths[0], rows[i][0], widths[1], rows[i][1],
			plaintext.Line(strings.Join(about, "; ")))
	}
}

func holder(lock *lfs.Lock) string {
	return "locked by " + lock.Owner + " since " + lock.Since.Format(time.DateOnly)
}
