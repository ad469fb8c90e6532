package assets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// A GrowthRow is how the inclusive size of one row of Size changed.
type GrowthRow struct {
	Name   string `json:"name"`
	Before int64  `json:"beforeBytes"`
	After  int64  `json:"afterBytes"`
	Change int64  `json:"changeBytes"`
}

// Cells makes it a table.Row.
func (r GrowthRow) Cells() []table.Cell {
	return []table.Cell{table.Text("name", r.Name), table.Bytes("before", r.Before), table.Bytes("after", r.After), table.Change("change", r.Change)}
}

// Growth reports what changed in size since an earlier model of the project, which is nil if there was no project.
func (m *Model) Growth(before *Model, q SizeQuery) (*Report[GrowthRow], error) {
	// A name must mean something in one of the two.
	if _, err := m.groups(q); err != nil {
		if before == nil {
			return nil, err
		}
		if _, errBefore := before.groups(q); errBefore != nil {
			return nil, err
		}
	}
	q.lenient = true
	rows, err := m.growth(before, q)
	if err != nil {
		return nil, err
	}
	chunks, err := m.growth(before, SizeQuery{By: ByChunk})
	if err != nil {
		return nil, err
	}
	var summary []string
	if !slices.ContainsFunc(chunks, func(r GrowthRow) bool { return r.Name == chunkName(0) }) {
		summary = append(summary, "The first download (chunk 0) keeps its size.")
	}
	for _, r := range chunks {
		where := strings.Replace(r.Name, chunkName(0), "the first download (chunk 0)", 1)
		if r.Change > 0 {
			summary = append(summary, fmt.Sprintf("This adds %s to %s.", plaintext.Size(r.Change), where))
		} else {
			summary = append(summary, fmt.Sprintf("This takes %s from %s.", plaintext.Size(-r.Change), where))
		}
	}
	blind := func(m *Model) bool {
		return m != nil && (len(m.unexamined) > 0 || slices.ContainsFunc(m.cook().reached, m.isUnknown))
	}
	if blind(m) || blind(before) {
		summary = append(summary, "These figures are uncertain: some packages could not be read, so their rules and references are left out.")
	}
	if before != nil && len(before.gaps) > 0 && !slices.Equal(before.gaps, m.gaps) {
		summary = append(summary, fmt.Sprintf("These figures are uncertain: %s could not be read in %s.", strings.Join(before.gaps, " and "), before.Revision()))
	}
	report := NewReport(m, rows, summary...)
	if before != nil {
		report.Revision = before.Revision() + ".." + m.Revision()
		for _, note := range before.Notes {
			if note.Files != nil {
				note.Message = "in " + before.Revision() + ", " + note.Message
				report.Notes = append(report.Notes, note)
			}
		}
	}
	return report, nil
}

func (m *Model) growth(before *Model, q SizeQuery) ([]GrowthRow, error) {
	now, err := m.inclusiveSizes(q)
	if err != nil {
		return nil, err
	}
	then := map[string]int64{}
	if before != nil {
		if then, err = before.inclusiveSizes(q); err != nil {
			return nil, err
		}
	}
	for name := range then {
		now[name] += 0
	}
	var rows []GrowthRow
	for name, size := range now {
		if size != then[name] {
			rows = append(rows, GrowthRow{name, then[name], size, size - then[name]})
		}
	}
	slices.SortFunc(rows, func(a, b GrowthRow) int { return cmp.Or(cmp.Compare(b.Change, a.Change), cmp.Compare(a.Name, b.Name)) })
	return rows, nil
}

func (m *Model) inclusiveSizes(q SizeQuery) (map[string]int64, error) {
	groups, err := m.groups(q)
	sizes, w := make(map[string]int64, len(groups)), m.newWalk()
	for _, g := range groups {
		sizes[g.name] = m.bytes(g.reach(w, q.Hard))
	}
	return sizes, err
}
