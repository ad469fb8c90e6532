package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

// A cause is a setting, a rule or a line of code that brings a package in or keeps it out.
type cause struct {
	what   string
	source ini.Pos
	// by is the asset whose rule it is, if it is one.
	by *Primary
}

func (c cause) String() string {
	if c.source.File == "" {
		return c.what
	}
	return fmt.Sprintf("%s (%s)", c.what, c.source)
}

func ruleOf(p *Primary) cause {
	return cause{fmt.Sprintf("%s: %s", p.ID, p.Rules), p.RuleSource, p}
}

// cook is the prediction of what a build holds.
type cook struct {
	// The walk's one search is from roots, and reached what is cooked.
	*walk
	// sure leaves out what only a path in C++ leads to, which the cooker finds only if the code loads it at start-up.
	sure   *walk
	roots  map[index.NodeID]cause
	barred map[index.NodeID]cause
}

func (m *Model) predictCook() *cook {
	c := &cook{walk: m.newWalk(), roots: map[index.NodeID]cause{}, barred: map[index.NodeID]cause{}}
	production := m.settings.onlyProduction
	for _, never := range m.settings.neverCook {
		for _, node := range m.below(never.path) {
			c.barred[node] = never.cause()
		}
	}
	rulers := make([]*Primary, m.Graph.Files)
	for i := range rulers {
		node := index.NodeID(i)
		if rulers[i] = m.management().decide(node).cookRuler(); rulers[i] != nil && rulers[i].Rules.Cook.excludes(production) {
			c.barred[node] = ruleOf(rulers[i])
		}
	}

	var starts []index.NodeID
	root := func(node index.NodeID, why cause) {
		_, barred := c.barred[node]
		if _, known := c.roots[node]; !known && !barred {
			c.roots[node], starts = why, append(starts, node)
		}
	}
	m.eachSettingRoot(root)
	always := map[*Primary]cause{}
	for i, ruler := range rulers {
		node := index.NodeID(i)
		if ruler == nil || ruler.OfEditorType || !ruler.Rules.Cook.includes(production) {
			continue
		}
		// What is only referred to comes in through its referrer, which gives the fuller chain.
		direct := slices.ContainsFunc(m.management().claims[node], func(c claim) bool { return c.from.Node == noNode })
		if own := m.byNode[node]; direct && (own == nil || !own.EditorOnly || own != ruler && !m.isLabel[node]) {
			if _, ok := always[ruler]; !ok {
				always[ruler] = ruleOf(ruler)
			}
			root(node, always[ruler])
		}
	}
	if m.settings.cookAll {
		for _, node := range m.below("/Game") {
			if !m.settings.cookMapsOnly {
				root(node, cause{what: "bCookAll"})
			} else if m.file(node).IsLevel() {
				root(node, cause{what: "bCookAll with bCookMapsOnly"})
			}
		}
	}
	follow := func(_ index.NodeID, e index.Edge) bool {
		_, barred := c.barred[e.Node]
		return e.Kind&index.InGame != 0 && !barred
	}
	c.search(starts, follow)
	c.sure = c.walk
	sure := len(starts)
	if m.eachNamed(m.codeMentions(), root); len(starts) > sure {
		c.walk = m.newWalk()
		c.search(starts, follow)
	}
	return c
}

func (m *Model) eachNamed(mentions []mention, visit func(index.NodeID, cause)) {
	for _, named := range mentions {
		if node := m.find(named.path); node != noNode {
			visit(node, named.cause())
		}
	}
}

// placeShortMapNames finds the maps that a list names without their folder, as the cooker does.
func (m *Model) placeShortMapNames() {
	for i, named := range m.settings.mapsToCook {
		if folderOf(named.path) != "/Game" || m.find(named.path) != noNode {
			continue
		}
		for _, n := range m.Graph.Nodes[:m.Graph.Files] {
			if n.Package.IsLevel() && strings.EqualFold(baseName(n.Name), baseName(named.path)) {
				m.settings.mapsToCook[i].path = n.Name
			}
		}
	}
}

func (n mention) cause() cause { return cause{what: n.setting, source: n.source} }

// eachSettingRoot visits the packages that settings ask for.
func (m *Model) eachSettingRoot(visit func(index.NodeID, cause)) {
	m.eachNamed(slices.Concat(m.settings.mapsToCook, m.settings.gameMentions), visit)
	for _, always := range m.settings.alwaysCook {
		for _, node := range m.below(always.path) {
			visit(node, always.cause())
		}
	}
	mapsAreChosen := slices.ContainsFunc(m.Primaries, func(p *Primary) bool {
		return p.Node != noNode && m.file(p.Node).IsLevel() && p.Rules.Cook.includes(false) && !p.EditorOnly
	})
	if len(m.settings.mapsToCook) > 0 || mapsAreChosen {
		return
	}
	for _, node := range m.below("/Game") {
		if m.file(node).IsLevel() && !isRedirector(m.file(node)) {
			visit(node, cause{what: "every map is cooked, since no setting lists maps"})
		}
	}
}

// chunkContents returns the cooked packages of each chunk.
func (m *Model) chunkContents() map[int][]index.NodeID {
	contents := map[int][]index.NodeID{}
	for _, node := range slices.Sorted(slices.Values(m.cook().reached)) {
		for _, chunk := range m.management().decide(node).chunks() {
			contents[chunk] = append(contents[chunk], node)
		}
	}
	return contents
}

// cookedChunks returns a package's chunks, which are none if it is not cooked.
func (m *Model) cookedChunks(node index.NodeID) []int {
	if node == noNode || !m.cook().has(node) {
		return []int{}
	}
	return m.management().decide(node).chunks()
}
