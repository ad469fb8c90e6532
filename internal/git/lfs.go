package git

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

// LFS runs a command of Git LFS and returns what it printed.
func (r *Repo) LFS(args ...string) ([]byte, error) {
	return r.output(append([]string{"lfs"}, args...)...)
}

// LacksLFS reports whether Git runs, and finds no Git LFS.
func (r *Repo) LacksLFS() bool { return exitCode(r.run("lfs", "version")) > 0 }

// LFSPrePush runs the pre-push hook of Git LFS with the arguments and input that Git gave.
func (r *Repo) LFSPrePush(args []string, input io.Reader, w io.Writer) error {
	return attach(r.command(append([]string{"lfs", "pre-push"}, args...)...), input, w, w)
}

// LFSSmudge writes the file that a pointer stands for. The options come before the command, as "-c" does.
func (r *Repo) LFSSmudge(options []string, pointer []byte, w io.Writer) error {
	var stderr strings.Builder
	cmd := r.command(append(slices.Clip(options), "-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "lfs", "smudge")...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(cmd.Env, "GIT_LFS_SKIP_SMUDGE=0"), bytes.NewReader(pointer), w, &stderr
	err := cmd.Run()
	return failure(cmd, err, stderr.String())
}

// LFSPush uploads the objects of a commit's history that a remote lacks. Git LFS
// names the locks that stop it on its standard output, so the error has that too.
func (r *Repo) LFSPush(remote, commit string) error {
	cmd := r.command("lfs", "push", remote, commit)
	out, err := cmd.CombinedOutput()
	return failure(cmd, err, string(out))
}

// LFSFilter lets talk play Git's part towards `git lfs filter-process`, with every download
// allowed. The options come before the command, as "-c" does. It returns that program's
// first complaint, or else talk's error.
func (r *Repo) LFSFilter(options []string, talk func(io.Reader, io.Writer) error) error {
	args := append(slices.Clip(options), "-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "lfs", "filter-process")
	p, err := start(r.command(args...), "GIT_LFS_SKIP_SMUDGE=0")
	if err != nil {
		return err
	}
	err = talk(p.out, p.in)
	_ = p.stop(nil)
	if complaint, _, _ := strings.Cut(strings.TrimSpace(p.stderr.String()), "\n"); complaint != "" {
		return errors.New(complaint)
	}
	return err
}
