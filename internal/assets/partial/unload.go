package partial

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/lfs"
)

// UnloadOptions tune an unload.
type UnloadOptions struct {
	// Rest also unloads every other package that no loaded asset holds.
	Rest bool
	// Drop also removes the files' objects from the LFS store, if the remote has them.
	Drop bool
}

// Unload takes assets, or only some of their bundles, off the list, and turns the files that
// no loaded asset holds any more back into pointers. A file with changes stays as it is.
func Unload(repo *git.Repo, request Request, options UnloadOptions) (*Outcome, error) {
	m, saved, err := request.begin(repo)
	if err != nil {
		return nil, err
	}
	remaining, err := request.without(m, saved.of(m), repo.Prefix)
	if err != nil {
		return nil, err
	}
	before, _ := wants(m, saved.of(m))
	after, _ := wants(m, remaining)
	files := m.Needs(before)
	if options.Rest {
		files = nil
		for _, n := range m.Graph.Nodes[:m.Graph.Files] {
			files = append(files, n.Package)
		}
	}
	held := map[*index.Package]bool{}
	for _, pkg := range m.Needs(after) {
		held[pkg] = true
	}
	files = slices.DeleteFunc(files, func(pkg *index.Package) bool { return held[pkg] })

	w, err := openWorkTree(repo)
	if err != nil {
		return nil, err
	}
	rows, pointers, err := w.unload(files)
	if err == nil {
		saved.replace(m, remaining)
	}
	if err := errors.Join(err, w.finish("assets unload", saved)); err != nil {
		return nil, err
	}
	_, unloaded := tally(rows, WasUnloaded)
	report := newReport(m, rows, fmt.Sprintf("Unloaded %s. Still loaded: %s, holding %s.",
		unloaded, plaintext.Count(len(remaining), "asset"), plaintext.Count(len(held), "file")))
	if n, kept := tally(rows, WasKept); n > 0 {
		report.Summary = append(report.Summary, "Kept "+kept+" with changes. After a commit, `git nuif assets unload --rest` takes them.")
	}
	if options.Drop {
		return report, w.drop(pointers, report)
	} else if len(w.swapped) > 0 {
		report.Summary = append(report.Summary, "Their content stays in the LFS store; --drop frees that room too.")
	}
	return report, nil
}

// without returns the list less what the request names.
func (r Request) without(m *assets.Model, entries []Loaded, dir string) ([]Loaded, error) {
	current := func(name, dir string) string {
		if s, err := m.Subject(name, dir); err == nil {
			name = m.Name(s)
		}
		return strings.ToLower(name)
	}
	loaded, chosen := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		loaded[current(e.Asset, "")] = true
	}
	for _, text := range r.Assets {
		if chosen[current(text, dir)] = true; !loaded[current(text, dir)] {
			return nil, diag.New(NotLoaded, "%s is not loaded", text).
				WithRemedy("see `git nuif assets load --list`, or unload all that no loaded asset holds with --rest")
		}
	}
	ofTypes, err := Request{Types: r.Types}.names(m, dir)
	for _, name := range ofTypes {
		chosen[strings.ToLower(name)] = true
	}
	var remaining []Loaded
	for _, e := range entries {
		if chosen[current(e.Asset, "")] {
			if len(r.Bundles) == 0 {
				continue
			}
			e.Bundles = r.otherBundles(m, e)
		}
		remaining = append(remaining, e)
	}
	return remaining, err
}

func (r Request) otherBundles(m *assets.Model, e Loaded) []string {
	bundles := slices.Clone(e.Bundles)
	if slices.Contains(bundles, assets.AllBundles) {
		wanted, _ := wants(m, []Loaded{e})
		bundles = bundlesOf(wanted)
	}
	return slices.DeleteFunc(bundles, func(name string) bool {
		return slices.ContainsFunc(r.Bundles, func(b string) bool { return b == assets.AllBundles || strings.EqualFold(b, name) })
	})
}

// unload returns a row for each file that was content, and the pointers of all that are now pointers.
func (w *workTree) unload(files []*index.Package) (rows []FileRow, pointers map[lfs.Pointer]string, err error) {
	states, err := w.repo.Recursively().WorkTreeChanges()
	if err != nil {
		return nil, nil, err
	}
	changed := map[string]bool{}
	for _, s := range states {
		changed[s.Path] = s.Conflicted || s.Head.ID != s.Index.ID
	}
	pointers = map[lfs.Pointer]string{}
	for _, pkg := range files {
		entry, tracked := w.staged[pkg.Path]
		switch {
		case pkg.OID != "":
			pointers[pkg.Pointer()] = pkg.Path
			continue
		case changed[pkg.Path]:
			rows = append(rows, FileRow{WasKept, pkg.Path, pkg.Size, "has staged changes or a conflict"})
			continue
		case !tracked || entry.Sparse:
			continue
		}
		pointer, text, err := w.stagedPointer(pkg.Path)
		if errors.Is(err, lfs.ErrNotPointer) {
			continue
		} else if err == nil {
			err = w.empty(pkg.Path, pointer, text)
		}
		switch {
		case err == nil:
			rows, pointers[pointer] = append(rows, FileRow{WasUnloaded, pkg.Path, pkg.Size, ""}), pkg.Path
		case errors.Is(err, errModified):
			rows = append(rows, FileRow{WasKept, pkg.Path, pkg.Size, errModified.Error()})
		default:
			rows = append(rows, FileRow{Failed, pkg.Path, pkg.Size, reasonOf(err)})
		}
	}
	return rows, pointers, nil
}

func (w *workTree) drop(paths map[lfs.Pointer]string, report *Outcome) error {
	var stored []lfs.Pointer
	byStore := map[*lfs.Store][]lfs.Pointer{}
	for _, p := range slices.SortedFunc(maps.Keys(paths), func(a, b lfs.Pointer) int { return strings.Compare(paths[a], paths[b]) }) {
		if store, err := w.storeOf(paths[p]); err == nil && store.Has(p) {
			stored, byStore[store] = append(stored, p), append(byStore[store], p)
		}
	}
	dropped := map[lfs.Pointer]bool{}
	var err error
	for store, pointers := range byStore {
		some, failure := store.Drop(pointers...)
		maps.Copy(dropped, some)
		err = cmp.Or(err, failure)
	}
	var freed int64
	for _, p := range stored {
		if dropped[p] {
			freed += p.Size
		} else {
			report.Rows = append(report.Rows, FileRow{WasKept, paths[p], p.Size, "its object stays in the LFS store, since the remote did not supply it"})
		}
	}
	report.Summary = append(report.Summary, fmt.Sprintf("Dropped %s (%s) from the LFS store.", plaintext.Count(len(dropped), "object"), plaintext.Size(freed)))
	return err
}
