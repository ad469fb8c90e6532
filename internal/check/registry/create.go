package registry

import (
	"fmt"
	"path"
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Create adds to tx a registry for each project that has none, from its descriptor, the built-in
// tables, its C++ and what HEAD's packages use. engine overrides the descriptors, unless it is zero.
func Create(repo *git.Repo, tx *journal.Transaction, engine Release) ([]*Edit, error) {
	w, err := Open(repo, "")
	if err != nil {
		return nil, err
	}
	edits, err := w.create(engine)
	for _, edit := range edits {
		if err := edit.write(repo, tx); err != nil {
			return nil, err
		}
	}
	return edits, err
}

func (w *Workspace) create(engine Release) ([]*Edit, error) {
	var edits []*Edit
	stated := map[string]Release{}
	for _, dir := range w.projectDirs() {
		release, descriptor, err := w.statedRelease(dir)
		if err != nil {
			return nil, err
		}
		if outer, governed := w.governor(path.Join(dir, FileName)); governed {
			same, known := stated[outer]
			if !known {
				files, err := w.read(outer)
				if err != nil {
					return nil, err
				}
				same = files[0].Engine
			}
			if outer == dir || release.IsZero() || release == same {
				continue
			}
		}
		stated[dir] = release
		w.dirs = append(w.dirs, dir)
		slices.Sort(w.dirs)
		edits = append(edits, &Edit{File: &File{path.Join(dir, FileName), New()}, Created: true, EngineFrom: descriptor})
	}
	for _, edit := range edits {
		release := stated[edit.Dir()]
		fromSource := release.IsZero()
		if !engine.IsZero() {
			release, edit.EngineFrom = engine, "--engine"
		}
		if err := w.fill(edit, release, fromSource); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// projectDirs returns the folders of the projects, and of their plugins that lie elsewhere, outermost first.
func (w *Workspace) projectDirs() []string {
	var dirs []string
	for _, p := range w.layout.Projects {
		dirs = append(dirs, p.Dir)
		for _, plugin := range p.Plugins {
			if !isBelow(plugin.File, p.Dir) {
				dirs = append(dirs, plugin.Dir)
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (w *Workspace) fill(edit *Edit, release Release, fromSource bool) error {
	files, entries, err := w.committedPackages(edit.Dir())
	if err != nil {
		return err
	}
	packages, unread := Survey(files, entries)
	if release.IsZero() {
		release = newestRelease(packages)
		saved := 0
		for _, p := range packages {
			if ReleaseOf(p.Versions) == release {
				saved++
			}
		}
		edit.EngineFrom = fmt.Sprintf("%d of %d packages", saved, len(packages))
	}
	edit.SetEngine(release)
	return w.learn(edit, packages, unread, fromSource)
}

// committedPackages returns a project's packages in HEAD, or before its first commit those on disk.
func (w *Workspace) committedPackages(dir string) (*snapshot.Snapshot, []snapshot.Entry, error) {
	if head, err := w.files.Revision("HEAD"); err == nil {
		if entries, err := w.packagesOf(head, dir); err != nil || len(entries) > 0 {
			return head, entries, err
		}
	}
	entries, err := w.packagesOf(w.files, dir)
	return w.files, entries, err
}
