package nodetable

import (
	"strings"
	"sync"
)

// Template is text with holes in braces, as in "Cast To {TargetType}". A hole lists
// sources, parted by |, and the first that gives something fills it:
//
//	Field.Member     what [typed.Object.Lookup] finds
//	Field:filter     the same, changed by a filter of package title, such as words
//	'text            that text
//	$Kind            the node's class in words, less its family's prefix
//
// Code also has these:
//
//	<Pin             the expression at an input; < alone is the first one
//	>Pin=name        a new name for an output
//	$Target          the object that the node acts on and a dot, unless that is self
//	$Args            the inputs and the fields that the rest leaves out
//	$Items           the inputs, all of them and unnamed
//	$Pairs           the same, as keys and values
//	$Params          the outputs, with their types
//	$Returns         what the graph returns, with the types
//	$As              " as " and the name of the result, if anything uses that
//	$Title           the node's title as one word
//
// A title may be several templates parted by " || ". The first with no empty hole counts, or else the last.
type Template string

// Part is some text and then a hole, which may have no sources.
type Part struct {
	Text    string
	Sources []Source
}

// Source is one way to fill a hole.
type Source struct {
	// Sigil is one of <, >, ' and $, or 0 for a field.
	Sigil byte
	// Path is what follows the sigil, and Filter what follows the : or the =.
	Path, Filter string
}

var parsed sync.Map // of a Template to its choices

// Choices returns the parts of each of the template's alternatives.
func (t Template) Choices() [][]Part {
	if known, found := parsed.Load(t); found {
		choices, _ := known.([][]Part)
		return choices
	}
	var choices [][]Part
	for rest := range strings.SplitSeq(string(t), " || ") {
		var parts []Part
		for rest != "" {
			var part Part
			var hole string
			part.Text, rest, _ = strings.Cut(rest, "{")
			if hole, rest, _ = strings.Cut(rest, "}"); hole != "" {
				for source := range strings.SplitSeq(hole, "|") {
					part.Sources = append(part.Sources, parseSource(source))
				}
			}
			parts = append(parts, part)
		}
		choices = append(choices, parts)
	}
	parsed.Store(t, choices)
	return choices
}

func parseSource(text string) (s Source) {
	switch {
	case text[0] == '\'':
		return Source{Sigil: '\'', Path: text[1:]}
	case strings.HasPrefix(text, "$Self") || strings.HasPrefix(text, "$Outer") || strings.HasPrefix(text, "$Class"):
	case strings.IndexByte("<>$", text[0]) >= 0:
		s.Sigil, text = text[0], text[1:]
	}
	s.Path, s.Filter, _ = strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	return s
}
