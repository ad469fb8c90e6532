package check

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// filesShown is how many of a cause's files a message lists.
const filesShown = 5

// Style tunes WriteFindings. The zero value is plain text for a hook.
type Style struct {
	// AllFiles lists every file of a cause.
	AllFiles bool
	// Paint colours a severity's word.
	Paint func(Severity) string
}

// WriteFindings prints one message for each cause, errors first. A message's
// first line ends with the remedy, since Git GUIs often show no more.
func WriteFindings(w io.Writer, result *Result, style Style) {
	var out strings.Builder
	for _, cause := range Causes(result.Findings()) {
		label := string(cause.Severity)
		if style.Paint != nil {
			label = style.Paint(cause.Severity)
		}
		fmt.Fprintf(&out, "%s: %s [%s]\n", label, plaintext.Line(cause.headline()), cause.Check)
		if len(cause.All) == 1 {
			continue
		}
		for i, f := range cause.All {
			if i == filesShown && !style.AllFiles && len(cause.All) > filesShown+1 {
				fmt.Fprintf(&out, "    and %d more\n", len(cause.All)-i)
				break
			}
			fmt.Fprintf(&out, "    %s\n", plaintext.Line(join(": ", f.Place(), f.Detail)))
		}
	}
	_, _ = io.WriteString(w, out.String())
}

func (c Cause) headline() string {
	if len(c.All) == 1 {
		return join("; ", join(": ", c.Place(), c.Text()), c.Remedy)
	}
	files := map[string]bool{}
	for _, f := range c.All {
		files[f.File] = true
	}
	subject := c.File
	if len(files) > 1 {
		subject = strconv.Itoa(len(files)) + " files"
	}
	return join("; ", join(": ", subject, c.Message), c.Remedy)
}

// Place is the finding's file, with its line if it has one.
func (f Finding) Place() string {
	if f.Line > 0 {
		return f.File + ":" + strconv.Itoa(f.Line)
	}
	return f.File
}

// Text is the finding's message with its detail.
func (f Finding) Text() string {
	if f.Detail == "" {
		return f.Message
	}
	return f.Message + " (" + f.Detail + ")"
}

func join(separator, a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + separator + b
}
