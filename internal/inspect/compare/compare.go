// Package compare is `git nuif diff`: it finds the packages that differ between
// two revisions, the index, the work tree, or two files or folders, and reads
// both sides of each.
package compare

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/screenshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Request chooses the two sides, in the words of `git diff`.
type Request struct {
	// Arguments stood before "--", and Pathspecs after it. Without one, Separated is
	// false and the Arguments may end in paths.
	Arguments, Pathspecs []string
	Separated            bool
	Staged               bool
	NoIndex              bool
	NoRenames            bool
}

// Set is the files that differ between two sides.
type Set struct {
	// Packages are in the order of their paths. Others are the files that are none.
	Packages, Others []git.Change
	// Screenshots are the images, which follow the packages.
	Screenshots []git.Change
	// OldName and NewName say what the sides are.
	OldName, NewName string
	// NoIndex is true when files or folders were named, and not revisions.
	NoIndex bool
	// Warning is a fault in the project's configuration, which was then not used.
	Warning error
	// Unread are the submodules in which packages may differ too.
	Unread []*diag.Error

	source *snapshot.Source
	rules  *schema.Schema
	// sidecars is nil when files or folders were named.
	sidecars *sidecars
	// drawn keeps the pictures of screenshots.
	drawn bool
	// coded writes graphs as code too.
	coded bool
	enums *enums.Names
	// onDisk opens a side that has no blob id, following no pointer.
	onDisk func(e git.Entry, isNew bool) (*snapshot.File, error)
}

// Find lists what differs. It reads no package, unless to recognise a moved one.
func Find(source *snapshot.Source, r Request) (*Set, error) {
	s := &Set{source: source, enums: enums.In(source, "")}
	if s.rules, s.Warning = config.SchemaAt(source.Dir); s.Warning != nil {
		s.rules = schema.Default()
	}
	if names := slices.Concat(r.Arguments, r.Pathspecs); r.NoIndex || len(names) == 2 && !r.Staged && s.namesTwoFiles(names) {
		if len(names) != 2 || r.Staged {
			return nil, diag.New(diag.Usage, "--no-index compares two files or two folders").WithRemedy("see `git nuif diff -h`")
		}
		s.enums = enums.Near(source, names[1])
		return s, s.findFiles(names[0], names[1])
	}
	return s, s.findInRepository(r)
}

// namesTwoFiles reports whether Git would compare two arguments with each other:
// both are REV:PATH, or one lies outside the work tree.
func (s *Set) namesTwoFiles(names []string) bool {
	isBlob := func(name string) bool {
		return (project.IsPackage(name) || screenshot.IsShot(name)) && snapshot.NamesRevision(name) && !strings.HasPrefix(name, ":(") && !strings.HasPrefix(name, ":!")
	}
	if slices.ContainsFunc(names, isBlob) || slices.Contains(names, "-") {
		return true
	}
	if !exists(names[0]) || !exists(names[1]) {
		return false
	}
	repo, err := s.source.Repo()
	if err != nil {
		return true
	}
	return slices.ContainsFunc(names, func(name string) bool { _, err := repo.Rel(name); return diag.Is(err, git.OutsideWorkTree) })
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func (s *Set) findInRepository(r Request) error {
	repo, err := s.source.Repo()
	if err != nil {
		return err
	}
	revisions, pathspecs, err := splitArguments(repo, r)
	if err != nil {
		return err
	}
	lister := repo.Recursively()
	changes, err := lister.Changes(git.Comparison{Revisions: revisions, Staged: r.Staged, Pathspecs: pathspecs})
	if err != nil {
		return err
	}
	s.Unread = lister.Unread()
	s.OldName, s.NewName = sideNames(revisions, r.Staged)
	if len(revisions) == 2 {
		s.enums = enums.In(s.source, revisions[1])
	}
	s.onDisk = func(e git.Entry, _ bool) (*snapshot.File, error) { return s.source.OpenRawVersion(e) }
	for _, c := range changes {
		switch {
		case r.Staged && c.Status == 'U':
			// The index holds no one version of a conflicted file.
		case !project.IsPackage(c.Path()) || c.Old.Mode != "" && !c.Old.Mode.Regular() || c.New.Mode != "" && !c.New.Mode.Regular():
			s.Others = append(s.Others, c)
		default:
			s.Packages = append(s.Packages, c)
			s.source.Expect(c.Old, c.New)
		}
	}
	if !r.NoRenames {
		s.pairMoves()
	}
	return s.findScreenshots(repo, git.Comparison{Revisions: revisions, Staged: r.Staged})
}

// splitArguments tells revisions from paths as Git does: without "--", the first
// argument that is no revision starts the paths, and must look like one.
func splitArguments(repo *git.Repo, r Request) (revisions, pathspecs []string, err error) {
	for i, arg := range r.Arguments {
		if repo.IsRevision(arg) {
			continue
		}
		for _, path := range r.Arguments[i:] {
			if r.Separated || !exists(path) && !strings.ContainsAny(path, "*?[") && !strings.HasPrefix(path, ":") {
				return nil, nil, diag.New(git.UnknownRevision, "%q is no revision, and no file in the work tree", path).
					WithRemedy("put -- before a path that no longer exists")
			}
		}
		return r.Arguments[:i], r.Arguments[i:], nil
	}
	return r.Arguments, r.Pathspecs, nil
}

func sideNames(revisions []string, staged bool) (old, now string) {
	switch {
	case len(revisions) > 1:
		return revisions[0], revisions[len(revisions)-1]
	case len(revisions) == 0 && staged:
		return "HEAD", "index"
	case len(revisions) == 0:
		return "index", "work tree"
	case staged:
		return revisions[0], "index"
	}
	if a, b, found := strings.Cut(revisions[0], "..."); found {
		return "merge base with " + cmp.Or(a, "HEAD"), cmp.Or(b, "HEAD")
	}
	if a, b, found := strings.Cut(revisions[0], ".."); found {
		return cmp.Or(a, "HEAD"), cmp.Or(b, "HEAD")
	}
	if commit, found := strings.CutSuffix(revisions[0], "^!"); found {
		return commit + "^", commit
	}
	return revisions[0], "work tree"
}

func (s *Set) findFiles(old, now string) error {
	s.NoIndex, s.OldName, s.NewName = true, old, now
	switch {
	case snapshot.IsFolder(old) && snapshot.IsFolder(now):
		return s.findInFolders(old, now)
	case snapshot.IsFolder(old):
		old = filepath.Join(old, filepath.Base(now))
	case snapshot.IsFolder(now):
		now = filepath.Join(now, filepath.Base(old))
	}
	// Git and difftools name a side that does not exist so.
	entry := func(name string) git.Entry {
		if name == "/dev/null" || strings.EqualFold(name, "nul") {
			return git.Entry{}
		}
		return git.Entry{Path: name}
	}
	s.onDisk = func(e git.Entry, _ bool) (*snapshot.File, error) { return s.source.OpenRawArgument(e.Path) }
	if c := (git.Change{Status: 'M', Old: entry(old), New: entry(now)}); c.Path() != "" {
		s.add(c)
	}
	return nil
}

func (s *Set) add(c git.Change) {
	if screenshot.IsShot(c.Path()) {
		s.Screenshots = append(s.Screenshots, c)
	} else {
		s.Packages = append(s.Packages, c)
	}
}

func (s *Set) findInFolders(old, now string) error {
	changes := map[string]git.Change{}
	for i, folder := range [...]string{old, now} {
		entries, err := snapshot.Folder(folder).List()
		if err != nil {
			return err
		}
		for _, e := range entries {
			if !project.IsPackage(e.Path) && !screenshot.IsShot(e.Path) {
				continue
			}
			c := changes[e.Path]
			*[...]*git.Entry{&c.Old, &c.New}[i] = git.Entry{Path: e.Path}
			changes[e.Path] = c
		}
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		s.add(changes[path])
	}
	s.onDisk = func(e git.Entry, isNew bool) (*snapshot.File, error) {
		if isNew {
			return snapshot.OpenPath(filepath.Join(now, e.Path))
		}
		return snapshot.OpenPath(filepath.Join(old, e.Path))
	}
	return nil
}

// Open opens one side of a change, through LFS.
func (s *Set) Open(e git.Entry, isNew bool) (*snapshot.File, error) {
	if e.ID != "" {
		return s.source.OpenBlob(e.ID, e.Path)
	}
	file, err := s.onDisk(e, isNew)
	if err != nil {
		return nil, err
	}
	return s.source.Follow(file)
}

// pairMoves joins each package that left its path with the one that it became. A
// redirector that it left behind then counts as an added file.
func (s *Set) pairMoves() {
	origins, left := moved.NewDetector(s.source, s.rules).Among(s.Packages), map[string]bool{}
	for _, old := range origins {
		left[old.Path] = true
	}
	for i, c := range s.Packages {
		if old, isMove := origins[c.New.Path]; isMove {
			s.Packages[i].Old, s.Packages[i].Status = old, 'M'
		} else if left[c.Old.Path] {
			s.Packages[i].Old, s.Packages[i].Status = git.Entry{}, 'A'
		}
	}
	s.Packages = slices.DeleteFunc(s.Packages, func(c git.Change) bool { return c.Path() == "" })
	slices.SortStableFunc(s.Packages, func(a, b git.Change) int { return cmp.Compare(a.Path(), b.Path()) })
}
