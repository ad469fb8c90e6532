// Package project knows how Unreal lays out files: where projects and plugins
// sit in a repository, which package name a file has, and what descriptors and
// C++ sources say.
//
// Paths are relative to the repository's root, with forward slashes. Unreal
// compares paths and package names without regard to letter case, and so does
// this package.
package project

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Project is a set of content folders whose packages can refer to one
// another by name. Usually a .uproject file makes one. So does a plugin that
// belongs to no project, and a Content folder with no descriptor at all.
type Project struct {
	Name    string
	Dir     string   // "" for the repository's root
	File    string   // the .uproject, or "" if there is none
	Plugins []Plugin // sorted by folder
	Mounts  []Mount  // "/Game" first, unless the project is a lone plugin
}

// A Plugin is a folder with a .uplugin file.
type Plugin struct {
	Name string
	Dir  string
	File string
}

// A Layout is every project of one tree.
type Layout struct {
	Projects []*Project // sorted by folder
}

// ReadText returns the decoded text of a file.
type ReadText func(path string) (string, error)

// IsProjectFile reports whether file is a .uproject.
func IsProjectFile(file string) bool { return hasExt(file, ".uproject") }

// IsDescriptor reports whether file is a .uproject or a .uplugin.
func IsDescriptor(file string) bool {
	return hasExt(file, ".uproject") || hasExt(file, ".uplugin")
}

// Find lays out the projects among paths, which may list a whole tree or only
// its descriptors. It calls read for a .uproject only when a plugin lies
// outside every project's plugin folders, to see whether one adopts it.
// read may be nil.
func Find(paths []string, read ReadText) *Layout {
	var descriptors []string
	for _, p := range paths {
		if IsDescriptor(p) {
			descriptors = append(descriptors, p)
		}
	}
	slices.Sort(descriptors)

	l := &Layout{}
	for _, file := range descriptors {
		if dir := DirOf(file); hasExt(file, ".uproject") && l.at(dir) == nil {
			l.Projects = append(l.Projects, newGame(stem(file), dir, file))
		}
	}
	for _, file := range descriptors {
		if hasExt(file, ".uplugin") {
			l.addPlugin(Plugin{Name: stem(file), Dir: DirOf(file), File: file}, read)
		}
	}
	for _, p := range paths {
		if !IsPackage(p) || l.Owner(p) != nil {
			continue
		}
		if i := strings.Index(strings.ToLower("/"+p), "/content/"); i >= 0 && i <= len(p) {
			dir := strings.TrimSuffix(p[:i], "/")
			l.Projects = append(l.Projects, newGame(stem(dir), dir, ""))
		}
	}
	slices.SortStableFunc(l.Projects, func(a, b *Project) int { return cmp.Compare(a.Dir, b.Dir) })
	return l
}

func newGame(name, dir, file string) *Project {
	return &Project{Name: name, Dir: dir, File: file, Mounts: []Mount{{Name: "/Game", Dir: path.Join(dir, "Content")}}}
}

func (l *Layout) at(dir string) *Project {
	for _, p := range l.Projects {
		if strings.EqualFold(p.Dir, dir) {
			return p
		}
	}
	return nil
}

// pluginFolders are where the engine looks for a project's plugins.
var pluginFolders = [...]string{"Plugins", "Mods", "Platforms", "Restricted"}

func (l *Layout) addPlugin(plugin Plugin, read ReadText) {
	var nearest *Project
	for _, p := range l.Projects {
		for _, folder := range pluginFolders {
			_, inside := below(plugin.Dir, path.Join(p.Dir, folder))
			if inside && p.File != "" && (nearest == nil || len(p.Dir) > len(nearest.Dir)) {
				nearest = p
			}
		}
	}
	if nearest != nil {
		nearest.add(plugin)
		return
	}
	adopted := false
	for _, p := range l.Projects {
		if p.adopts(plugin, read) {
			p.add(plugin)
			adopted = true
		}
	}
	if !adopted {
		lone := &Project{Name: plugin.Name, Dir: plugin.Dir}
		lone.add(plugin)
		l.Projects = append(l.Projects, lone)
	}
}

// adopts reports whether plugin is in one of p's AdditionalPluginDirectories.
// A descriptor that cannot be read adopts nothing.
func (p *Project) adopts(plugin Plugin, read ReadText) bool {
	if p.File == "" || read == nil {
		return false
	}
	d, err := ReadDescriptor(p.File, read)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(d.AdditionalPluginDirectories, func(dir string) bool {
		dir = path.Join(p.Dir, strings.ReplaceAll(dir, `\`, "/"))
		if dir == "." {
			dir = ""
		}
		_, inside := below(plugin.File, dir)
		return inside
	})
}

func (p *Project) add(plugin Plugin) {
	p.Plugins = append(p.Plugins, plugin)
	p.Mounts = append(p.Mounts, Mount{Name: "/" + plugin.Name, Dir: path.Join(plugin.Dir, "Content")})
}

// Owner returns the project whose own folder, or whose plugin's folder, most
// closely holds file. It returns nil if there is none.
func (l *Layout) Owner(file string) *Project {
	var owner *Project
	depth := -1
	consider := func(p *Project, dir string) {
		if _, inside := below(file, dir); inside && len(dir) > depth {
			owner, depth = p, len(dir)
		}
	}
	for _, p := range l.Projects {
		consider(p, p.Dir)
		for _, plugin := range p.Plugins {
			consider(p, plugin.Dir)
		}
	}
	return owner
}

// PackageName returns the project that mounts file, and its name there.
func (l *Layout) PackageName(file string) (owner *Project, name string, ok bool) {
	if owner = l.Owner(file); owner != nil {
		if name, ok = owner.PackageName(file); ok {
			return owner, name, true
		}
	}
	return nil, "", false
}

// below returns the part of p that follows the folder dir.
func below(p, dir string) (rest string, ok bool) {
	if dir == "" {
		return p, true
	}
	if len(p) > len(dir) && p[len(dir)] == '/' && strings.EqualFold(p[:len(dir)], dir) {
		return p[len(dir)+1:], true
	}
	return "", false
}

// DirOf returns the folder of a path from the root, which is "" for the root itself.
func DirOf(file string) string {
	return file[:max(strings.LastIndexByte(file, '/'), 0)]
}

func stem(file string) string {
	base := file[strings.LastIndexByte(file, '/')+1:]
	return strings.TrimSuffix(base, path.Ext(base))
}

func hasExt(file, ext string) bool {
	return len(file) > len(ext) && strings.EqualFold(file[len(file)-len(ext):], ext)
}
