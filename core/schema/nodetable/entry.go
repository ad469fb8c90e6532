// Package nodetable says how each class of graph node is titled, drawn and written
// as code. To teach git-nuif a class, add one [Entry]. A class that has none gets a
// title from its name, a plain frame, and a call with its pins as arguments.
package nodetable

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Entry is about the nodes that meet all of its conditions. The first such entry wins.
type Entry struct {
	// Class holds patterns for the node's class, parted by spaces. A pattern may have one *.
	Class string
	// Function holds patterns for the engine's function that the node calls.
	Function string
	// Macro holds the names of the engine's macros.
	Macro string
	// Has is a field that the node must have.
	Has core.Name
	// Impure asks for a node with an execution pin.
	Impure bool

	Title Template
	// Former is the title of release 0.1.0, where that was another. Paths still take it.
	Former Template

	Shape Shape
	// Tone names the colour of the node's header. With none, it follows from the pins.
	Tone string
	// Caption is drawn in place of the title, and Subtitle below it.
	Caption, Subtitle Template

	Form Form
	Code Template
	// Not is the Code of a node that has only its Else wired.
	Not Template
	// Name is what code calls the node's result.
	Name Template
	// Result is written for a statement's result, in place of a name.
	Result Template
	// Body, Else and Next name execution outputs: the one whose statements stand inside
	// the node's, the one for the other case, and the one that goes on after it. With no
	// Body, Next is "then". Any other output gets a block under its name.
	Body, Else, Next string
	// Rank is how tightly an operator binds.
	Rank Rank
	// Named writes each input with its name, and AllPins also where it has its default.
	Named, AllPins bool
	// DevelopmentOnly says that the node is so unless someone changes it.
	DevelopmentOnly bool
	// Told lists the fields that say no more than Code does.
	// Code shows every other field that someone can edit.
	Told string

	// Uses are the members, classes and rows that the node uses.
	Uses []Use
}

// Shape is the outline of a node.
type Shape uint8

// The shapes.
const (
	// Framed has a coloured header above its pins.
	Framed Shape = iota
	// Compact has no header, and may have its Caption in the middle.
	Compact
	// Knot only passes a wire on. Code leaves it out.
	Knot
	CommentBox
	// Transition is the arrow between two states.
	Transition
)

// Form is what a node is in code.
type Form uint8

// The forms.
const (
	// Plain is a statement or, with no execution pin, an expression.
	Plain Form = iota
	// Start is where execution starts. Its outputs are parameters.
	Start
	// Sink is a statement even with no execution pin, such as a material's output.
	Sink
	// Assignments is a statement for each wired input.
	Assignments
	// Light is an expression so short that it is written again at each use, such as a variable.
	Light
	// Members is Light, and each of its outputs is a member of its Code.
	Members
	// Declared is an expression that gets a name even when it is used once.
	Declared
	// Operator has its Code between its inputs, and Prefix before its one input.
	Operator
	Prefix
	// Choice takes exactly one of Body and Else, and Switch one of its outputs.
	Choice
	Switch
	// Sequence takes each of its outputs in turn.
	Sequence
	// Loop repeats its Body until its second execution input breaks it.
	Loop
)

// Rank is how tightly an operator binds, from the loosest.
type Rank uint8

// The ranks.
const (
	Or Rank = iota + 1
	And
	Not
	Comparison
	Sum
	Product
	Atom
)

// Use is one thing that a node uses.
type Use struct {
	// How is a word such as call, read or override.
	How string
	// Name is the thing's internal name.
	Name Template
	// Owner is the path of the reference to the class or the table that has the thing, if any.
	// Where that is null, the thing is the Blueprint's own or an inherited one.
	Owner string
}

var candidates sync.Map // of a class's name to the entries whose Class matches it

// For returns the entry of a node.
func For(node typed.Node) *Entry {
	class := node.Class()
	found, known := candidates.Load(class)
	if !known {
		var entries []*Entry
		for _, table := range [...][]Entry{functions, macros, blueprintNodes, animationNodes, behaviourNodes, expressions, otherNodes} {
			for i := range table {
				if table[i].Class == "" || matches(table[i].Class, string(class)) {
					entries = append(entries, &table[i])
				}
			}
		}
		found, _ = candidates.LoadOrStore(class, entries)
	}
	function, macro := EngineFunction(node), ""
	if graph := node.Macro(); strings.HasPrefix(string(graph.Package()), "/Engine/") {
		macro = strings.ReplaceAll(graph.Name.String(), " ", "")
	}
	entries, _ := found.([]*Entry)
	for _, e := range entries {
		if (e.Function == "" || matches(e.Function, function)) && (e.Macro == "" || matches(e.Macro, macro)) && (e.Has == "" || node.Fields.Get(e.Has) != nil) &&
			(!e.Impure || slices.ContainsFunc(node.Pins(), typed.Pin.IsExec)) {
			return e
		}
	}
	return &otherNodes[len(otherNodes)-1]
}

// Tells reports whether the field at a dotted path is in one of the entry's templates or in its Told.
func (e *Entry) Tells(template Template, path string) bool {
	if template != "" {
		for _, part := range template.Choices()[0] {
			if slices.ContainsFunc(part.Sources, func(s Source) bool { return s.Sigil == 0 && s.Path == path }) {
				return true
			}
		}
	}
	return matches(e.Told, path)
}

// EngineFunction returns the name of the function that a node calls, if C++ declares it in
// the engine's main module, and otherwise "".
func EngineFunction(node typed.Node) string {
	if function := node.Function(); typed.Of(node.Doc, function.Class()).Package() == typed.EngineModule {
		return function.Name()
	}
	return ""
}

func matches(patterns, name string) bool {
	for patterns != "" && name != "" {
		var pattern string
		pattern, patterns, _ = strings.Cut(patterns, " ")
		start, end, open := strings.Cut(pattern, "*")
		if pattern == name || open && len(name) >= len(start)+len(end) && strings.HasPrefix(name, start) && strings.HasSuffix(name, end) {
			return true
		}
	}
	return false
}
