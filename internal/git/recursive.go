package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Recursive lists a repository's files together with those of its submodules, at any depth, under paths
// from the outer root. It is safe for parallel use.
//
// A submodule that cannot be read is no error. Whoever answers from a listing must pass on [Recursive.Unread].
type Recursive struct {
	repo, top *Repo
	// folder is where repo lies in top.
	folder string
	unread *unread
}

type unread struct {
	mu     sync.Mutex
	byPath map[string]*diag.Error
}

// Recursively starts a listing. The blobs that it finds can be read through r.
func (r *Repo) Recursively() *Recursive {
	return &Recursive{repo: r, top: r, unread: &unread{byPath: map[string]*diag.Error{}}}
}

// Unread returns an error for each submodule that the listings so far had to leave out. Its File is the submodule's path.
func (d *Recursive) Unread() []*diag.Error {
	d.unread.mu.Lock()
	defer d.unread.mu.Unlock()
	return slices.SortedFunc(maps.Values(d.unread.byPath), func(a, b *diag.Error) int { return strings.Compare(a.File, b.File) })
}

// enter runs list in the submodule at a path, which must have the commits.
func enter[T any](d *Recursive, path string, commits []string, list func(*Recursive) ([]T, error)) []T {
	var found []T
	remedy := "run `git submodule update --init --recursive`"
	sub, err := d.repo.Submodule(path)
	if err == nil {
		found, err = list(&Recursive{repo: sub, top: d.top, folder: d.folder + path + "/", unread: d.unread})
	}
	if err == nil {
		return found
	}
	if errors.Is(err, errNoCheckout) {
		remedy = "ask in a clone that has its submodules"
	}
	for _, id := range commits {
		if sub == nil || id == "" {
			continue
		}
		if _, unknown := sub.Commit(id); unknown != nil {
			err, remedy = fmt.Errorf("it lacks the commit %.8s", id), "run `git fetch` in it"
		}
	}
	d.unread.mu.Lock()
	defer d.unread.mu.Unlock()
	d.unread.byPath[d.folder+path] = diag.New(SubmoduleUnread, "is a submodule whose files are not known: %w", err).In(d.folder+path).WithRemedy("%s", remedy)
	return nil
}

// adopt gives entries of d's repository their paths from the outer root, and notes where their blobs are.
func (d *Recursive) adopt(entries ...*Entry) {
	if d.folder == "" {
		return
	}
	for _, e := range entries {
		if e.Path != "" {
			e.Path = d.folder + e.Path
		}
		if e.ID != "" {
			d.top.family.homes.Store(e.ID, d.repo)
		}
	}
}

func isSubmodule(e Entry) bool { return e.Mode == submoduleMode }

// links returns the entries of the submodules that pathspecs may lead into.
func (r *Repo) links(entries []Entry, pathspecs []string) (links []Entry) {
	for _, e := range entries {
		if isSubmodule(e) && (e.Stage == Merged || e.Stage == Ours) && r.MayMatchBelow(e.Path, pathspecs) {
			links = append(links, e)
		}
	}
	return links
}

// hidesSubmodules reports whether a listing by pathspecs may lack a submodule that holds matching files.
func (r *Repo) hidesSubmodules(pathspecs []string) bool {
	_, err := os.Lstat(r.Abs(".gitmodules"))
	return len(pathspecs) > 0 && (err == nil || r.Root == "")
}

// entries replaces the submodules in a listing with what inside lists for each.
func (d *Recursive) entries(pathspecs []string, list func(...string) ([]Entry, error), inside func(*Recursive, Entry) ([]Entry, error)) ([]Entry, error) {
	entries, err := list(pathspecs...)
	all := entries
	if err == nil && d.repo.hidesSubmodules(pathspecs) {
		all, err = list()
	}
	if err != nil {
		return nil, err
	}
	var inner []Entry
	for _, link := range d.repo.links(all, pathspecs) {
		inner = append(inner, enter(d, link.Path, []string{link.ID}, func(sub *Recursive) ([]Entry, error) { return inside(sub, link) })...)
	}
	entries = slices.DeleteFunc(entries, isSubmodule)
	for i := range entries {
		d.adopt(&entries[i])
	}
	return combine(d.repo, entries, inner, pathspecs, func(e Entry) string { return e.Path })
}

// combine adds to a repository's own items those of its submodules that match the pathspecs, in order of path.
func combine[T any](r *Repo, own, inner []T, pathspecs []string, path func(T) string) ([]T, error) {
	if len(inner) == 0 {
		return own, nil
	}
	if len(pathspecs) > 0 {
		paths := make([]string, len(inner))
		for i, item := range inner {
			paths[i] = path(item)
		}
		matches, err := r.matching(paths, pathspecs)
		if err != nil {
			return nil, err
		}
		inner = slices.DeleteFunc(inner, func(item T) bool { return !matches[path(item)] })
	}
	own = append(own, inner...)
	slices.SortStableFunc(own, func(a, b T) int { return strings.Compare(path(a), path(b)) })
	return own, nil
}

func atCommit(sub *Recursive, link Entry) ([]Entry, error) { return sub.ListTree(link.ID) }

// ListTree returns every file of a commit or a tree.
func (d *Recursive) ListTree(tree string) ([]Entry, error) {
	return d.entries(nil, func(...string) ([]Entry, error) { return d.repo.ListTree(tree) }, atCommit)
}

// ListMatching is ListTree for pathspecs as the user typed them.
func (d *Recursive) ListMatching(tree string, pathspecs ...string) ([]Entry, error) {
	return d.entries(pathspecs, func(specs ...string) ([]Entry, error) { return d.repo.listMatching(tree, specs) }, atCommit)
}

// ListStaged returns the files of the next commit: a submodule's are those of the commit that is staged for it.
func (d *Recursive) ListStaged() ([]Entry, error) { return d.entries(nil, d.repo.ListIndex, atCommit) }

// ListIndex returns the entries of each repository's own index.
func (d *Recursive) ListIndex(pathspecs ...string) ([]Entry, error) {
	return d.entries(pathspecs, d.repo.ListIndex, func(sub *Recursive, _ Entry) ([]Entry, error) { return sub.ListIndex() })
}

// live gathers what list finds in the work tree of each submodule that the index has.
func live[T any](d *Recursive, pathspecs []string, path func(T) string, own func() ([]T, error), list func(*Recursive, Entry) ([]T, error)) ([]T, error) {
	var index []Entry
	var group errgroup.Group
	group.Go(func() (err error) {
		index, err = d.repo.listLinks()
		return err
	})
	items, err := own()
	if err = cmp.Or(err, group.Wait()); err != nil {
		return nil, err
	}
	var inner []T
	for _, link := range d.repo.links(index, pathspecs) {
		inner = append(inner, enter(d, link.Path, nil, func(sub *Recursive) ([]T, error) { return list(sub, link) })...)
	}
	return combine(d.repo, items, inner, pathspecs, path)
}

// listLinks is the submodules among ListIndex, without the cost of parsing the rest.
func (r *Repo) listLinks() (links []Entry, err error) {
	out, err := r.output("ls-files", "-z", "--stage")
	for line := range bytes.SplitSeq(out, []byte{0}) {
		if bytes.HasPrefix(line, []byte(submoduleMode)) {
			links = append(links, parseStaged(string(line)))
		}
	}
	return links, err
}

// ListUntracked returns the files that no repository tracks or ignores.
func (d *Recursive) ListUntracked(pathspecs ...string) ([]string, error) {
	return live(d, pathspecs, func(path string) string { return path }, func() ([]string, error) {
		paths, err := d.repo.ListUntracked(pathspecs...)
		for i := range paths {
			paths[i] = d.folder + paths[i]
		}
		return paths, err
	}, func(sub *Recursive, _ Entry) ([]string, error) { return sub.ListUntracked() })
}

// Checkouts returns the folders of the submodules that are checked out, each before those inside it.
func (d *Recursive) Checkouts() ([]string, error) {
	return live(d, nil, func(path string) string { return path }, func() ([]string, error) { return nil, nil }, func(sub *Recursive, _ Entry) ([]string, error) {
		inside, err := sub.Checkouts()
		return append(inside, strings.TrimSuffix(sub.folder, "/")), err
	})
}
