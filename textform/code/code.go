// Package code writes graphs as code that a person can read: Blueprints, materials,
// behaviour trees and state machines.
//
//	event AnyDamage(Damage: float):
//	  if not IsDodging:
//	    Health = Clamp(Health - Damage, 0.0, MaxHealth)
//
// The code is for reading only: nothing parses it. It does not depend on where nodes
// stand. How each class of node is written is in package nodetable.
package code

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// Line is one statement, or the head of a block.
type Line struct {
	Depth int
	// Nodes are the nodes that the line tells of.
	Nodes []core.Ref
	// Unreachable marks a line that nothing leads to, and Comment one that is only a comment.
	Unreachable, Comment bool
	// Step is a behaviour node's place in the order of execution, from 1, and otherwise 0.
	// It is no part of the text, since one new node would change it for all that follow.
	Step int
	// text has the marks of layout.go in it.
	text string
}

// Writer writes the graphs of one Document. It is for one goroutine.
type Writer struct {
	doc    *core.Document
	titles *title.Titles
	schema *schema.Schema
	// home leads from each object that code tells of to the graph whose code that is.
	home map[core.Ref]core.Ref
	// writing holds the graphs that are being written, one inside the other.
	writing []core.Ref
}

// New returns a Writer. s may be nil for the built-in schema.
func New(doc *core.Document, titles *title.Titles, s *schema.Schema) *Writer {
	w := &Writer{doc: doc, titles: titles, schema: s, home: map[core.Ref]core.Ref{}}
	graphs := slices.DeleteFunc(typed.Graphs(doc), func(g typed.Graph) bool {
		return g.Kind() == typed.ProceduralGraph || g.Kind() == typed.BlueprintGraph && g.IsForeign()
	})
	// State machines go first, since the graphs of their states stand inside their code.
	for _, machines := range [...]bool{true, false} {
		for _, g := range graphs {
			if (g.Kind() == typed.StateGraph) == machines {
				w.adopt(g, g.Ref)
			}
		}
	}
	return w
}

func (w *Writer) adopt(g typed.Graph, home core.Ref) {
	if !g.IsExport() || w.home[g.Ref] != core.None {
		return
	}
	w.home[g.Ref] = home
	for _, node := range g.Nodes() {
		if node.Ref == g.Ref {
			continue
		}
		w.home[node.Ref] = home
		for _, part := range node.Parts() {
			w.home[part] = home
		}
		for _, child := range w.doc.Children(node.Ref) {
			if typed.Of(w.doc, child).IsPin() || slices.ContainsFunc(node.Fields.Fields(), func(f core.Field) bool {
				return nodetable.IsSettings(f.Name) && f.Value == core.Value(child)
			}) {
				w.home[child] = home
			}
		}
		if g.Kind() == typed.StateGraph && node.Inner().Kind() != typed.StateGraph {
			w.adopt(node.Inner(), home)
		}
	}
}

// With returns a Writer of the same Document for another goroutine, which has its own titles.
func (w *Writer) With(titles *title.Titles) *Writer {
	return &Writer{doc: w.doc, titles: titles, schema: w.schema, home: w.home}
}

// Home returns the graph whose code tells of an object, or None. A graph that has
// code of its own is its own home.
func (w *Writer) Home(ref core.Ref) core.Ref { return w.home[ref] }

// Title returns a graph's title, after those of the graphs that it opens from.
func (w *Writer) Title(graph core.Ref) string {
	var path []string
	for _, outer := range w.doc.Lineage(graph) {
		if outer == graph || typed.Of(w.doc, outer).IsGraph() {
			path = append(path, w.titles.Object(outer))
		}
	}
	return strings.Join(path, "/")
}

// Graph returns a graph's code.
func (w *Writer) Graph(ref core.Ref) []Line {
	var lines []Line
	flatten(&lines, w.statements(typed.Of(w.doc, ref).Graph()), 0, false)
	return lines
}

func (w *Writer) statements(view typed.Graph) []*statement {
	if slices.Contains(w.writing, view.Ref) || view.Kind() == "" {
		return nil
	}
	w.writing = append(w.writing, view.Ref)
	defer func() { w.writing = w.writing[:len(w.writing)-1] }()
	g := w.read(view)
	g.writeCommentBoxes()
	switch view.Kind() {
	case typed.StateGraph:
		g.writeStates()
	case typed.BehaviourGraph:
		g.writeTree()
	default:
		g.writeFlow(view.IsCalledByNode())
	}
	return g.out
}

// statement is a line with those inside it.
type statement struct {
	Line
	body []*statement
	// arm ends the line with "pass" if it has no body.
	arm bool
	// mark is the node whose label, if it comes to have one, goes before the line.
	mark *node
	// chain says that the line starts with "if", or with "else".
	chain uint8
}

const (
	startsIf = iota + 1
	startsElse
)

func flatten(lines *[]Line, statements []*statement, depth int, unreachable bool) {
	for _, s := range statements {
		line := s.Line
		line.Depth, line.Unreachable = depth, unreachable || s.Unreachable
		if s.mark != nil && s.mark.label != "" {
			*lines = append(*lines, Line{Depth: depth, Unreachable: line.Unreachable, text: "label " + s.mark.label})
		}
		switch {
		case len(s.body) > 0:
			line.text += ":"
		case s.arm:
			line.text += ": pass"
		}
		*lines = append(*lines, line)
		flatten(lines, s.body, depth+1, line.Unreachable)
	}
}
