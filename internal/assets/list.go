package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// An AssetRow is a primary asset.
type AssetRow struct {
	ID      string   `json:"id"`
	Type    string   `json:"type"`
	Name    string   `json:"name"`
	Package string   `json:"package,omitempty"`
	File    string   `json:"file"`
	Class   string   `json:"class,omitempty"`
	Bundles []string `json:"bundles"`
	// Priority, Chunk, Recursive and CookRule are the asset's own rules. Chunk is -1 where they give none.
	Priority   int    `json:"priority"`
	Chunk      int    `json:"chunk"`
	Recursive  bool   `json:"recursive"`
	CookRule   string `json:"cookRule"`
	EditorOnly bool   `json:"editorOnly"`
	Source     string `json:"source"`
	RuleSource string `json:"ruleSource"`

	rules Rules
}

// Cells makes it a table.Row.
func (r AssetRow) Cells() []table.Cell {
	chunk, cook := []int{r.Chunk}, r.CookRule
	if r.Chunk < 0 {
		chunk = nil
	}
	if r.rules.Cook == CookUnknown {
		cook = ""
	}
	return []table.Cell{
		table.Text("id", r.ID), table.Text("package", r.Package), table.Text("class", r.Class), table.Int("priority", r.Priority),
		table.Ints("chunk", chunk), table.Text("cook_rule", cook), table.Text("bundles", strings.Join(r.Bundles, " ")),
	}
}

func (r AssetRow) describe() []string {
	lines := []string{r.ID}
	rules := fmt.Sprintf("%s (%s)", r.rules, r.RuleSource)
	if r.EditorOnly {
		rules += "; its own package is editor-only"
	}
	for _, fact := range [][2]string{{"package", r.Package}, {"file", r.File}, {"class", r.Class}, {"found by", r.Source}, {"rules", rules}} {
		if fact[1] != "" {
			lines = append(lines, fmt.Sprintf("  %-9s %s", fact[0], fact[1]))
		}
	}
	return lines
}

func (m *Model) assetRow(p *Primary) AssetRow {
	row := AssetRow{
		ID: p.ID.String(), Type: p.ID.Type, Name: p.ID.Name, File: m.fileOf(p), Bundles: []string{},
		Priority: p.Rules.rank(), Chunk: p.Rules.Chunk, Recursive: p.Rules.Recursive, CookRule: p.Rules.Cook.String(),
		EditorOnly: p.EditorOnly, Source: p.Source.String(), RuleSource: p.RuleSource.String(), rules: p.Rules,
	}
	if p.Node != noNode {
		row.Package, row.Class = m.name(p.Node), m.className(p.Node)
	}
	for _, b := range p.Bundles {
		row.Bundles = append(row.Bundles, b.Name)
	}
	return row
}

// List reports the primary assets of some types, or of all.
func (m *Model) List(types []string) (*Report[AssetRow], error) {
	if len(types) == 0 {
		types = m.types()
	}
	var rows []AssetRow
	var counts []string
	for _, kind := range types {
		found, err := m.OfType(kind)
		if err != nil {
			return nil, err
		}
		for _, p := range found {
			rows, kind = append(rows, m.assetRow(p)), p.ID.Type
		}
		counts = append(counts, fmt.Sprintf("%s %d", kind, len(found)))
	}
	summary := []string{strings.TrimSuffix(plaintext.Count(len(rows), "primary asset")+": "+strings.Join(counts, ", "), ": ") + "."}
	unknown := 0
	for _, scans := range m.unexamined {
		if slices.ContainsFunc(scans, func(s *Scan) bool { return containsFold(types, s.Type) }) {
			unknown++
		}
	}
	if unknown > 0 {
		summary = append(summary, fmt.Sprintf("There may be more: %s in scanned folders could not be read.", plaintext.Count(unknown, "package")))
	}
	if containsFold(types, mapType) {
		summary = append(summary, m.unlistedMaps()...)
	}
	return NewReport(m, rows, summary...), nil
}

// unlistedMaps explains a list with no map in a project that has some.
func (m *Model) unlistedMaps() []string {
	var maps []string
	for node := range index.NodeID(m.Graph.Files) {
		if m.file(node).IsLevel() && m.byNode[node] != nil {
			return nil
		} else if m.file(node).IsLevel() && !isRedirector(m.file(node)) {
			maps = append(maps, m.name(node))
		}
	}
	if len(maps) == 0 {
		return nil
	}
	const most = 5
	names := strings.Join(maps[:min(len(maps), most)], ", ")
	if len(maps) > most {
		names += ", ..."
	}
	return []string{
		fmt.Sprintf("The project has %s (%s), and none lies where the Asset Manager scans for maps, which is /Game/Maps unless DefaultGame.ini says otherwise.", plaintext.Count(len(maps), "map"), names),
		"Run `git nuif assets chunks 0` for what is cooked, or `git nuif assets size MAP` for one map.",
	}
}

func containsFold(list []string, text string) bool {
	return slices.ContainsFunc(list, func(s string) bool { return strings.EqualFold(s, text) })
}

// A BundleRow is one package of a bundle.
type BundleRow struct {
	Bundle  string `json:"bundle"`
	Package string `json:"package"`
	Bytes   int64  `json:"bytes"`
	// Via is the package that brings it in, when the bundle does not name it.
	Via    string `json:"via,omitempty"`
	Status string `json:"status,omitempty"`
}

// Cells makes it a table.Row.
func (r BundleRow) Cells() []table.Cell {
	return []table.Cell{
		table.Text("bundle", r.Bundle), table.Text("package", r.Package), table.Bytes("bytes", r.Bytes),
		table.Text("via", r.Via), table.Text("status", r.Status),
	}
}

// Show reports a primary asset and its bundles. With recursive, a bundle also has what its packages
// load, and the bundle of the same name of each primary asset among them.
func (m *Model) Show(s Subject, recursive bool) (*Report[BundleRow], error) {
	if s.Primary == nil {
		return nil, diag.New(CodeUnknownAsset, "%s is not a primary asset", m.Name(s)).WithRemedy("see `git nuif assets refs` and `git nuif assets why`")
	}
	var rows []BundleRow
	for _, b := range s.Primary.Bundles {
		start := len(rows)
		seen := map[string]bool{}
		add := func(name, via string) {
			if key := strings.ToLower(name); !seen[key] {
				seen[key], rows = true, append(rows, BundleRow{b.Name, name, m.size(name), via, m.status(name)})
			}
		}
		for _, name := range b.Packages {
			add(name, "")
		}
		for i := start; recursive && i < len(rows); i++ {
			for _, name := range m.bringsIn(m.find(rows[i].Package), b.Name) {
				add(name, rows[i].Package)
			}
		}
	}
	report := NewReport(m, rows, plaintext.Count(len(s.Primary.Bundles), "bundle")+".")
	report.Asset = new(m.assetRow(s.Primary))
	return report, nil
}

// bringsIn names what loading a package loads next, with one bundle asked for.
func (m *Model) bringsIn(node index.NodeID, bundle string) (names []string) {
	if node == noNode {
		return nil
	}
	for _, e := range m.Graph.References(node) {
		if e.Kind&hardLoad != 0 && m.mounts(m.name(e.Node)) {
			names = append(names, m.name(e.Node))
		}
	}
	if p := m.byNode[node]; p != nil {
		for _, b := range p.Bundles {
			if strings.EqualFold(b.Name, bundle) {
				names = append(names, b.Packages...)
			}
		}
	}
	return names
}
