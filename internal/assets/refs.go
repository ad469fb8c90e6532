package assets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// RefsQuery chooses references. With neither direction it chooses both, and with no kinds all.
type RefsQuery struct {
	Uses, UsedBy bool
	Kinds        index.Kind
	Recursive    bool
}

// A RefRow is the far end of a reference.
type RefRow struct {
	Direction string `json:"direction"`
	Kind      string `json:"kind"`
	Package   string `json:"package"`
	// Via is the near end, when that is not the package asked about.
	Via    string `json:"via,omitempty"`
	Status string `json:"status,omitempty"`
}

// Cells makes it a table.Row.
func (r RefRow) Cells() []table.Cell {
	return []table.Cell{
		table.Text("direction", r.Direction), table.Text("kind", r.Kind), table.Text("package", r.Package),
		table.Text("via", r.Via), table.Text("status", r.Status),
	}
}

// Refs reports what a package refers to, and what refers to it.
func (m *Model) Refs(s Subject, q RefsQuery) *Report[RefRow] {
	var rows []RefRow
	var summary []string
	list := func(direction string, edges func(index.NodeID) []index.Edge) {
		found := m.follow(s.Node, q, direction, edges)
		rows, summary = append(rows, found...), append(summary, fmt.Sprintf("%s %s %s.", m.Name(s), strings.Replace(direction, "used", "is used", 1), plaintext.Count(len(found), "package")))
	}
	if q.Uses || !q.UsedBy {
		list("uses", m.references)
	}
	if q.UsedBy || !q.Uses {
		list("used by", m.referrers)
	}
	if m.isFile(s.Node) && m.file(s.Node).State != index.Known {
		summary = append(summary, "What it uses is not known: "+m.status(m.name(s.Node))+".")
	}
	return NewReport(m, rows, summary...)
}

func (m *Model) references(node index.NodeID) []index.Edge {
	edges := slices.Clone(m.Graph.References(node))
	for i, e := range edges {
		if now := m.target(e); now != noNode {
			edges[i].Node = now
		}
	}
	return edges
}

// referrers includes those that still use a name which is redirected to the package.
func (m *Model) referrers(node index.NodeID) []index.Edge {
	edges := slices.Clone(m.Graph.Referrers(node))
	for old, now := range m.renamed {
		if now == node {
			edges = append(edges, m.Graph.Referrers(old)...)
		}
	}
	return edges
}

func (m *Model) follow(start index.NodeID, q RefsQuery, direction string, edges func(index.NodeID) []index.Edge) []RefRow {
	if start == noNode {
		return nil
	}
	var rows []RefRow
	seen := map[index.NodeID]bool{start: true}
	for queue := []index.NodeID{start}; len(queue) > 0; queue = queue[1:] {
		next := edges(queue[0])
		slices.SortFunc(next, func(a, b index.Edge) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(m.name(a.Node), m.name(b.Node)))
		})
		for _, e := range next {
			if seen[e.Node] || e.Kind&cmp.Or(q.Kinds, index.Any) == 0 {
				continue
			}
			seen[e.Node] = true
			row := RefRow{Direction: direction, Kind: e.Kind.String(), Package: m.name(e.Node), Status: m.status(m.name(e.Node))}
			if queue[0] != start {
				row.Via = m.name(queue[0])
			}
			if rows = append(rows, row); q.Recursive {
				queue = append(queue, e.Node)
			}
		}
	}
	return rows
}
