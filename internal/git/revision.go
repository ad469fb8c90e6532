package git

import (
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Resolve returns the id of the object that rev names, in any of Git's spellings.
func (r *Repo) Resolve(rev string) (string, error) {
	id, err := line(Capture(r.UserCommand("rev-parse", "--verify", "--quiet", "--end-of-options", rev)))
	if ExitCode(err) > 0 || strings.HasPrefix(id, "^") {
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
	return line(r.Feed(strings.NewReader(""), "hash-object", "-t", "tree", "--stdin"))
}

// MergeBases returns the best common ancestors of two commits: none for
// unrelated histories, several after a criss-cross.
func (r *Repo) MergeBases(a, b string) ([]string, error) {
	out, err := r.Output("merge-base", "--all", "--end-of-options", a, b)
	if err != nil && ExitCode(err) != 1 {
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
