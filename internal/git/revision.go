package git

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Resolve returns the id of the object that rev names, in any of Git's spellings.
func (r *Repo) Resolve(rev string) (string, error) {
	id, err := line(capture(r.userCommand("rev-parse", "--verify", "--quiet", "--end-of-options", rev)))
	if exitCode(err) > 0 || strings.HasPrefix(id, "^") {
		return "", diag.New(UnknownRevision, "Git knows no revision %q", rev)
	}
	return id, err
}

// Commit returns the id of the commit that rev names.
func (r *Repo) Commit(rev string) (string, error) { return r.peel(rev, "commit") }

// Tree returns the id of the tree that rev names.
func (r *Repo) Tree(rev string) (string, error) { return r.peel(rev, "tree") }

func (r *Repo) peel(rev, kind string) (string, error) {
	name := rev
	if strings.Contains(rev, ":") {
		// A suffix would become part of the path or the search text.
		var err error
		if name, err = r.Resolve(rev); err != nil {
			return "", err
		}
	}
	id, err := r.Resolve(name + "^{" + kind + "}")
	if diag.Is(err, UnknownRevision) {
		return "", diag.New(UnknownRevision, "Git knows no revision %q", rev)
	}
	return id, err
}

// EmptyTree returns the id of the tree with no files, which stands in for the
// parent of a first commit.
func (r *Repo) EmptyTree() (string, error) {
	return line(r.feed(strings.NewReader(""), "hash-object", "-t", "tree", "--stdin"))
}

// MergeBases returns the best common ancestors of two commits: none for
// unrelated histories, several after a criss-cross.
func (r *Repo) MergeBases(a, b string) ([]string, error) {
	out, err := r.output("merge-base", "--all", "--end-of-options", a, b)
	if err != nil && exitCode(err) != 1 {
		return nil, err
	}
	return strings.Fields(string(out)), nil
}

// IsZero reports whether id is Git's spelling of "no object".
func IsZero(id string) bool { return strings.Trim(id, "0") == "" }

// SplitRevisionPath parts Git's REV:PATH, whose path is from the root unless it starts with "./" or "../".
func (r *Repo) SplitRevisionPath(arg string) (revisions []string, path string, err error) {
	at := strings.LastIndexByte(arg, ':')
	if path = arg[at+1:]; strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../") {
		path, err = r.Rel(path)
	}
	if at > 0 {
		revisions = []string{arg[:at]}
	}
	return revisions, path, err
}

// IsRevision reports whether an argument names a revision or a range of them.
func (r *Repo) IsRevision(arg string) bool {
	out, err := capture(r.userCommand("rev-parse", "--revs-only", "--end-of-options", arg, "--"))
	return err == nil && len(out) > 0
}

// NewCommits lists the history of tip, newest first, without that of known: ids, or
// options of `git rev-list` such as "--all". Bases are the newest known commits that it builds on.
func (r *Repo) NewCommits(tip string, known ...string) (commits, bases []string, err error) {
	out, err := r.output(slices.Concat([]string{"rev-list", "--boundary", "--topo-order", tip, "--not"}, known, []string{"--"})...)
	for _, id := range strings.Fields(string(out)) {
		if base, ok := strings.CutPrefix(id, "-"); ok {
			bases = append(bases, base)
		} else {
			commits = append(commits, id)
		}
	}
	if err == nil && len(bases) > 1 {
		out, err = r.output(append([]string{"merge-base", "--independent"}, bases...)...)
		bases = strings.Fields(string(out))
	}
	return commits, bases, err
}
