package project

import (
	"path"
	"slices"
	"strings"
)

// A Mount gives the packages in a folder their names: with Name "/Game" and
// Dir "Content", the file Content/Maps/Arena.umap is /Game/Maps/Arena.
type Mount struct {
	Name string
	Dir  string
}

// IsPackage reports whether file has a package's extension.
func IsPackage(file string) bool {
	return hasExt(file, ".uasset") || IsLevel(file)
}

// IsLevel reports whether file has a map's extension.
func IsLevel(file string) bool { return hasExt(file, ".umap") }

// PackageName returns the name of the package in file, if p mounts it.
func (p *Project) PackageName(file string) (name string, ok bool) {
	if !IsPackage(file) {
		return "", false
	}
	depth := -1
	for _, m := range p.Mounts {
		if rest, inside := below(file, m.Dir); inside && len(m.Dir) > depth {
			name, depth = m.Name+"/"+strings.TrimSuffix(rest, path.Ext(rest)), len(m.Dir)
		}
	}
	return name, depth >= 0
}

// Path returns where a package or a folder of packages lies, with no
// extension. It is false for a name that p does not mount, such as one under
// /Engine or /Script.
func (p *Project) Path(name string) (string, bool) {
	for _, m := range p.Mounts {
		if strings.EqualFold(name, m.Name) {
			return m.Dir, true
		}
		if rest, inside := below(name, m.Name); inside {
			// Cleaning from the root keeps ".." inside the mount.
			return path.Join(m.Dir, path.Clean("/"+rest)), true
		}
	}
	return "", false
}

// Files returns the files that could hold the named package, which are none
// if p does not mount it.
func (p *Project) Files(name string) []string {
	base, ok := p.Path(name)
	if !ok {
		return nil
	}
	return []string{base + ".uasset", base + ".umap"}
}

// HoldsContent reports whether a folder is, or lies in, one where Unreal looks for content or plugins.
func HoldsContent(folder string) bool {
	return slices.ContainsFunc(strings.Split(folder, "/"), func(name string) bool {
		return strings.EqualFold(name, "Content") || strings.EqualFold(name, pluginFolders[0])
	})
}
