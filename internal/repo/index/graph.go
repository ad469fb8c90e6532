package index

import (
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Kind says how one package refers to another. Kinds combine as bits to select several.
type Kind uint8

const (
	// Hard loads the target with the package.
	Hard Kind = 1 << iota
	// Soft names the target, which loads when it is asked for.
	Soft
	// EditorHard and EditorSoft are references that a cooked game does not have.
	EditorHard
	EditorSoft
	// Owned leads from a level to the packages of its actors. No header records it: their place does.
	Owned

	// EditorOnly selects the references that a cook drops.
	EditorOnly = EditorHard | EditorSoft
	// InGame selects the references that a cook follows.
	InGame = Hard | Soft | Owned
	// Any selects every reference.
	Any = InGame | EditorOnly
)

func (k Kind) String() string {
	switch k {
	case Hard:
		return "hard"
	case Soft:
		return "soft"
	case EditorHard, EditorSoft, EditorOnly:
		return "editor-only"
	case Owned:
		return "actor"
	}
	return "mixed"
}

// NodeID is a place in [Graph.Nodes].
type NodeID int32

// A Node is a package name. Package is nil when the project has no such file: the name
// is the engine's, or the reference to it is broken.
type Node struct {
	Name    string
	Package *Package
}

// An Edge is the far end of a reference.
type Edge struct {
	Node NodeID
	Kind Kind
}

// A Graph holds the references among one project's packages.
type Graph struct {
	// Nodes starts with the project's files, in order of path.
	Nodes []Node
	// Files is how many nodes have a Package.
	Files int

	byName  map[string]NodeID
	forward [][]Edge
	reverse func() [][]Edge
}

// Graph links the packages that p mounts.
func (x *Index) Graph(p *project.Project) *Graph {
	g := &Graph{Nodes: make([]Node, 0, len(x.Packages)), byName: make(map[string]NodeID, len(x.Packages))}
	g.reverse = sync.OnceValue(g.invert)
	references := 0
	for i := range x.Packages {
		pkg := &x.Packages[i]
		if name, ok := p.PackageName(pkg.Path); ok {
			g.byName[strings.ToLower(name)] = NodeID(len(g.Nodes))
			g.Nodes = append(g.Nodes, Node{name, pkg})
			references += len(pkg.references)
		}
	}
	g.Files = len(g.Nodes)

	// Each name is folded and looked up once, however many packages use it. Zero is "not yet".
	resolved := make([]NodeID, len(x.strings))
	edges := make([]Edge, 0, references)
	g.forward = make([][]Edge, g.Files)
	for from := range g.Files {
		start := len(edges)
		for _, ref := range g.Nodes[from].Package.references {
			if resolved[ref.name()] == 0 {
				resolved[ref.name()] = g.node(x.strings[ref.name()]) + 1
			}
			if to := resolved[ref.name()] - 1; to != NodeID(from) {
				edges = append(edges, Edge{to, ref.kind()})
			}
		}
		g.forward[from] = edges[start:len(edges):len(edges)]
	}
	for id, n := range g.Nodes[:g.Files] {
		if level, ok := g.levelOf(n.Name); ok {
			g.forward[level] = append(g.forward[level], Edge{NodeID(id), Owned})
		}
	}
	return g
}

func (g *Graph) node(name string) NodeID {
	key := strings.ToLower(name)
	id, ok := g.byName[key]
	if !ok {
		id = NodeID(len(g.Nodes))
		g.byName[key] = id
		g.Nodes = append(g.Nodes, Node{Name: name})
	}
	return id
}

// levelOf finds the level of /Mount/__ExternalActors__/Path/Level/X/YY/ID. A plugin's actors for a level of the
// game have two more folders in front of Path: ContentBundle or EDL, and an id.
func (g *Graph) levelOf(name string) (NodeID, bool) {
	if !strings.Contains(name, "/__External") {
		return 0, false
	}
	parts := strings.Split(name, "/")
	if len(parts) < 5 || parts[2] != "__ExternalActors__" && parts[2] != "__ExternalObjects__" {
		return 0, false
	}
	mount, rest := parts[1], parts[3:]
	if len(rest) > 3 && (rest[0] == "ContentBundle" || rest[0] == "EDL") {
		mount, rest = "Game", rest[2:]
	}
	// The usual depth goes first, so that a level named like a hash folder cannot take another's actors.
	for _, depth := range [...]int{3, 2, 1} {
		if depth < len(rest) {
			id, ok := g.Find("/" + mount + "/" + strings.Join(rest[:len(rest)-depth], "/"))
			if ok && g.Nodes[id].Package != nil && g.Nodes[id].Package.IsLevel() {
				return id, true
			}
		}
	}
	return 0, false
}

// Find looks up a package name, ignoring letter case. It also finds a name that is only referred to.
func (g *Graph) Find(name string) (NodeID, bool) {
	id, ok := g.byName[strings.ToLower(name)]
	return id, ok
}

// References returns what a package refers to. It is empty for one whose header is not known.
func (g *Graph) References(id NodeID) []Edge {
	if int(id) >= g.Files {
		return nil
	}
	return g.forward[id]
}

// Referrers returns the packages that refer to one, in order of path.
func (g *Graph) Referrers(id NodeID) []Edge { return g.reverse()[id] }

func (g *Graph) invert() [][]Edge {
	counts, total := make([]int32, len(g.Nodes)), 0
	for _, edges := range g.forward {
		total += len(edges)
		for _, e := range edges {
			counts[e.Node]++
		}
	}
	reverse, room := make([][]Edge, len(g.Nodes)), make([]Edge, total)
	for id, n := range counts {
		reverse[id], room = room[:0:n], room[n:]
	}
	for from, edges := range g.forward {
		for _, e := range edges {
			reverse[e.Node] = append(reverse[e.Node], Edge{NodeID(from), e.Kind})
		}
	}
	return reverse
}
