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
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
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
	declared config.Assets
	byID     map[string]*Primary
	byNode   map[index.NodeID]*Primary
	isLabel  []bool
	// duplicates lost their id to a package that was found earlier.
	duplicates []*Primary
	// unexamined packages lie where a scan looks, and their headers are not known.
	unexamined     map[index.NodeID][]*Scan
	unknownParents map[index.NodeID]bool
	// renamed maps names that have no file to the files that redirects give them.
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
	if err != nil {
		return nil, err
	}
	return New(snap, x, p)
}

// Fetch downloads, in one batch, the LFS content of the project's packages that the store lacks, and returns
// the model that knows it. What does not arrive is in that model's notes.
func (m *Model) Fetch() (*Model, error) {
	store, err := m.snap.Store()
	if err != nil {
		return nil, err
	}
	var pointers []lfs.Pointer
	for _, n := range m.Graph.Nodes[:m.Graph.Files] {
		if n.Package.OID != "" {
			pointers = append(pointers, n.Package.Pointer())
		}
	}
	failure := store.Fetch(pointers...)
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
	if err := m.register(); err != nil {
		return nil, err
	}
	m.noteUnknownHeaders()
	return m, nil
}

// Revision is what the snapshot is called.
func (m *Model) Revision() string { return m.snap.Name }

func (m *Model) readConfiguration() error {
	entries, err := m.snap.List()
	if err != nil {
		return err
	}
	folders := map[string]bool{strings.ToLower(path.Join(m.Project.Dir, "Config")): true}
	for _, plugin := range m.Project.Plugins {
		folders[strings.ToLower(path.Join(plugin.Dir, "Config"))] = false
	}
	game, engine, others, editor := &ini.Config{}, &ini.Config{}, &ini.Config{}, &ini.Config{}
	game.ApplyDefaults(builtIn.File, engineDefaults)
	for _, e := range entries {
		if !strings.EqualFold(path.Ext(e.Path), ".ini") {
			continue
		}
		own, read := folders[strings.ToLower(path.Dir(e.Path))]
		if !read {
			continue
		}
		text, err := m.snap.ReadText(e.Path)
		if err != nil {
			return diag.From(err).In(e.Path)
		}
		switch name := strings.ToLower(path.Base(e.Path)); {
		case own && name == "defaultgame.ini":
			game.Apply(e.Path, text)
		case own && name == "defaultengine.ini":
			engine.Apply(e.Path, text)
		case strings.Contains(name, "editor"):
			editor.Apply(e.Path, text)
		default:
			others.Apply(e.Path, text)
		}
	}
	var faults []*ini.Error
	if m.settings, faults = readSettings(game, engine); len(faults) > 0 {
		return malformed(faults)
	}
	for _, c := range []*ini.Config{game, engine, others, editor} {
		m.settings.readMentions(c, c == editor)
	}
	m.Notes = m.settings.notes
	if custom := m.settings.customManager; custom.path != "" {
		note := noteAt(CodeCustomManager, custom.source, "the Asset Manager is the project's own %s, and what its code does is not seen", custom.path)
		note.Remedy = "declare its scan paths and dynamic assets under [assets] in " + config.FileName
		m.Notes = append(m.Notes, note)
	}
	return nil
}

func malformed(faults []*ini.Error) error {
	first, more := faults[0], ""
	for _, fault := range faults[1:] {
		more += fmt.Sprintf("\n%v", fault)
	}
	return diag.New(CodeSettingMalformed, "%s", first.Reason+more).In(first.File).At(first.Line, 0).
		WithRemedy("correct it, or save the Asset Manager's settings again in the editor")
}

func (m *Model) followRenames() {
	m.renamed = map[index.NodeID]index.NodeID{}
	for _, r := range m.settings.paths {
		if old, ok := m.Graph.Find(r.from); ok && !m.isFile(old) {
			if now := m.find(r.from); now != noNode {
				m.renamed[old] = now
			}
		}
	}
}

func (m *Model) isFile(node index.NodeID) bool { return node >= 0 && int(node) < m.Graph.Files }

func (m *Model) name(node index.NodeID) string { return m.Graph.Nodes[node].Name }

func (m *Model) file(node index.NodeID) *index.Package { return m.Graph.Nodes[node].Package }

// find returns the file that a package name leads to, through redirects if it has none of its own.
func (m *Model) find(name string) index.NodeID {
	for _, name := range [...]string{name, m.settings.paths.follow(name)} {
		if node, ok := m.Graph.Find(name); ok && m.isFile(node) {
			return node
		}
	}
	return noNode
}

// target returns the file at the far end of a reference, or noNode.
func (m *Model) target(e index.Edge) index.NodeID {
	if m.isFile(e.Node) {
		return e.Node
	}
	if now, ok := m.renamed[e.Node]; ok {
		return now
	}
	return noNode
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
