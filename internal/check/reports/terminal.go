package reports

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
)

// WriteText prints the findings by cause, then a line for each check that found
// something. verbose lists every file and every check.
func (r *Report) WriteText(w io.Writer, colour, verbose bool) error {
	paint := painter(w, colour)
	var out strings.Builder
	check.WriteFindings(&out, &r.Result, check.Style{AllFiles: verbose, Paint: func(s check.Severity) string { return paint(string(s), string(s)) }})
	if out.Len() > 0 {
		out.WriteString("\n")
	}
	var known, fixed, resumed, calls int
	for _, o := range r.Checks {
		known, fixed, resumed, calls = known+len(o.Known), fixed+o.Fixed, resumed+o.Resumed, calls+o.Calls
		state := stateOf(o)
		if !verbose && state != failed && state != warned {
			continue
		}
		fmt.Fprintf(&out, "%s %s", paint(state, fmt.Sprintf("%-7s", state)), plaintext.Line(o.Name))
		if counts := tally(o); counts != "" {
			out.WriteString(": " + counts)
		}
		if verbose && o.Calls > 0 {
			fmt.Fprintf(&out, " (%s, %s)", plaintext.Count(o.Calls, "verdict"), seconds(o.Duration))
		}
		out.WriteString("\n")
	}
	if resumed > 0 {
		fmt.Fprintf(&out, "Resumed: %d of %d verdicts were kept.\n", resumed, calls)
	}
	if known > 0 {
		fmt.Fprintf(&out, "The baseline covers %s.\n", plaintext.Count(known, "finding"))
	}
	if fixed > 0 {
		fmt.Fprintf(&out, "The baseline lists %s too many; `git nuif check --write-baseline` renews it.\n", plaintext.Count(fixed, "finding"))
	}
	fmt.Fprintf(&out, "Checked %s in %s: %s.\n", plaintext.Line(r.Subject()), seconds(r.Duration), r.Summary())
	_, err := io.WriteString(w, out.String())
	return err
}

// painter colours text by the state or the severity that it stands for.
func painter(w io.Writer, colour bool) func(meaning, text string) string {
	if !colour {
		return func(_, text string) string { return text }
	}
	renderer := lipgloss.NewRenderer(w)
	renderer.SetColorProfile(termenv.ANSI)
	colours := map[string]lipgloss.ANSIColor{"bad": 1, "good": 2, "warn": 3, "info": 6, "": 8}
	return func(meaning, text string) string {
		return renderer.NewStyle().Foreground(colours[toneOf(meaning)]).Render(text)
	}
}

// toneOf gives a state or a severity its class in the page's stylesheet.
func toneOf(meaning string) string {
	switch meaning {
	case failed, string(check.Error):
		return "bad"
	case warned, string(check.Warning):
		return "warn"
	case passed:
		return "good"
	case string(check.Notice):
		return "info"
	}
	return ""
}

// Listing is the answer to --list.
type Listing struct {
	Checks []ListedCheck `json:"checks"`
}

// ListedCheck is a check with the groups that hold it.
type ListedCheck struct {
	Name   string   `json:"name"`
	About  string   `json:"about"`
	Groups []string `json:"groups"`
}

// List describes the chosen checks among all.
func List(all, chosen []check.Check, groups check.Groups) Listing {
	holders := map[string][]string{}
	for _, group := range groups.Names() {
		// A group that names nothing here is an error only for whoever runs it.
		members, _ := check.Select(all, "Group:"+group, groups)
		for _, c := range members {
			holders[c.Name] = append(holders[c.Name], group)
		}
	}
	var l Listing
	for _, c := range chosen {
		l.Checks = append(l.Checks, ListedCheck{c.Name, c.About, append([]string{}, holders[c.Name]...)})
	}
	return l
}

// WriteText prints one check a line.
func (l Listing) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range l.Checks {
		fmt.Fprintf(table, "%s\t%s\t%s\n", plaintext.Line(c.Name), plaintext.Line(strings.Join(c.Groups, ", ")), plaintext.Line(c.About))
	}
	return table.Flush()
}
