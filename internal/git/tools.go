package git

import (
	"bytes"
	"context"
	"os"
)

// Difftool shows two text files in one of Git's difftools, or with no name in the user's own.
func (r *Repo) Difftool(name, old, now string) error {
	args := []string{"difftool", "--no-prompt"}
	if name != "" {
		args = append(args, "--tool="+name)
	}
	var stderr bytes.Buffer
	cmd := r.userCommand(append(args, "--no-index", "--no-textconv", "--", old, now)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, &stderr
	// Status 1 says only that the texts differ.
	if err := cmd.Run(); err != nil && exitCode(err) != 1 {
		return failure(cmd, err, stderr.String())
	}
	_, err := stderr.WriteTo(os.Stderr)
	return err
}

// Mergetool opens one conflicted file in a tool, or with no name in Git's guess. It keeps no backup.
func (r *Repo) Mergetool(name, path string) error {
	cmd := r.command("-c", "merge.tool="+name, "-c", "mergetool.keepBackup=false", "mergetool", "--no-gui", "--no-prompt", "--", Literal(path))
	return attach(cmd, os.Stdin, os.Stdout, os.Stderr)
}

// Browse starts Git's browser, and does not wait for it.
func (r *Repo) Browse(address string) {
	if cmd := r.command("web--browse", address); cmd.Start() == nil {
		go func() { _ = cmd.Wait() }()
	}
}

// Transcript runs a command as a user would type it in dir, and returns all that they would see.
func Transcript(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := (&Repo{ctx: ctx, dir: dir}).command(args...)
	out, err := cmd.CombinedOutput()
	return out, failure(cmd, err, string(out))
}
