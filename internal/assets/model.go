// Package assets predicts what Unreal's Asset Manager would decide, from package
// headers and configuration: which assets are primary, what is cooked, and in
// which chunk. It cannot see what a project's own code does at cook time, so
// .gitnuif.toml can declare that.
//
// A [Model] is one project in one snapshot. Its questions return rows, which
// package table prints.
package assets

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
	"github.com/git-nuif/git-nuif/lfs"
)

// noNode stands for a package that the project does not have.
const noNode index.NodeID = -1

// A Model is what the Asset Manager would know of one project.
type Model struct {
	Project *project.Project
	Graph   *index.Graph
	// Primaries are sorted by id.
	Primaries []*Primary
	// Notes say what the answers cannot be sure of.
	Notes []Note

	snap     *snapshot.Snapshot
	settings *settings
	core     *redirect.Table
	// gaps name what could not be read, besides packages, and may need any package.
	gaps     []string
	declared config.Assets
	byID     map[string]*Primary
	byNode   map[index.NodeID]*Primary
	isLabel  []bool
	// duplicates lost their id to a package that was found earlier.
	duplicates []*Primary
	// unexamined packages lie where a scan looks, and their headers are not known.
	unexamined     map[index.NodeID][]*Scan
	unknownParents map[index.NodeID]bool
	// renamed maps names to the files that redirects give them.
	renamed map[index.NodeID]index.NodeID
	// byName is the files in order of their names in lower case, which puts each folder in one run.
	byName func() []sortedName

	nativeParents func() map[string]string
	codeMentions  func() []mention
	management    func() *management
	cook          func() *cook
}

// Open builds the model of the project with the given name or folder. With no
// name it takes the project around the folder dir, or the only one.
func Open(snap *snapshot.Snapshot, name, dir string) (*Model, error) {
	x, err := index.Build(snap)
	if err != nil {
		return nil, err
	}
	p, err := chooseProject(x.Layout, name, dir)
	if unread := snap.Unread(); diag.Is(err, CodeNoProject) && len(unread) > 0 {
		return nil, unread[0]
	} else if err != nil {
		return nil, err
	}
	return New(snap, x, p)
}

// Fetch downloads, in one batch, the LFS content of the project's packages that the store lacks, and returns
// the model that knows it. What does not arrive is in that model's notes.
func (m *Model) Fetch() (*Model, error) {
	batches := map[*snapshot.Source][]lfs.Pointer{}
	for _, n := range m.Graph.Nodes[:m.Graph.Files] {
		if n.Package.OID != "" {
			home := m.snap.Holding(n.Package.Path)
			batches[home] = append(batches[home], n.Package.Pointer())
		}
	}
	var failure error
	for home, pointers := range batches {
		store, err := home.Store()
		if err != nil {
			return nil, err
		}
		failure = cmp.Or(failure, store.Fetch(pointers...))
	}
	fetched, err := Open(m.snap, path.Clean(m.Project.Dir), "")
	if err == nil && failure != nil {
		fetched.Notes = append(fetched.Notes, Note{Code: CodeContentMissing, Message: "a download failed: " + failure.Error()})
	}
	return fetched, err
}

func chooseProject(layout *project.Layout, name, dir string) (*project.Project, error) {
	var folders []string
	var matches []*project.Project
	folder := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for _, p := range layout.Projects {
		if name != "" && strings.EqualFold(path.Clean(p.Dir), folder) {
			return p, nil
		}
		if name == "" || strings.EqualFold(p.Name, name) {
			matches = append(matches, p)
		}
		folders = append(folders, path.Clean(p.Dir))
	}
	if around := layout.Owner(dir + "file"); slices.Contains(matches, around) {
		return around, nil
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(folders) == 0:
		return nil, diag.New(CodeNoProject, "there is no .uproject, .uplugin or Content folder")
	case len(matches) == 0:
		return nil, diag.New(CodeNoProject, "there is no project %q", name).WithRemedy("give --project one of: %s", strings.Join(folders, ", "))
	}
	return nil, diag.New(CodeWhichProject, "there are several projects").WithRemedy("give --project one of: %s", strings.Join(folders, ", "))
}

// New builds the model of one project of an index.
func New(snap *snapshot.Snapshot, x *index.Index, p *project.Project) (*Model, error) {
	team, err := config.Load(snap)
	if err != nil {
		return nil, err
	}
	m := &Model{Project: p, Graph: x.Graph(p), snap: snap, declared: team.Assets, unknownParents: map[index.NodeID]bool{}}
	if err := m.readConfiguration(); err != nil {
		return nil, err
	}
	m.byName = sync.OnceValue(m.sortNames)
	m.nativeParents = sync.OnceValue(m.readNativeParents)
	m.codeMentions = sync.OnceValue(m.readCodeMentions)
	m.management = sync.OnceValue(m.manage)
	m.cook = sync.OnceValue(m.predictCook)
	m.isLabel = make([]bool, m.Graph.Files)
	m.followRenames()
	m.placeShortMapNames()
	if err := m.register(); err != nil {
		return nil, err
	}
	m.noteUnknownHeaders()
	m.noteUnreadSubmodules(x.Layout)
	m.noteIgnoredContent()
	m.noteUnseenContent()
	return m, nil
}

// Revision is what the snapshot is called.
func (m *Model) Revision() string { return m.snap.Name }

func (m *Model) followRenames() {
	m.renamed = map[index.NodeID]index.NodeID{}
	if len(m.core.All)+len(m.settings.paths) == 0 {
		return
	}
	for old := range index.NodeID(len(m.Graph.Nodes)) {
		if now := m.find(m.name(old)); now != noNode && now != old {
			m.renamed[old] = now
		}
	}
}

func (m *Model) isFile(node index.NodeID) bool { return node >= 0 && int(node) < m.Graph.Files }

func (m *Model) name(node index.NodeID) string { return m.Graph.Nodes[node].Name }

func (m *Model) file(node index.NodeID) *index.Package { return m.Graph.Nodes[node].Package }

// find returns the file that a package name leads to, through any redirects.
func (m *Model) find(name string) index.NodeID {
	exists := func(name string) bool {
		node, ok := m.Graph.Find(name)
		return ok && m.isFile(node)
	}
	for _, name := range [...]string{name, m.settings.paths.Follow(name)} {
		if now, found := m.core.Package(name, exists); found {
			node, _ := m.Graph.Find(now)
			return node
		}
	}
	return noNode
}

// target returns the file at the far end of a reference, or noNode.
func (m *Model) target(e index.Edge) index.NodeID {
	if now, ok := m.renamed[e.Node]; ok {
		return now
	}
	if m.isFile(e.Node) {
		return e.Node
	}
	return noNode
}

// inUnread reports whether a package would lie in a submodule that could not be read.
func (m *Model) inUnread(name string) bool {
	file, ok := m.Project.Path(name)
	return ok && m.snap.InUnread(file)
}

// absent reports whether a name is the project's own, and certainly leads to no package.
func (m *Model) absent(name string) bool {
	_, mayExist := m.core.Package(name, func(name string) bool { return !m.mounts(name) || m.inUnread(name) })
	return !mayExist && m.find(name) == noNode
}

// mounts reports whether a name is the project's own, and not the engine's.
func (m *Model) mounts(name string) bool {
	_, ok := m.Project.Path(name)
	return ok
}

type sortedName struct {
	lower string
	node  index.NodeID
}

func (m *Model) sortNames() []sortedName {
	names := make([]sortedName, m.Graph.Files)
	for i := range names {
		names[i] = sortedName{strings.ToLower(m.Graph.Nodes[i].Name), index.NodeID(i)}
	}
	slices.SortFunc(names, func(a, b sortedName) int { return strings.Compare(a.lower, b.lower) })
	return names
}

// below returns the files in a folder, at any depth.
func (m *Model) below(folder string) []index.NodeID {
	names, prefix := m.byName(), strings.ToLower(folder)+"/"
	start, _ := slices.BinarySearchFunc(names, prefix, func(n sortedName, prefix string) int { return strings.Compare(n.lower, prefix) })
	var nodes []index.NodeID
	for _, n := range names[start:] {
		if !strings.HasPrefix(n.lower, prefix) {
			break
		}
		nodes = append(nodes, n.node)
	}
	return nodes
}

// named returns the package with a name and the files in the folder with that name.
func (m *Model) named(name string) []index.NodeID {
	if node := m.find(name); node != noNode {
		return append(m.below(name), node)
	}
	return m.below(name)
}

// isFor reports whether an entry of the team's configuration is about this project.
func (m *Model) isFor(name string) bool {
	return strings.EqualFold(cmp.Or(name, m.Project.Name), m.Project.Name) || strings.EqualFold(name, m.Project.Dir)
}
