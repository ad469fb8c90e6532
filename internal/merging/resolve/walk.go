package resolve

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// The ways in which a person leaves a walk.
var (
	ErrSkipped = errors.New("package skipped")
	ErrQuit    = errors.New("walk ended")
)

// Walker asks a person about each conflict, and once about each group.
type Walker struct {
	In  *bufio.Reader
	Out io.Writer

	groups threeway.Groups
	// answers holds the letter that each group got.
	answers map[string]string
}

// Walk has every open conflict of a case chosen, or a merge that waits for review accepted.
func (w Walker) Walk(c *Case) error {
	if c.Clean() {
		return nil
	}
	if slices.ContainsFunc(c.Open(), func(conflict threeway.Conflict) bool { return w.answers[conflict.Group] == "s" }) {
		return ErrSkipped
	}
	introduce := sync.OnceFunc(func() {
		heading := *c.Outcome
		heading.Conflicts = nil
		summary := c.Summary()
		summary.Outcome, summary.Heading = &heading, c.Verdict()
		_ = summary.Write(w.Out)
	})
	if len(c.Open()) == 0 {
		introduce()
		_, err := w.ask("Accept the merge? [y]es", "y")
		return err
	}
	var rest string
	return c.chooseEach(func(number int, conflict threeway.Conflict) (side threeway.Side, err error) {
		answer := w.answers[conflict.Group]
		if answer == "" || answer == "e" {
			if answer = rest; rest == "" || conflict.Whole {
				introduce()
				answer, err = w.askAbout(c, number, conflict)
			}
		}
		if answer == "O" || answer == "T" {
			rest = answer
		}
		if strings.EqualFold(answer, "t") {
			return threeway.Theirs, err
		}
		return threeway.Ours, err
	})
}

// askAbout asks about a conflict's whole group, unless the person has opened that up.
func (w Walker) askAbout(c *Case, number int, conflict threeway.Conflict) (string, error) {
	fmt.Fprint(w.Out, "\n", conflict.Text(number, false))
	if conflict.Whole {
		fmt.Fprintln(w.Out, "  This takes one side's whole file, and drops the other's edits.")
	}
	keep := fmt.Sprintf("Keep [o]urs (%s) or [t]heirs (%s)", plaintext.Line(c.OursIs.Branch), plaintext.Line(c.TheirsIs.Branch))
	if g := w.groups.Shared(conflict); g != nil && w.answers[g.ID] == "" {
		fmt.Fprint(w.Out, g.Text())
		answer, err := w.ask(keep+" in the whole group? [e]ach on its own", "ote")
		if errors.Is(err, ErrSkipped) {
			answer = "s"
		}
		if w.answers[g.ID] = answer; answer != "e" {
			return answer, err
		}
	}
	return w.ask(keep+"? [O]/[T] for all the rest", "otOT")
}

// ask repeats a question until the answer is one of the letters, or leaves the walk.
func (w Walker) ask(question, letters string) (string, error) {
	for {
		fmt.Fprintf(w.Out, "%s, [s]kip this package, [q]uit: ", question)
		line, err := w.In.ReadString('\n')
		answer := strings.TrimSpace(line)
		switch word := strings.ToLower(answer); word {
		case "ours", "theirs", "yes", "each", "skip", "quit":
			answer = word[:1]
		}
		switch {
		case len(answer) == 1 && strings.Contains(letters, answer):
			return answer, nil
		case answer == "s":
			return "", ErrSkipped
		case answer == "q" || err != nil:
			return "", ErrQuit
		}
	}
}
