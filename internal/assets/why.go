package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// A StepRow is one link of a chain that ends at the package asked about.
type StepRow struct {
	// Outcome names the chain: "cooked", "not cooked", or "chunk" and a number.
	Outcome string `json:"outcome"`
	Step    int    `json:"step"`
	Package string `json:"package"`
	// Because is the cause for a first step, and how the step before leads here for the others.
	Because string `json:"because"`
}

// Cells makes it a table.Row.
func (r StepRow) Cells() []table.Cell {
	return []table.Cell{table.Text("outcome", r.Outcome), table.Int("step", r.Step), table.Text("package", r.Package), table.Text("because", r.Because)}
}

// AnyChunk asks Why about the build and all of its chunks.
const AnyChunk = -1

// Why reports the shortest chain that pulls a package into the game, and the one that puts it in each chunk.
func (m *Model) Why(s Subject, chunk int) (*Report[StepRow], error) {
	if err := m.NeedFile(s); err != nil {
		return nil, err
	}
	if s.Node == noNode {
		return nil, diag.New(CodeUnknownAsset, "%s has no package of its own", m.Name(s)).WithRemedy("ask about a package of its bundles")
	}
	var rows []StepRow
	var summary []string
	say := func(format string, args ...any) {
		summary = append(summary, m.name(s.Node)+" "+fmt.Sprintf(format, args...))
	}
	c := m.cook()
	barrier, barred := c.barred[s.Node]
	switch {
	case c.sure.has(s.Node):
		rows = m.cookChain(c.sure, s.Node)
		say("is cooked.")
	case c.has(s.Node):
		rows = m.cookChain(c.walk, s.Node)
		say("may be cooked: only a path in C++ leads to it, and the cooker finds it only if that code loads it at start-up.")
	case barred:
		if rows = m.ruleChain("not cooked", s.Node, barrier.by, func(v *voters) []*Primary { return v.cook }); rows == nil {
			rows = []StepRow{{"not cooked", 1, m.name(s.Node), barrier.String()}}
		}
		say("is kept out of the build by %s.", barrier)
	default:
		say("is not cooked: no setting or rule asks for it, and nothing cooked refers to it in the game.")
		if slices.ContainsFunc(c.reached, m.isUnknown) {
			say("may still be needed by a cooked package that could not be read.")
		}
		if len(m.gaps) > 0 {
			say("may still be needed through %s, which could not be read.", strings.Join(m.gaps, " or "))
		}
	}
	if chunk != AnyChunk {
		rows = nil
	}
	decided := m.management().decide(s.Node)
	goes := "would go"
	if c.has(s.Node) {
		goes = "goes"
	}
	for _, ruler := range decided.chunk {
		if chunk == AnyChunk || chunk == ruler.Rules.Chunk {
			outcome := fmt.Sprint("chunk ", ruler.Rules.Chunk)
			rows = append(rows, m.ruleChain(outcome, s.Node, ruler, func(v *voters) []*Primary { return v.chunk })...)
			say("%s to %s by %s.", goes, outcome, ruleOf(ruler))
		}
	}
	if chunk != AnyChunk && !slices.Contains(decided.chunks(), chunk) {
		say("is not in chunk %d: it %s to %v.", chunk, goes, decided.chunks())
	} else if len(decided.chunk) == 0 && c.has(s.Node) {
		say("goes to chunk 0, since no rule gives it another.")
	}
	return NewReport(m, rows, summary...), nil
}

func (m *Model) cookChain(w *walk, end index.NodeID) []StepRow {
	return m.chain("cooked", end, func(node index.NodeID) index.Edge { return w.from[node] }, func(root index.NodeID) string { return m.cook().roots[root].String() })
}

func (m *Model) isUnknown(node index.NodeID) bool { return m.file(node).State != index.Known }

// chain follows from back to a start, and returns the steps in the other direction.
func (m *Model) chain(outcome string, end index.NodeID, from func(index.NodeID) index.Edge, cause func(start index.NodeID) string) []StepRow {
	var rows []StepRow
	for node := end; node != noNode; node = from(node).Node {
		because := from(node).Kind.String() + " reference"
		if from(node).Node == noNode {
			because = cause(node)
		} else if from(node).Kind == index.Owned {
			because = "actor of that level"
		}
		rows = append(rows, StepRow{Outcome: outcome, Package: m.name(node), Because: because})
	}
	slices.Reverse(rows)
	for i := range rows {
		rows[i].Step = i + 1
	}
	return rows
}

// ruleChain shows how the rule of ruler comes to hold for a package.
func (m *Model) ruleChain(outcome string, end index.NodeID, ruler *Primary, field func(*voters) []*Primary) []StepRow {
	g := m.management()
	i := slices.IndexFunc(g.claims[end], func(c claim) bool { return slices.Contains(field(g.voters[c.by]), ruler) })
	if i < 0 {
		return nil
	}
	last := g.claims[end][i]
	from := func(node index.NodeID) index.Edge {
		return g.claims[node][slices.IndexFunc(g.claims[node], func(c claim) bool { return c.pass == last.pass })].from
	}
	return m.chain(outcome, end, from, func(start index.NodeID) string {
		because := ruleOf(ruler).String()
		if last.by != ruler {
			because += ", through " + last.by.ID.String()
		}
		for _, b := range last.by.Bundles {
			if start != last.by.Node && slices.Contains(m.findAll(b.Packages), start) {
				return "bundle " + b.Name + " of " + because
			}
		}
		return because
	})
}
