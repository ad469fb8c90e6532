package git

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// submoduleMode is that of the entry which names a submodule's commit.
const submoduleMode Mode = "160000"

// family is what a repository has learned of those inside and around it.
type family struct {
	// submodules holds a func() (*Repo, error) for each path.
	submodules sync.Map
	opened     sync.Map
	// homes holds the submodule of each blob that a Recursive listing found in one.
	homes sync.Map

	findOuter sync.Once
	outer     *Repo
	// folder is where the repository lies in outer, with a slash at its end.
	folder string
}

func (f *family) close() {
	for repo := range f.opened.Range {
		repo.(*Repo).Close()
	}
}

// describesRepository reports whether a variable is one of those that `git rev-parse --local-env-vars` lists,
// but for the configuration, which Git also passes on to submodules.
func describesRepository(variable string) bool {
	switch name, _, _ := strings.Cut(variable, "="); name {
	case "GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_CONFIG",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_QUARANTINE_PATH":
		return true
	}
	return false
}

// HasGitDir reports whether a folder is the top of a work tree. It starts no process.
func HasGitDir(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// InsideAnother reports whether a folder above dir is the top of a work tree, as it is for a submodule.
func InsideAnother(dir string) bool {
	parent := filepath.Dir(dir)
	return parent != dir && (HasGitDir(parent) || InsideAnother(parent))
}

// Submodule opens the repository that is checked out at a path.
func (r *Repo) Submodule(path string) (*Repo, error) {
	once, _ := r.family.submodules.LoadOrStore(path, sync.OnceValues(func() (*Repo, error) { return r.openSubmodule(path) }))
	return once.(func() (*Repo, error))()
}

func (r *Repo) openSubmodule(path string) (*Repo, error) {
	if r.Root == "" {
		return nil, errNoCheckout
	}
	if !HasGitDir(r.Abs(path)) {
		return nil, errNotCheckedOut
	}
	dir, err := r.Inside(path)
	if err != nil {
		return nil, err
	}
	sub, err := workTreeAround(&Repo{ctx: r.ctx, foreign: true}, dir)
	if err != nil {
		return nil, err
	} else if sub.Prefix != "" {
		// Git passed over a damaged .git, and found a repository above.
		return nil, errNotCheckedOut
	}
	r.family.opened.Store(sub, true)
	return sub, nil
}

var (
	errNoCheckout    = errors.New("a bare repository does not have its files")
	errNotCheckedOut = errors.New("it is not checked out")
)

// Holding returns the repository in whose work tree a path lies, which is r or a submodule at any depth, and the path from its root.
func (r *Repo) Holding(path string) (*Repo, string) {
	for i := range len(path) {
		if path[i] != '/' {
			continue
		}
		if sub, err := r.Submodule(path[:i]); err == nil {
			return sub.Holding(path[i+1:])
		}
	}
	return r, path
}

// HomeOf returns the repository that has a blob: the submodule in which a [Recursive] listing found it, or r.
func (r *Repo) HomeOf(id string) *Repo {
	if home, ok := r.family.homes.Load(id); ok {
		return home.(*Repo)
	}
	return r
}

// Superproject returns the repository that r is a submodule of, or nil, and r's folder there with a slash at its end.
// The user stands in the same place in both.
func (r *Repo) Superproject() (outer *Repo, folder string) {
	f := &r.family
	f.findOuter.Do(func() {
		if r.Root == "" || !InsideAnother(r.Root) {
			return
		}
		root, err := r.line("rev-parse", "--show-superproject-working-tree")
		if err != nil || root == "" {
			return
		}
		outer, err := workTreeAround(&Repo{ctx: r.ctx, foreign: true}, root)
		if err != nil {
			return
		}
		if path, err := outer.Rel(r.Root); err == nil {
			f.outer, f.folder = outer, path+"/"
			outer.dir, outer.Prefix, outer.env = r.dir, f.folder+r.Prefix, []string{"GIT_DIR=" + outer.GitDir, "GIT_WORK_TREE=" + outer.Root}
			f.opened.Store(outer, true)
		}
	})
	return f.outer, f.folder
}

// Outermost is Superproject for as long as there is one. For a repository that is no submodule it is r and "".
func (r *Repo) Outermost() (outermost *Repo, folder string) {
	outer, folder := r.Superproject()
	if outer == nil {
		return r, ""
	}
	outermost, above := outer.Outermost()
	return outermost, above + folder
}

// byHolder parts items by the repository that holds them. Each comes with its path from that one's root.
func byHolder[T any](r *Repo, items []T, path func(*T) *string) map[*Repo][]T {
	parts := map[*Repo][]T{}
	holders := map[string]*Repo{}
	for _, item := range items {
		full := *path(&item)
		dir := full[:strings.LastIndexByte(full, '/')+1]
		if holders[dir] == nil {
			holders[dir], _ = r.Holding(dir)
		}
		holder := holders[dir]
		if holder != r {
			_, *path(&item) = r.Holding(full)
		}
		parts[holder] = append(parts[holder], item)
	}
	return parts
}

func ownPath(path *string) *string { return path }

func entryPath(e *Entry) *string { return &e.Path }
