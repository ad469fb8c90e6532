package registry

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/cpp"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// A Workspace is the registries of a work tree or a revision, with the projects that they govern.
type Workspace struct {
	repo   *git.Repo
	files  *snapshot.Snapshot
	paths  []string
	layout *project.Layout
	// dirs are the folders that have a registry, in order.
	dirs []string
}

// Open looks at a revision, or with "" at the work tree. It downloads nothing.
func Open(repo *git.Repo, rev string) (*Workspace, error) {
	files, err := snapshot.NewSource(repo, snapshot.Offline).At(rev)
	if err != nil {
		return nil, err
	}
	entries, err := files.List()
	if err != nil {
		return nil, err
	}
	w := &Workspace{repo: repo, files: files}
	for _, e := range entries {
		w.paths = append(w.paths, e.Path)
		if IsFile(e.Path) {
			w.dirs = append(w.dirs, project.DirOf(e.Path))
		}
	}
	slices.Sort(w.dirs)
	w.layout = project.Find(w.paths, files.ReadText)
	return w, nil
}

// governor returns the folder of the registry that governs a file.
func (w *Workspace) governor(file string) (dir string, ok bool) {
	for _, dir := range slices.Backward(w.dirs) {
		if isBelow(file, dir) {
			return dir, true
		}
	}
	return "", false
}

func (w *Workspace) governs(dir, file string) bool {
	governor, ok := w.governor(file)
	return ok && governor == dir
}

func (w *Workspace) read(dirs ...string) ([]*File, error) {
	if len(dirs) == 0 {
		return nil, diag.New(Missing, "there is no %s here", FileName).WithRemedy("make one with `git nuif init`")
	}
	var files []*File
	for _, dir := range dirs {
		file := path.Join(dir, FileName)
		text, err := w.files.ReadText(file)
		if err != nil {
			return nil, err
		}
		r, err := Parse(file, text)
		if err != nil {
			return nil, err
		}
		files = append(files, &File{file, r})
	}
	return files, nil
}

// All returns the registry of a folder, or with none every registry. That there is none is an error.
func (w *Workspace) All(folder string) ([]*File, error) {
	if folder == "" {
		return w.read(w.dirs...)
	}
	f, err := w.Choose(folder)
	return []*File{f}, err
}

// Choose returns the registry of a folder, given from the root or from where the user
// stands. With no folder it is the one where the user stands, or the only one.
func (w *Workspace) Choose(folder string) (*File, error) {
	dir := path.Clean(strings.ReplaceAll(folder, `\`, "/"))
	found := folder != "" && slices.Contains(w.dirs, dir)
	if !found {
		rel, err := w.repo.Rel(dir)
		if err != nil {
			return nil, err
		}
		if folder != "" && rel != "." && !slices.ContainsFunc(w.paths, func(p string) bool { return p == rel || isBelow(p, rel) }) {
			return nil, diag.New(diag.FileNotFound, "is no folder of this repository").In(folder)
		}
		dir, found = w.governor(path.Join(rel, FileName))
	}
	switch {
	case found:
	case folder != "" || len(w.dirs) == 0:
		return nil, diag.New(Missing, "no %s governs this folder", FileName).In(folder).WithRemedy("make one with `git nuif init`")
	case len(w.dirs) == 1:
		dir = w.dirs[0]
	default:
		return nil, diag.New(diag.Usage, "there are registries in %s", strings.Join(w.dirs, ", ")).WithRemedy("choose one with --project FOLDER")
	}
	files, err := w.read(dir)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// packagesOf returns the packages of a snapshot that the registry in dir governs.
func (w *Workspace) packagesOf(files *snapshot.Snapshot, dir string) ([]snapshot.Entry, error) {
	entries, err := files.Packages()
	return slices.DeleteFunc(entries, func(e snapshot.Entry) bool { return !w.governs(dir, e.Path) }), err
}

// StatedRelease returns the release that a .uproject or .uplugin names. It is zero for a source build.
func StatedRelease(descriptor string, read project.ReadText) (Release, error) {
	d, err := project.ReadDescriptor(descriptor, read)
	if err != nil {
		return Release{}, err
	}
	release, ok := ParseRelease(strings.TrimSpace(d.EngineAssociation))
	if !ok {
		release, _ = ParseRelease(strings.TrimSpace(d.EngineVersion))
	}
	return release, nil
}

// statedRelease returns the release that the project in dir names, and the file that names it.
func (w *Workspace) statedRelease(dir string) (release Release, descriptor string, err error) {
	switch p := w.layout.Owner(path.Join(dir, FileName)); {
	case p == nil:
	case p.File != "":
		descriptor = p.File
	case len(p.Plugins) > 0:
		descriptor = p.Plugins[0].File
	}
	if descriptor == "" {
		return Release{}, "", nil
	}
	release, err = StatedRelease(descriptor, w.files.ReadText)
	// A lone plugin may be a template with placeholders, and its packages can tell the release as well.
	if err != nil && path.Ext(descriptor) == ".uplugin" {
		return Release{}, "", nil
	}
	return release, descriptor, err
}

// sources returns the custom versions that the C++ of the project in dir and of its plugins registers.
func (w *Workspace) sources(dir string) (sources []Source, unsure []cpp.Registration, err error) {
	var plugins []project.Plugin
	if p := w.layout.Owner(path.Join(dir, FileName)); p != nil {
		plugins = p.Plugins
	}
	paths := slices.DeleteFunc(slices.Clone(w.paths), func(file string) bool {
		return !cpp.IsSource(file) || !w.governs(dir, file) && !slices.ContainsFunc(plugins, func(p project.Plugin) bool { return isBelow(file, p.Dir) })
	})
	found, err := cpp.Scan(paths, w.files.ReadText)
	for _, r := range found {
		if r.Err != nil {
			unsure = append(unsure, r)
		} else {
			sources = append(sources, Source{core.GUID(r.GUID), r.Name, r.Latest})
		}
	}
	return sources, unsure, err
}
