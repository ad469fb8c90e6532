package history

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// listedActors is how many actors of one commit a summary names.
const listedActors = 20

// WriteLog prints entries as they come. display turns a path from the root into the user's.
// withPaths names each package, for the history of more than one.
func WriteLog(w *bufio.Writer, entries iter.Seq2[Entry, error], display func(string) string, colour, withPaths bool) error {
	t, more := report.NewTerminal(w, colour), "actors"
	if withPaths {
		more = "packages"
	}
	for e, err := range entries {
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s %s %s  %s\n", t.Paint(graphdiff.Changed, e.Short()), e.Day(), plaintext.Line(e.Author), plaintext.Line(e.Subject))
		for i, c := range e.Files {
			if i > listedActors && c.Entries == nil && len(e.Files) > i+1 {
				fmt.Fprintf(w, "    and %d more %s\n", len(e.Files)-i, more)
				break
			}
			line := c.Account(display)
			if c.Level != "" {
				line = actorName(c) + ": " + line
			}
			if withPaths {
				line = display(cmp.Or(c.Level, c.Path)) + ": " + line
			}
			if len(e.Parents) > 1 {
				line = "merge: " + line
			}
			status := graphdiff.Unchanged
			if c.Outcome == report.FileResaved {
				status = graphdiff.Moved
			}
			fmt.Fprintf(w, "    %s\n", t.Paint(status, line))
			if err := t.Changes(c.Entries, "      "); err != nil {
				return err
			}
		}
		if err := w.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func actorName(c Change) string {
	if c.Label == "" {
		return "actor " + c.Path[strings.LastIndexByte(c.Path, '/')+1:]
	}
	return "actor " + c.Label + " (" + c.ShownClass() + ")"
}

// WriteLogJSON prints {"commits": […]} with one entry a line, each as it comes. An
// error before the first is only returned; a later one also ends the object, and written is true.
func WriteLogJSON(w *bufio.Writer, entries iter.Seq2[Entry, error]) (written bool, err error) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	separator := "{\"commits\": [\n"
	for e, failure := range entries {
		if failure != nil && written {
			fmt.Fprint(w, `], "error": `)
			_ = encoder.Encode(diag.From(failure))
			fmt.Fprintln(w, "}")
		}
		if failure != nil {
			return written, failure
		}
		fmt.Fprint(w, separator)
		separator, written = ",", true
		if err := encoder.Encode(e); err != nil {
			return true, err
		}
		if err := w.Flush(); err != nil {
			return true, err
		}
	}
	if !written {
		fmt.Fprint(w, separator)
	}
	_, err = fmt.Fprintln(w, "]}")
	return true, err
}

// longestValue is how many letters of a value a line of blame shows.
const longestValue = 100

// Write prints one line for each part, and then one for each version that could not be read.
func (b *Blame) Write(w *bufio.Writer, colour bool) error {
	const uncommitted = "Not committed yet"
	t := report.NewTerminal(w, colour)
	width := 0
	for _, line := range b.Lines {
		if line.Commit == nil {
			width = max(width, len(uncommitted))
		} else {
			width = max(width, utf8.RuneCountInString(plaintext.Line(line.Author)))
		}
	}
	for _, line := range b.Lines {
		id, day, author := "00000000", "", uncommitted
		if line.Commit != nil {
			id, day, author = line.Short(), line.Day(), plaintext.Line(line.Author)
		}
		if line.OrEarlier {
			id = "^" + id[:len(id)-1]
		}
		fmt.Fprintf(w, "%s %-10s %-*s  %s\n", t.Paint(graphdiff.Changed, id), day, width, author, plaintext.Line(line.text()))
	}
	for _, problem := range b.Problems {
		fmt.Fprintln(w, plaintext.Line(problem.Summary()))
	}
	return nil
}

func (l *Line) text() string {
	value := l.Value
	if utf8.RuneCountInString(value) > longestValue {
		value = string([]rune(value)[:longestValue]) + "..."
	}
	switch {
	case l.Kind == kindProperty || l.Kind == kindPin:
		return "  " + l.Path + " = " + value
	case value == "":
		return l.Kind + " " + l.Path
	}
	return l.Kind + " " + l.Path + " (" + value + ")"
}
