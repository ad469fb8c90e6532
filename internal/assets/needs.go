package assets

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// AllBundles stands for every bundle of an asset.
const AllBundles = "*"

// A Want is an asset that someone means to open in the editor.
type Want struct {
	Subject
	Bundles []string
	// Soft asks for all that it refers to softly as well.
	Soft bool
}

// Needs returns the files without which the editor cannot open some assets whole: their hard references, editor-only
// ones too, their actors, the levels that they stream, and the chosen bundles. It stops at a header that is not known.
func (m *Model) Needs(wants []Want) []*index.Package {
	alike := map[string][]Want{}
	for _, want := range wants {
		key := strings.Join(want.Bundles, "\n")
		if want.Soft {
			key += "\x00"
		}
		alike[key] = append(alike[key], want)
	}
	w := m.newWalk()
	var nodes []index.NodeID
	for _, wants := range alike {
		nodes = append(nodes, m.needs(w, wants)...)
	}
	return m.files(nodes)
}

// needs takes wants that ask for the same bundles.
func (m *Model) needs(w *walk, wants []Want) []index.NodeID {
	chosen := func(name string) bool {
		return slices.Contains(wants[0].Bundles, AllBundles) || containsFold(wants[0].Bundles, name)
	}
	var starts []index.NodeID
	expanded := map[*Primary]bool{nil: true}
	expand := func(p *Primary) {
		if !expanded[p] {
			expanded[p], starts = true, append(starts, m.held(p, chosen)...)
		}
	}
	for _, want := range wants {
		if expand(want.Primary); m.isFile(want.Node) {
			starts = append(starts, want.Node)
		}
	}
	// A primary asset in a bundle brings its own bundle of that name.
	for done := 0; done != len(starts); done++ {
		expand(m.byNode[starts[done]])
	}
	return w.search(starts, func(from index.NodeID, e index.Edge) bool {
		return wants[0].Soft || e.Kind&(hardLoad|index.EditorHard) != 0 || m.file(from).Streams && m.file(e.Node).IsLevel()
	})
}

// Candidates returns the files of unknown content in the places where a type is scanned for.
func (m *Model) Candidates(kind string) []*index.Package {
	kind = m.settings.types.Follow(kind)
	var nodes []index.NodeID
	for node, scans := range m.unexamined {
		if slices.ContainsFunc(scans, func(s *Scan) bool { return strings.EqualFold(s.Type, kind) }) {
			nodes = append(nodes, node)
		}
	}
	return m.files(nodes)
}

// Namesakes returns the candidates whose file has an id's name, as nearly every primary asset's has.
func (m *Model) Namesakes(id ID) []*index.Package {
	id = m.settings.currentID(id)
	return slices.DeleteFunc(m.Candidates(id.Type), func(pkg *index.Package) bool {
		return !strings.EqualFold(redirect.PackageOf(baseName(pkg.Path)), baseName(id.Name))
	})
}

// Prerequisites returns the files of unknown content on which the scans themselves depend:
// parents of Blueprints, and the data of game features.
func (m *Model) Prerequisites() []*index.Package {
	return append(m.files(slices.Collect(maps.Keys(m.unknownParents))), m.Candidates(featureType)...)
}

func (m *Model) files(nodes []index.NodeID) []*index.Package {
	slices.Sort(nodes)
	var files []*index.Package
	for _, node := range slices.Compact(nodes) {
		files = append(files, m.file(node))
	}
	return files
}
