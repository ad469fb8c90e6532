package git

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Codes of this package's errors.
const (
	NotInstalled    diag.Code = "git.not-installed"
	NotARepository  diag.Code = "git.not-a-repository"
	NoWorkTree      diag.Code = "git.no-work-tree"
	CommandFailed   diag.Code = "git.failed"
	UnknownRevision diag.Code = "git.unknown-revision"
	ObjectMissing   diag.Code = "git.object-missing"
	OutsideWorkTree diag.Code = "git.outside-work-tree"
)

// Command prepares git to run at the repository's root. It is for the few
// callers that stream; the others use Output.
func (r *Repo) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Root
	if r.Root == "" {
		cmd.Dir = r.dir
	}
	cmd.Env = append(os.Environ(), r.env...)
	return cmd
}

// UserCommand is Command in the folder where the user stands, so that pathspecs
// and revisions such as HEAD:./file mean what they would mean to git.
func (r *Repo) UserCommand(args ...string) *exec.Cmd {
	cmd := r.Command(args...)
	cmd.Dir = r.dir
	return cmd
}

// Output runs git at the repository's root and returns what it printed.
func (r *Repo) Output(args ...string) ([]byte, error) { return Capture(r.Command(args...)) }

// Line is Output for a command that prints one line.
func (r *Repo) Line(args ...string) (string, error) { return line(r.Output(args...)) }

// Feed is Output with standard input.
func (r *Repo) Feed(stdin io.Reader, args ...string) ([]byte, error) {
	cmd := r.Command(args...)
	cmd.Stdin = stdin
	return Capture(cmd)
}

// Capture runs a prepared command. Its output is returned even when it fails.
func Capture(cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.Bytes(), Failure(cmd, err, stderr.String())
	}
	return stdout.Bytes(), nil
}

// Failure describes a command that failed, in Git's own words where it gave any.
func Failure(cmd *exec.Cmd, err error, stderr string) error {
	if errors.Is(err, exec.ErrNotFound) {
		return diag.New(NotInstalled, "git is not on the PATH").WithRemedy("install Git")
	}
	args := cmd.Args[1:]
	for len(args) > 2 && args[0] == "-c" {
		args = args[2:]
	}
	e := diag.New(CommandFailed, "git %s: %w", args[0], err)
	if said := strings.Join(strings.Fields(stderr), " "); said != "" {
		e.Message = "git " + args[0] + ": " + strings.TrimPrefix(said, "fatal: ")
	}
	return e
}

// ExitCode is the status with which git exited, or -1 when err is no such failure.
func ExitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

// Fields splits the output of a command run with -z.
func Fields(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

// Literal is the pathspec that matches one path from the root, whatever its characters.
func Literal(path string) string { return ":(top,literal)" + path }

func line(out []byte, err error) (string, error) {
	return strings.TrimSuffix(string(out), "\n"), err
}

func nulSeparated(fields []string) io.Reader {
	return strings.NewReader(strings.Join(fields, "\x00") + "\x00")
}
