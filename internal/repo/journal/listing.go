package journal

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// WriteList prints records, each with its first few files.
func WriteList(w io.Writer, records []Record) error {
	var b strings.Builder
	if len(records) == 0 {
		b.WriteString("No command has written files here.\n")
	}
	for _, r := range records {
		state := ""
		if r.Undone {
			state = " (undone)"
		}
		fmt.Fprintf(&b, "%d  %s  %s%s\n", r.Number, r.Time.Local().Format("2006-01-02 15:04"), plaintext.Line(r.Command), state)
		r.Undone = false
		listFiles(&b, &r)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteTurned prints what Undo or Redo has just done.
func WriteTurned(w io.Writer, r *Record) error {
	var b strings.Builder
	verb := "Redid"
	if r.Undone {
		verb = "Undid"
	}
	fmt.Fprintf(&b, "%s %d: %s\n", verb, r.Number, plaintext.Line(r.Command))
	listFiles(&b, r)
	_, err := io.WriteString(w, b.String())
	return err
}

func listFiles(b *strings.Builder, r *Record) {
	const most = 5
	for _, f := range r.Files[:min(most, len(r.Files))] {
		verb := "changed"
		switch from, to := r.ends(f); {
		case from == "":
			verb = "created"
		case to == "":
			verb = "removed"
		}
		fmt.Fprintf(b, "    %s %s\n", verb, plaintext.Line(f.Path))
	}
	if len(r.Files) > most {
		fmt.Fprintf(b, "    and %d more\n", len(r.Files)-most)
	}
}
