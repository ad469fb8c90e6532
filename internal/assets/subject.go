package assets

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// A Subject is what a user asked about: a primary asset, a package, or both.
type Subject struct {
	Primary *Primary
	// Node is negative for a dynamic asset without a package. It has no file if the name is only referred to.
	Node index.NodeID
}

// Subject reads Type:Name, a package's or an object's name, a name without its folder if only one package has it,
// or the path of a file from the folder dir.
func (m *Model) Subject(text, dir string) (Subject, error) {
	if id, err := ParseID(text); err == nil {
		if p := m.Primary(id); p != nil {
			return Subject{p, p.Node}, nil
		}
	}
	slashed := strings.ReplaceAll(text, `\`, "/")
	// Git Bash turns an argument that starts with a slash into a path below its own folder.
	_, unmangled, _ := strings.Cut(slashed, "/Git/")
	fromFile, _ := m.Project.PackageName(m.fromRoot(slashed, dir))
	for _, name := range []string{fromFile, redirect.PackageOf(slashed), "/" + redirect.PackageOf(slashed), "/" + redirect.PackageOf(unmangled)} {
		if node := m.find(name); node != noNode {
			return Subject{m.byNode[node], node}, nil
		}
		if node, ok := m.Graph.Find(name); ok {
			return Subject{Node: node}, nil
		}
	}
	var alike []string
	for _, n := range m.Graph.Nodes[:m.Graph.Files] {
		if strings.EqualFold(baseName(n.Name), text) {
			alike = append(alike, n.Name)
		}
	}
	if len(alike) == 1 {
		return m.Subject(alike[0], "")
	} else if len(alike) > 1 {
		return Subject{}, diag.New(CodeUnknownAsset, "%s are named %q", plaintext.Count(len(alike), "package"), text).
			WithRemedy("name one in full: %s", strings.Join(alike[:min(len(alike), 5)], ", "))
	}
	unknown := diag.New(CodeUnknownAsset, "%s has no asset %q", m.Project.Name, text)
	if len(m.gaps) > 0 {
		unknown.Message += ", as far as is known without " + strings.Join(m.gaps, " and ")
	} else if len(m.unexamined) > 0 && strings.Contains(text, ":") {
		unknown.Message += ", unless it is among the " + plaintext.Count(len(m.unexamined), "package") + " whose content is missing or unreadable"
	}
	return Subject{}, unknown.WithRemedy("see `git nuif assets list`")
}

func (m *Model) fromRoot(file, dir string) string {
	if repo, err := m.snap.Repo(); err == nil && (path.IsAbs(file) || strings.Contains(file, ":/")) {
		if rel, err := repo.Rel(file); err == nil {
			return rel
		}
	}
	return path.Join(dir, file)
}

// Name is the id of a primary asset, and otherwise the package's name.
func (m *Model) Name(s Subject) string {
	if s.Primary != nil {
		return s.Primary.ID.String()
	}
	return m.name(s.Node)
}

// NeedFile refuses a name that is only referred to.
func (m *Model) NeedFile(s Subject) error {
	if s.Primary != nil || m.isFile(s.Node) {
		return nil
	}
	return diag.New(CodeUnknownAsset, "%s has no file for %s", m.Project.Name, m.name(s.Node)).
		WithRemedy("see what refers to it with `git nuif assets refs`")
}

// OfType returns the primary assets of a type, which the settings or the configuration must have.
func (m *Model) OfType(kind string) ([]*Primary, error) {
	kind = m.settings.types.Follow(kind)
	found := slices.DeleteFunc(slices.Clone(m.Primaries), func(p *Primary) bool { return !strings.EqualFold(p.ID.Type, kind) })
	if len(found) == 0 && m.scanOf(kind) == nil {
		return nil, diag.New(CodeUnknownAsset, "%s has no type %q", m.Project.Name, kind).
			WithRemedy("its types are: %s", strings.Join(m.types(), ", "))
	}
	return found, nil
}

func (m *Model) types() []string {
	var types []string
	for _, s := range m.settings.scans {
		types = append(types, m.scanOf(s.Type).Type)
	}
	for _, p := range m.Primaries {
		types = append(types, p.ID.Type)
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// status says what is wrong with a name, or nothing.
func (m *Model) status(name string) string {
	switch node := m.find(name); {
	case node == noNode && m.inUnread(name):
		return "submodule not read"
	case node == noNode && m.mounts(name):
		return "no such package"
	case node == noNode:
		return "outside the project"
	case m.file(node).State == index.Missing:
		return "content missing"
	case m.file(node).State == index.Unreadable:
		return "unreadable"
	}
	return ""
}

// size is 0 for a name without a file.
func (m *Model) size(name string) int64 {
	if node := m.find(name); node != noNode {
		return m.file(node).Size
	}
	return 0
}

// className is the bare name of a package's class.
func (m *Model) className(node index.NodeID) string {
	class := redirect.ObjectPath(m.file(node).Class)
	return class[strings.LastIndexByte(class, '.')+1:]
}
