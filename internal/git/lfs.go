package git

import (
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
