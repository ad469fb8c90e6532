package assets

import (
	"strings"

	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/cpp"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// rootClass is the ancestor of every class.
const rootClass = "object"

// engineParent is typed.EngineParent for class keys.
func engineParent(class string) string { return strings.ToLower(string(typed.EngineParent(class))) }

// kinship is the answer to whether one class derives from another.
type kinship uint8

const (
	unrelated kinship = iota
	derived
	// undecided ancestry ends in a class of the engine or of content that is not here.
	undecided
)

// derives follows a class's ancestors through Blueprints and C++. Both classes are keys.
func (m *Model) derives(class, base string) kinship {
	const longestAncestry = 64
	base = m.core.Class(base)
	for range longestAncestry {
		switch class = m.core.Class(class); {
		case class == base || base == rootClass:
			return derived
		case class == rootClass:
			return unrelated
		case class == "":
			return undecided
		}
		class = m.parentOf(class)
	}
	return unrelated
}

func (m *Model) parentOf(class string) string {
	if !strings.HasPrefix(class, "/") {
		if parent := engineParent(class); parent != "" {
			return parent
		}
		return m.nativeParents()[class]
	}
	node := m.find(class)
	switch {
	case node == noNode:
		return ""
	case !strings.EqualFold(m.name(node), class):
		return strings.ToLower(m.name(node))
	case m.isUnknown(node):
		m.unknownParents[node] = true
	case isRedirector(m.file(node)):
		for _, e := range m.Graph.References(node) {
			if to := m.target(e); to != noNode {
				return strings.ToLower(m.name(to))
			}
		}
	}
	return redirect.ClassKey(m.file(node).Parent)
}

func isRedirector(pkg *index.Package) bool {
	return strings.EqualFold(redirect.ClassKey(pkg.Class), string(typed.ClassRedirector))
}

// classOf returns the key of an asset's class. Before 5.1 a Blueprint class is
// named without its package, which is then among the references.
func (m *Model) classOf(node index.NodeID) string {
	class := redirect.ClassKey(m.file(node).Class)
	if name, ok := strings.CutSuffix(class, "_c"); ok && !strings.HasPrefix(class, "/") {
		for _, e := range m.Graph.References(node) {
			if strings.EqualFold(baseName(m.name(e.Node)), name) {
				return strings.ToLower(m.name(e.Node))
			}
		}
	}
	return class
}

// eachSource calls visit with the C++ files of the project and its plugins that accept chooses.
func (m *Model) eachSource(accept func(path string) bool, visit func(path, text string)) {
	entries, _ := m.snap.List()
	for _, e := range entries {
		if !cpp.IsSource(e.Path) || !accept(e.Path) || !m.ownsSource(e.Path) {
			continue
		}
		text, err := m.snap.ReadText(e.Path)
		if err != nil {
			m.Notes = append(m.Notes, noteAt(CodeUnreadable, ini.Pos{File: e.Path}, "cannot be read, so its classes and paths are not known"))
		}
		visit(e.Path, text)
	}
}

func (m *Model) ownsSource(file string) bool {
	inside := func(dir string) bool { return within(file, strings.TrimPrefix(dir+"/Source", "/")) }
	for _, plugin := range m.Project.Plugins {
		if inside(plugin.Dir) {
			return true
		}
	}
	return inside(m.Project.Dir)
}

func (m *Model) readNativeParents() map[string]string {
	parents := map[string]string{}
	isHeader := func(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".h") }
	m.eachSource(isHeader, func(_, text string) {
		for class, parent := range cpp.Parents(text) {
			parents[strings.ToLower(class)] = strings.ToLower(parent)
		}
	})
	return parents
}

func (m *Model) readCodeMentions() []mention {
	var found []mention
	m.eachSource(func(string) bool { return true }, func(file, text string) {
		for _, literal := range cpp.PathLiterals(text) {
			if path := redirect.PackageOf(literal.Text); m.mounts(path) {
				found = append(found, mention{path, "a path in C++", ini.Pos{File: file, Line: literal.Line}})
			}
		}
	})
	return found
}
