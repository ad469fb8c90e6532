package assets

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// A ChunkRow is one chunk of a build.
type ChunkRow struct {
	Chunk    int   `json:"chunk"`
	Packages int   `json:"packages"`
	Bytes    int64 `json:"bytes"`
	// Shared is how many of the bytes are in another chunk too.
	Shared int64 `json:"sharedBytes"`
	// Assets are those whose rules name the chunk.
	Assets []string `json:"assets"`
}

// Cells makes it a table.Row.
func (r ChunkRow) Cells() []table.Cell {
	const most = 3
	assets := strings.Join(r.Assets[:min(len(r.Assets), most)], " ")
	if len(r.Assets) > most {
		assets += fmt.Sprintf(" and %d more", len(r.Assets)-most)
	}
	return []table.Cell{
		table.Int("chunk", r.Chunk), table.Int("packages", r.Packages), table.Bytes("bytes", r.Bytes),
		table.Bytes("shared", r.Shared), table.Text("ruled_by", assets),
	}
}

// Chunks reports each chunk that has a package or a rule.
func (m *Model) Chunks() *Report[ChunkRow] {
	contents, rulers := m.chunkContents(), map[int][]string{}
	for _, p := range m.Primaries {
		if chunk := p.Rules.Chunk; chunk >= 0 {
			rulers[chunk] = append(rulers[chunk], p.ID.String())
		}
	}
	var rows []ChunkRow
	chunks := slices.AppendSeq(slices.Collect(maps.Keys(contents)), maps.Keys(rulers))
	slices.Sort(chunks)
	for _, chunk := range slices.Compact(chunks) {
		row := ChunkRow{chunk, len(contents[chunk]), m.bytes(contents[chunk]), 0, append([]string{}, rulers[chunk]...)}
		for _, node := range contents[chunk] {
			if len(m.cookedChunks(node)) > 1 {
				row.Shared += m.file(node).Size
			}
		}
		rows = append(rows, row)
	}
	return NewReport(m, rows, m.cookSummary()...)
}

func (m *Model) cookSummary() []string {
	cooked := m.cook().reached
	summary := []string{fmt.Sprintf("Cooked: %d of %s, %s.", len(cooked), plaintext.Count(m.Graph.Files, "package"), plaintext.Size(m.bytes(cooked)))}
	if n := len(cooked) - len(m.cook().sure.reached); n > 0 {
		summary = append(summary, fmt.Sprintf("Only paths in C++ lead to %d of them, which a cook may miss.", n))
	}
	if !m.settings.generatesChunks && slices.ContainsFunc(m.Primaries, func(p *Primary) bool { return p.Rules.Chunk > 0 }) {
		summary = append(summary, "bGenerateChunks is off, so a build has chunks only if its command line asks for them.")
	}
	return summary
}

// A MemberRow is one package of a chunk.
type MemberRow struct {
	Chunk   int    `json:"chunk"`
	Package string `json:"package"`
	Bytes   int64  `json:"bytes"`
	// Rule is empty for a package that is in chunk 0 for want of one.
	Rule string `json:"rule,omitempty"`
}

// Cells makes it a table.Row.
func (r MemberRow) Cells() []table.Cell {
	return []table.Cell{table.Int("chunk", r.Chunk), table.Text("package", r.Package), table.Bytes("bytes", r.Bytes), table.Text("rule", r.Rule)}
}

// Members reports the packages of some chunks, each with the rule that puts it there.
func (m *Model) Members(chunks []int) *Report[MemberRow] {
	contents := m.chunkContents()
	var rows []MemberRow
	var summary []string
	for _, chunk := range chunks {
		for _, node := range contents[chunk] {
			row := MemberRow{Chunk: chunk, Package: m.name(node), Bytes: m.file(node).Size}
			for _, p := range m.management().decide(node).chunk {
				if p.Rules.Chunk == chunk {
					row.Rule = ruleOf(p).String()
				}
			}
			rows = append(rows, row)
		}
		summary = append(summary, fmt.Sprintf("Chunk %d has %s, %s.", chunk, plaintext.Count(len(contents[chunk]), "package"), plaintext.Size(m.bytes(contents[chunk]))))
	}
	return NewReport(m, rows, summary...)
}
