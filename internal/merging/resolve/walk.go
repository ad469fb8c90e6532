package resolve

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// The ways in which a person leaves a walk.
var (
	ErrSkipped = errors.New("package skipped")
	ErrQuit    = errors.New("walk ended")
)

// Walker asks a person about each conflict.
type Walker struct {
	In  *bufio.Reader
	Out io.Writer
}

// Walk has every open conflict of a case chosen, or a merge that waits for review accepted.
func (w Walker) Walk(c *Case) error {
	if c.Clean() {
		return nil
	}
	heading := *c.Outcome
	heading.Conflicts = nil
	summary := c.Summary()
	summary.Outcome, summary.Heading = &heading, c.Verdict()
	if err := summary.Write(w.Out); err != nil {
		return err
	}
	if len(c.Open()) == 0 {
		_, err := w.ask("Accept the merge? [y]es", "y")
		return err
	}
	var rest threeway.Side
	return c.chooseEach(func(number int, conflict threeway.Conflict) (threeway.Side, error) {
		if rest != "" && !conflict.Whole {
			return rest, nil
		}
		fmt.Fprint(w.Out, "\n", conflict.Text(number, false))
		if conflict.Whole {
			fmt.Fprintln(w.Out, "  This takes one side's whole file, and drops the other's edits.")
		}
		answer, err := w.ask(fmt.Sprintf("Keep [o]urs (%s) or [t]heirs (%s)? [O]/[T] for all the rest",
			plaintext.Line(c.OursIs.Branch), plaintext.Line(c.TheirsIs.Branch)), "otOT")
		side := threeway.Ours
		if strings.EqualFold(answer, "t") {
			side = threeway.Theirs
		}
		if answer == "O" || answer == "T" {
			rest = side
		}
		return side, err
	})
}

// ask repeats a question until the answer is one of the letters, or leaves the walk.
func (w Walker) ask(question, letters string) (string, error) {
	for {
		fmt.Fprintf(w.Out, "%s, [s]kip this package, [q]uit: ", question)
		line, err := w.In.ReadString('\n')
		answer := strings.TrimSpace(line)
		switch word := strings.ToLower(answer); word {
		case "ours", "theirs", "yes", "skip", "quit":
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
