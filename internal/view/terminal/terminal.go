// Package terminal decides on colour, paging and prompts the way Git does.
package terminal

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/muesli/termenv"
	"golang.org/x/term"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Is reports whether f is a terminal.
func Is(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Interactive reports whether a person is there to answer a prompt.
func Interactive() bool { return Is(os.Stdin) && Is(os.Stdout) }

// Colour reports whether standard output should be coloured: it is a terminal,
// or the pager of `git --paginate`, and neither NO_COLOR nor color.ui says no.
func Colour() bool {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	if !Is(os.Stdout) && os.Getenv("GIT_PAGER_IN_USE") == "" {
		return false
	}
	config, _ := git.Anywhere().Config()
	if setting, set := config["color.ui"]; set && (setting == "never" || !config.Bool("color.ui")) {
		return false
	}
	// A Windows console does not interpret colour codes until it is asked to.
	_, err := termenv.EnableVirtualTerminalProcessing(termenv.DefaultOutput())
	return err == nil
}

// Page runs write with standard output, through Git's pager when that is a
// terminal. A reader who quits the pager early is no error. The writer is a
// *bufio.Writer, so a slow producer can flush it.
func Page(write func(w *bufio.Writer) error) error {
	pager, in := startPager()
	if pager == nil {
		out := bufio.NewWriterSize(os.Stdout, 64<<10)
		err := write(out)
		if flushErr := out.Flush(); err == nil {
			return flushErr
		}
		return err
	}
	out := bufio.NewWriter(in)
	err := write(out)
	if quit := out.Flush(); quit != nil && errors.Is(err, quit) {
		err = nil
	}
	_ = in.Close()
	_ = pager.Wait()
	return err
}

func startPager() (*exec.Cmd, io.WriteCloser) {
	if !Is(os.Stdout) {
		return nil, nil
	}
	command := git.Anywhere().Pager()
	if command == "" {
		return nil, nil
	}
	pager := exec.Command(command)
	if strings.ContainsAny(command, "|&;<>()$`\\\"' \t*?[#~=%") {
		pager = exec.Command("sh", "-c", command)
	}
	pager.Stdout, pager.Stderr = os.Stdout, os.Stderr
	// Git's defaults: pass colours through, and do not page what fits one screen.
	pager.Env = append([]string{"LESS=FRX", "LV=-c"}, os.Environ()...)
	in, err := pager.StdinPipe()
	if err != nil || pager.Start() != nil {
		return nil, nil
	}
	return pager, in
}
