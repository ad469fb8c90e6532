package check

import (
	"os"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Kind says where a scope's files are.
type Kind string

// The kinds of scope.
const (
	InWorkTree Kind = "work tree"
	InIndex    Kind = "staged"
	InRevision Kind = "revision"
	InCommits  Kind = "commits" // a range, a push or one commit
)

// Scope is what a run judges: every file of a snapshot, or those that a change
// brings. A change answers only for blobs that none of its parents has.
type Scope struct {
	Kind Kind
	// Name is what reports call the scope, such as "main..HEAD".
	Name    string
	Repo    *git.Repo
	Source  *snapshot.Source
	Network snapshot.Network
	// CI means that the run is the team's last word: a CI job or a server's hook.
	// It starts as InCI.
	CI bool
	// Hook means that a failed check stops a commit or a push.
	Hook bool

	// Files are the files to judge, sorted by path.
	Files []*File
	// Removed are the files that every parent has and the change lacks, moved ones too.
	Removed []snapshot.Entry

	// Tip is the commit that After holds, or "" for the work tree and the index.
	Tip string
	// Parents name the commits that the change builds on: several for a merge,
	// none for a history's start. For the index the first is "HEAD", born or not.
	Parents []string
	// Commits are the ids of a range or a push, newest first.
	Commits []string

	// Unread are the submodules whose files belong among Files, and could not be listed.
	Unread []*diag.Error

	memory memory
}

// InCI reports whether the environment variable CI is set, as every CI system does.
func InCI() bool {
	return !slices.Contains([]string{"", "0", "false"}, strings.ToLower(os.Getenv("CI")))
}

func newScope(kind Kind, name string, repo *git.Repo, network snapshot.Network) *Scope {
	return &Scope{Kind: kind, Name: name, Repo: repo, Source: snapshot.NewSource(repo, network), Network: network, CI: InCI()}
}

// Complete reports whether Files is every file of After, and not a change.
func (s *Scope) Complete() bool { return s.Kind == InWorkTree || s.Kind == InRevision }

// After is the snapshot that holds the files.
func (s *Scope) After() (*snapshot.Snapshot, error) {
	return remember(&s.memory, "after", func() (*snapshot.Snapshot, error) {
		switch s.Kind {
		case InWorkTree:
			return s.Source.WorkTree()
		case InIndex:
			return s.Source.Index()
		default:
			return s.Source.Revision(s.Tip)
		}
	})
}

// Placed is a snapshot within its project.
type Placed struct {
	*snapshot.Snapshot
	// Folder is what the scope's paths gain there. It is "" unless the repository is a submodule of the project.
	Folder string
}

// Local turns a path of the project into one from the repository's root, which may lead out of it.
func (p Placed) Local(path string) string {
	if inside, ok := strings.CutPrefix(path, p.Folder); ok || path == "" {
		return inside
	}
	return strings.Repeat("../", strings.Count(p.Folder, "/")) + path
}

// Project is After within the project that it belongs to.
func (s *Scope) Project() (Placed, error) {
	return remember(&s.memory, "project", func() (p Placed, err error) {
		if p.Snapshot, err = s.After(); err == nil {
			p.Snapshot, p.Folder = p.InProject()
		}
		return p, err
	})
}

// Before is the first parent's snapshot. It is empty where there is no parent,
// as in a Complete scope.
func (s *Scope) Before() (*snapshot.Snapshot, error) {
	return remember(&s.memory, "before", func() (*snapshot.Snapshot, error) {
		if len(s.Parents) > 0 {
			before, err := s.Source.Revision(s.Parents[0])
			if err == nil || s.Kind != InIndex {
				return before, err
			}
		}
		empty, err := s.Repo.EmptyTree()
		if err != nil {
			return nil, err
		}
		return s.Source.Revision(empty)
	})
}

// Config is the configuration in After.
func (s *Scope) Config() (*config.Config, error) {
	return remember(&s.memory, "config", func() (*config.Config, error) {
		after, err := s.After()
		if err != nil {
			return nil, err
		}
		return config.Load(after)
	})
}

// Find returns the file of Files at path, or nil.
func (s *Scope) Find(path string) *File {
	i, found := slices.BinarySearchFunc(s.Files, path, func(f *File, path string) int { return strings.Compare(f.Path, path) })
	if !found {
		return nil
	}
	return s.Files[i]
}

// WorkTree is every file on disk that Git tracks or would add.
func WorkTree(repo *git.Repo, network snapshot.Network) (*Scope, error) {
	s := newScope(InWorkTree, "the work tree", repo, network)
	return s, s.listAll()
}

// Revision is every file of a commit.
func Revision(repo *git.Repo, network snapshot.Network, rev string) (*Scope, error) {
	s := newScope(InRevision, rev, repo, network)
	var err error
	if s.Tip, err = repo.Commit(rev); err != nil {
		return nil, err
	}
	return s, s.listAll()
}

func (s *Scope) listAll() error {
	after, err := s.After()
	if err != nil {
		return err
	}
	entries, err := after.List()
	s.Unread = after.Unread()
	for _, e := range entries {
		s.Files = append(s.Files, &File{Entry: e, Scope: s})
	}
	return err
}
