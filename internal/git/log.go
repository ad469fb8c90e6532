package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"
)

// Commit is what a listing tells of one commit.
type Commit struct {
	ID      string    `json:"commit"`
	Parents []string  `json:"parents"`
	Author  string    `json:"author"`
	Email   string    `json:"email"`
	Date    time.Time `json:"date"`
	Subject string    `json:"subject"`
}

// Short is the start of the commit's id, as people see it.
func (c Commit) Short() string { return c.ID[:min(len(c.ID), 8)] }

// Day is the author's date without its time.
func (c Commit) Day() string { return c.Date.Format(time.DateOnly) }

// Walk chooses commits as `git log` does.
type Walk struct {
	// Options are those of `git rev-list`, such as "--merges".
	Options []string
	// Revisions are as the user typed them; none means HEAD.
	Revisions []string
	Pathspecs []string
}

const commitFormat = "--format=%H%x00%P%x00%aN%x00%aE%x00%aI%x00%s"

// Log yields each commit as soon as Git has found it. An error comes last.
func (r *Repo) Log(ctx context.Context, w Walk) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		args := slices.Concat([]string{"log", "-z", commitFormat, "--no-show-signature", "--no-follow", "--encoding=UTF-8"},
			w.Options, []string{"--end-of-options"}, w.Revisions, []string{"--"}, w.Pathspecs)
		p, err := start(r.userCommand(args...), "GIT_FLUSH=1")
		if err != nil {
			yield(Commit{}, err)
			return
		}
		// Git may search for minutes without writing, and so without noticing a closed pipe.
		kill := func() { _ = p.cmd.Process.Kill(); _ = p.pipe.Close() }
		defer context.AfterFunc(ctx, kill)()
		for c, err := readCommit(p.out); err == nil; c, err = readCommit(p.out) {
			if !yield(c, nil) {
				kill()
				_ = p.stop(nil)
				return
			}
		}
		if err := p.cmd.Wait(); err != nil {
			yield(Commit{}, failure(p.cmd, err, p.stderr.String()))
		}
	}
}

// Describe returns the commit that rev names.
func (r *Repo) Describe(rev string) (Commit, error) {
	id, err := r.Commit(rev)
	if err != nil {
		return Commit{}, err
	}
	for c, err := range r.Log(r.ctx, Walk{Options: []string{"-1"}, Revisions: []string{id}}) {
		return c, err
	}
	return Commit{}, io.ErrUnexpectedEOF
}

func readCommit(out *bufio.Reader) (Commit, error) {
	var fields [6]string
	for i := range fields {
		var err error
		if fields[i], err = readField(out); err != nil {
			return Commit{}, err
		}
	}
	// Git keeps a date that makes no sense, and so does the commit here, as the zero time.
	date, _ := time.Parse(time.RFC3339, fields[4])
	return Commit{ID: fields[0], Parents: strings.Fields(fields[1]), Author: fields[2], Email: fields[3], Date: date, Subject: fields[5]}, nil
}

func readField(out *bufio.Reader) (string, error) {
	field, err := out.ReadString(0)
	return strings.TrimSuffix(field, "\x00"), err
}

// Touch is a file that a commit has otherwise than each of its parents.
type Touch struct {
	// Olds has an entry for each parent, and one for a first commit. Like New, it
	// has no Path where the file is absent.
	Olds []Entry
	New  Entry
}

// Change is the touch as seen from the first parent.
func (t Touch) Change() Change {
	c := Change{Status: 'M', Old: t.Olds[0], New: t.New}
	if c.Old.Path == "" {
		c.Status = 'A'
	} else if c.New.Path == "" {
		c.Status = 'D'
	}
	return c
}

// DiffTree tells which files commits touched, through one process. It is for one goroutine.
type DiffTree struct{ *process }

// NewDiffTree answers for the files that match the pathspecs, or for all. Close it after use.
func (r *Repo) NewDiffTree(pathspecs ...string) (*DiffTree, error) {
	args := []string{"diff-tree", "--stdin", "-r", "-c", "--raw", "-z", "--root", "--no-commit-id", "--no-abbrev", "--no-renames", "--"}
	p, err := start(r.userCommand(append(args, pathspecs...)...))
	return &DiffTree{p}, err
}

// Touches lists what a commit, given by its full id, touched.
func (t *DiffTree) Touches(commit string) ([]Touch, error) {
	touches, err := t.ask(commit)
	if err != nil {
		return nil, t.stop(err)
	}
	return touches, nil
}

// Between lists the files that differ between two commits, given by their full ids.
func (t *DiffTree) Between(from, to string) ([]Touch, error) {
	// Git takes the further commits of a line for the first one's parents.
	return t.Touches(to + " " + from)
}

func (t *DiffTree) ask(commit string) ([]Touch, error) {
	// Git repeats a line that is no id, which marks the end of its answer.
	if _, err := fmt.Fprintf(t.in, "%s\n\n", commit); err != nil {
		return nil, err
	}
	var touches []Touch
	for {
		if first, err := t.out.ReadByte(); err != nil || first == '\n' {
			return touches, err
		}
		about, _ := readField(t.out)
		path, err := readField(t.out)
		if err != nil {
			return nil, err
		}
		// The modes of each parent and the result, then their ids, then the status.
		words := strings.Fields(strings.TrimLeft(about, ":"))
		if n := len(words) / 2; n >= 2 {
			sides := make([]Entry, n)
			for i := range sides {
				sides[i] = side(path, words[i], words[n+i])
			}
			touches = append(touches, Touch{Olds: sides[:n-1], New: sides[n-1]})
		}
	}
}

// Close ends the process. Closing twice is harmless.
func (t *DiffTree) Close() { _ = t.stop(nil) }

// Ends splits revisions as the user typed them into the commits that a walk starts
// from and those, each with its "^", at which it stops.
func (r *Repo) Ends(revisions []string) (starts, stops []string, err error) {
	if len(revisions) == 0 {
		revisions = []string{"HEAD"}
	}
	out, err := capture(r.userCommand(slices.Concat([]string{"rev-parse", "--revs-only", "--end-of-options"}, revisions, []string{"--"})...))
	for _, word := range strings.Fields(string(out)) {
		if strings.HasPrefix(word, "^") {
			stops = append(stops, word)
		} else if !strings.HasPrefix(word, "-") {
			starts = append(starts, word)
		}
	}
	return starts, stops, err
}

// LastChanges returns, for each path, the last commit up to one that changed it. What Git cannot tell is left out.
func (r *Repo) LastChanges(commit string, paths ...string) map[string]Commit {
	// A command line has little room on Windows, and Git tries each pathspec on each file.
	const mostPathspecs = 50
	found, wanted := map[string]Commit{}, map[string]bool{}
	var pathspecs []string
	for _, path := range paths {
		if wanted[path] = true; len(paths) <= mostPathspecs {
			pathspecs = append(pathspecs, Literal(path))
		}
	}
	diffTree, err := r.NewDiffTree(pathspecs...)
	if err != nil {
		return found
	}
	defer diffTree.Close()
	for c, err := range r.Log(r.Context(), Walk{Revisions: []string{commit}, Pathspecs: pathspecs}) {
		var touches []Touch
		if err == nil {
			touches, err = diffTree.Touches(c.ID)
		}
		for _, t := range touches {
			if path := t.Change().Path(); wanted[path] {
				found[path] = c
				delete(wanted, path)
			}
		}
		if err != nil || len(wanted) == 0 {
			break
		}
	}
	return found
}
