package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	linediff "github.com/rogpeppe/go-internal/diff"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	graphcode "github.com/git-nuif/git-nuif/textform/code"
)

// AsCode returns a Diff's entries with each graph as hunks of code, in place of its list of
// nodes. A change that the code does not show keeps its entry, so none is hidden.
func AsCode(d *graphdiff.Diff, entries []*Entry) []*Entry {
	if !slices.ContainsFunc(entries, func(e *Entry) bool { return e.Kind == KindGraph }) {
		return entries
	}
	c := coder{Diff: d, old: graphcode.New(d.Old, title.New(d.Old), d.Schema()), now: graphcode.New(d.New, title.New(d.New), d.Schema())}
	var shown []*Entry
	graphs := map[core.Ref]*Entry{}
	for _, e := range entries {
		home := cmp.Or(c.now.Home(e.Object), c.old.Home(e.Object))
		if e.Kind != KindGraph || home == core.None {
			shown = append(shown, e)
			continue
		}
		// The graphs of a state machine's states are part of its code.
		if graphs[home] == nil {
			graphs[home] = &Entry{Kind: KindGraph, Title: cmp.Or(c.now.Title(home), c.old.Title(home)), Object: home}
			shown = append(shown, graphs[home])
		}
		if graph := graphs[home]; e.Object == home {
			graph.Status, graph.Entries = max(graph.Status, e.Status), append(graph.Entries, e.Entries...)
		} else {
			graph.Status, graph.Entries = max(graph.Status, min(e.Status, graphdiff.Changed)), append(graph.Entries, e)
		}
	}
	for _, graph := range graphs {
		c.rewrite(graph)
	}
	return shown
}

type coder struct {
	*graphdiff.Diff
	old, now *graphcode.Writer
	// told are the nodes that a changed line of the current graph tells of.
	told map[core.Ref]bool
	// untold counts, by status, the reroutes that came or went and the nodes that only moved.
	untold [graphdiff.Removed + 1]int
}

func (c coder) rewrite(graph *Entry) {
	c.told = map[core.Ref]bool{}
	hunks := c.hunks(rowsOf(c.old, graph.Object), rowsOf(c.now, graph.Object))
	if graph.Status >= graphdiff.Added && len(hunks) > 0 {
		graph.Entries = hunks
		return
	}
	if len(hunks) == 0 {
		return
	}
	// A behaviour tree's code has every setting, and the rest is how the editor links its instances.
	if rest := c.rest(graph.Entries); typed.Of(c.New, graph.Object).Graph().Kind() == typed.BehaviourGraph {
		graph.Entries = hunks
	} else {
		graph.Entries = slices.Concat(hunks, rest)
	}
	for _, status := range [...]graphdiff.Status{graphdiff.Added, graphdiff.Removed, graphdiff.Moved} {
		noun := "reroute"
		if status == graphdiff.Moved {
			noun = "node"
		}
		if n := c.untold[status]; n > 0 {
			graph.Entries = append(graph.Entries, &Entry{Status: graphdiff.Moved, Kind: KindNote, Title: plaintext.Count(n, noun) + " " + status.String()})
		}
	}
}

// rest returns the entries, less what the hunks say.
func (c *coder) rest(entries []*Entry) (kept []*Entry) {
	for _, e := range entries {
		field, _, _ := strings.Cut(e.Title, "/")
		switch {
		case e.Kind == KindWire || e.Kind == KindPosition:
		case e.Kind.IsFact():
			if !c.told[e.Object] && (!nodetable.IsNoise(core.Name(field)) || typed.RepeatsTitle(core.Name(field))) && !nodetable.IsGraphNoise(core.Name(field)) && e.Status != graphdiff.Moved {
				kept = append(kept, e)
			}
		case e.Kind == KindNode && e.Status == graphdiff.Moved:
			c.untold[e.Status]++
		case e.Kind == KindNode && e.Status >= graphdiff.Added && c.isReroute(e.Object):
			c.untold[e.Status]++
		case e.Status >= graphdiff.Added:
			// A node that the code has no line for yet is one whose twin came or went.
			if e.Kind != KindNode && e.Kind != KindGraph && e.Kind != KindVariable && c.now.Home(e.Object)+c.old.Home(e.Object) == core.None {
				kept = append(kept, e)
			}
		case e.Kind == KindNode && c.told[e.Object]:
		default:
			if inner := c.rest(e.Entries); len(inner) > 0 {
				pruned := *e
				pruned.Entries = inner
				kept = append(kept, &pruned)
			}
		}
	}
	return kept
}

func (c *coder) isReroute(ref core.Ref) bool {
	doc := c.New
	if !doc.Object(ref).Exists() {
		doc = c.Old
	}
	return nodetable.For(typed.Of(doc, ref).Node()).Shape == nodetable.Knot
}

// row is a row of a graph's code.
type row struct {
	text string
	line *graphcode.Line
	// first marks a line's first row, and head is the line that starts its event or function.
	first bool
	head  *graphcode.Line
}

func rowsOf(w *graphcode.Writer, graph core.Ref) (rows []row) {
	lines := w.Graph(graph)
	var head *graphcode.Line
	for i := range lines {
		line, start := &lines[i], len(rows)
		if line.Depth == 0 {
			head = line
		}
		for depth, text := range line.Rows {
			rows = append(rows, row{strings.Repeat("  ", depth) + text, line, len(rows) == start, head})
		}
	}
	return rows
}

// hunks returns the rows that differ, among a few that do not.
func (c *coder) hunks(old, now []row) (entries []*Entry) {
	text := func(rows []row) (b []byte) {
		for _, r := range rows {
			b = append(append(b, r.text...), '\n')
		}
		return b
	}
	var was, is int
	starts := false
	_, unified, _ := strings.Cut(string(linediff.Diff("old", text(old), "new", text(now))), "+++ new\n")
	for line := range strings.Lines(unified) {
		var r row
		status := graphdiff.Unchanged
		switch line[0] {
		case '@':
			var count int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &was, &count, &is)
			was, is, starts = max(was-1, 0), max(is-1, 0), true
			continue
		case '-':
			r, status, was = old[was], graphdiff.Removed, was+1
		case '+':
			r, status, is = now[is], graphdiff.Added, is+1
		default:
			r, was, is = now[is], was+1, is+1
		}
		if starts && (r.line != r.head || !r.first) {
			entries = append(entries, &Entry{Kind: KindCode, Title: "@@ " + plaintext.Clip(r.head.Text(), longLine)})
		} else if starts && len(entries) > 0 {
			entries = append(entries, &Entry{Kind: KindCode, Title: "@@"})
		}
		if starts = false; status != graphdiff.Unchanged {
			for _, node := range r.line.Nodes {
				c.told[node] = true
			}
		}
		if r.line.Step > 0 && r.first {
			r.text += "  # " + strconv.Itoa(r.line.Step-1)
		}
		entries = append(entries, &Entry{Status: status, Kind: KindCode, Title: r.text})
	}
	return entries
}

// Respell changes each title and value in place.
func Respell(entries []*Entry, change func(string) string) {
	for _, e := range entries {
		e.Title, e.Old, e.New = change(e.Title), change(e.Old), change(e.New)
		Respell(e.Entries, change)
	}
}
