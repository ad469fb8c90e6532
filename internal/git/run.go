package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Codes of this package's errors.
const (
	NotInstalled    diag.Code = "git.not-installed"
	NotARepository  diag.Code = "git.not-a-repository"
	DubiousOwner    diag.Code = "git.dubious-ownership"
	SubmoduleUnread diag.Code = "git.submodule-unread"
	NoWorkTree      diag.Code = "git.no-work-tree"
	CommandFailed   diag.Code = "git.failed"
	UnknownRevision diag.Code = "git.unknown-revision"
	ObjectMissing   diag.Code = "git.object-missing"
	OutsideWorkTree diag.Code = "git.outside-work-tree"
)

// command prepares git to run at the repository's root, until the repository's context ends.
func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	cmd.Dir = cmp.Or(r.Root, r.dir)
	if cmd.Env = os.Environ(); r.foreign {
		cmd.Env = slices.DeleteFunc(cmd.Env, describesRepository)
	}
	cmd.Env = append(cmd.Env, r.env...)
	return cmd
}

// userCommand is command in the folder where the user stands, so that pathspecs
// and revisions such as HEAD:./file mean what they would mean to git.
func (r *Repo) userCommand(args ...string) *exec.Cmd {
	cmd := r.command(args...)
	cmd.Dir = r.dir
	return cmd
}

func (r *Repo) output(args ...string) ([]byte, error) { return capture(r.command(args...)) }

func (r *Repo) line(args ...string) (string, error) { return line(r.output(args...)) }

func (r *Repo) run(args ...string) error {
	_, err := r.output(args...)
	return err
}

func (r *Repo) feed(stdin io.Reader, args ...string) ([]byte, error) {
	cmd := r.command(args...)
	cmd.Stdin = stdin
	return capture(cmd)
}

// capture runs a prepared command. Its output is returned even when it fails.
func capture(cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	return stdout.Bytes(), failure(cmd, err, stderr.String())
}

// attach runs a prepared command that speaks to the user itself.
func attach(cmd *exec.Cmd, stdin io.Reader, stdout, stderr io.Writer) error {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	return failure(cmd, cmd.Run(), "")
}

// process is a running git that answers on its output what it is asked on its input.
type process struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	pipe   io.ReadCloser
	out    *bufio.Reader
	stderr strings.Builder
}

func start(cmd *exec.Cmd, env ...string) (*process, error) {
	p := &process{cmd: cmd}
	cmd.Env, cmd.Stderr = append(cmd.Env, env...), &p.stderr
	var inErr, outErr error
	p.in, inErr = cmd.StdinPipe()
	p.pipe, outErr = cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return nil, failure(cmd, err, "")
	}
	p.out = bufio.NewReaderSize(p.pipe, 64<<10)
	return p, nil
}

// stop closes both pipes, which ends Git even in the middle of an answer. It
// returns cause in Git's own words.
func (p *process) stop(cause error) error {
	_ = p.in.Close()
	_ = p.pipe.Close()
	_ = p.cmd.Wait()
	return failure(p.cmd, cause, p.stderr.String())
}

// failure describes a command that failed, in Git's own words where it gave any.
func failure(cmd *exec.Cmd, err error, stderr string) error {
	if err == nil {
		return nil
	}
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

// exitCode is the status with which git exited, or -1 when err is no such failure.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

// splitFields splits the output of a command run with -z.
func splitFields(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

// Literal is the pathspec that matches one path from the root, whatever its characters.
func Literal(path string) string { return ":(top,literal)" + path }

// Narrow returns pathspecs that match at least the given paths: those paths, or all
// files where so many would not fit in a Windows command line.
func Narrow(paths []string) (pathspecs []string) {
	const room = 16 << 10
	length := 0
	for _, path := range paths {
		pathspecs = append(pathspecs, Literal(path))
		if length += len(Literal(path)); length > room {
			return nil
		}
	}
	return pathspecs
}

func line(out []byte, err error) (string, error) {
	return strings.TrimSuffix(string(out), "\n"), err
}

func nulSeparated(fields []string) io.Reader {
	return strings.NewReader(strings.Join(fields, "\x00") + "\x00")
}
