package title

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// commentLength is how much of a comment's text serves as its title.
const commentLength = 40

func (t *Titles) node(ref core.Ref) string {
	return t.Expand(ref, cmp.Or(nodetable.For(t.view(ref).Node()).Title, nodetable.DefaultTitle))
}

// Former returns the title that release 0.1.0 gave an object. Paths still take it.
func (t *Titles) Former(ref core.Ref) string {
	if kind := t.Kind(ref); kind == KindNode || kind == KindExpression {
		if former := nodetable.For(t.view(ref).Node()).Former; former != "" {
			return t.Expand(ref, former)
		}
	}
	return t.Object(ref)
}

// Expand fills the holes of a template from a node.
func (t *Titles) Expand(node core.Ref, template nodetable.Template) (text string) {
	for _, parts := range template.Choices() {
		whole := true
		text = ""
		for _, part := range parts {
			filling := t.Fill(node, part.Sources...)
			text, whole = text+part.Text+filling, whole && (filling != "" || part.Sources == nil)
		}
		if whole {
			break
		}
	}
	return strings.TrimSpace(text)
}

// Fill returns what the first of a hole's sources gives that gives anything. A filter
// applies also to the sources before it.
func (t *Titles) Fill(ref core.Ref, sources ...nodetable.Source) string {
	node := t.view(ref).Node()
	for i, source := range sources {
		var v core.Value
		switch source.Sigil {
		case '\'':
			return source.Path
		case '$':
			return Words(nodetable.Kind(string(node.Class())))
		case '<':
			v = node.Input(source.Path).DefaultObject()
		default:
			v = node.Lookup(source.Path)
		}
		if typed.IsBlank(v) {
			continue
		}
		for _, later := range sources[i:] {
			source.Filter = cmp.Or(source.Filter, later.Filter)
		}
		if text := t.filter(node, v, source.Filter); text != "" {
			return text
		}
	}
	return ""
}

func (t *Titles) filter(node typed.Node, v core.Value, filter string) string {
	switch filter {
	case "transition":
		return t.transition(node)
	case "mask":
		return node.Mask()
	case "constants":
		var typedIn []string
		for _, f := range node.Constants() {
			typedIn = append(typedIn, f.Name.String()+" = "+t.Value(f.Value))
		}
		return strings.Join(typedIn, ", ")
	case "colour":
		if c := node.Swatch(); c != nil {
			return fmt.Sprintf("%.3g, %.3g, %.3g", c.Float("R"), c.Float("G"), c.Float("B"))
		}
		return ""
	}
	text := t.plain(v)
	switch filter {
	case "words":
		return Words(text)
	case "line":
		return firstLine(text)
	case "short":
		return nodetable.Kind(text)
	case "kind":
		return Words(nodetable.Kind(text))
	case "event":
		return nodetable.EventName(text)
	case "eventWords":
		return Words(nodetable.EventName(text))
	case "function", "formerFunction", "callee":
		return function(node, text, filter)
	case "method":
		return text[strings.IndexByte(text, '_')+1:]
	case "conversion":
		return cmp.Or(strings.ReplaceAll(nodetable.FunctionTitle(text), " ", ""), text[max(strings.Index(text, "To"), 0):])
	}
	return text
}

// function returns a function's title, its former title, or its name in code.
func function(node typed.Node, name, filter string) string {
	shown := ""
	// An inherited function names no class, so only its prefix shows that C++ declares it.
	if filter != "formerFunction" && (typed.IsScript(typed.Of(node.Doc, node.Function().Class()).Package()) || strings.HasPrefix(name, "K2_")) {
		shown = nodetable.FunctionTitle(name)
	}
	if filter == "callee" {
		return cmp.Or(Squeeze(shown), strings.TrimPrefix(name, "K2_"))
	}
	return cmp.Or(shown, Words(cmp.Or(nodetable.OperatorTitle(name), name)))
}

// plain returns a value with no quotes, and an object by its title.
func (t *Titles) plain(v core.Value) string {
	switch v := v.(type) {
	case core.Ref:
		return t.named(v)
	case core.Name:
		return v.String()
	case core.String:
		return string(v)
	case core.Text:
		return v.Source()
	case core.SoftPath:
		return v.Asset.String()
	case *core.List:
		steps := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			steps[i] = t.plain(item)
		}
		return strings.Join(steps, ".")
	}
	return t.Value(v)
}

// transition returns "Idle to Walk", or "" when the states are not known.
func (t *Titles) transition(node typed.Node) string {
	var states []string
	for _, pin := range node.Pins() {
		if links := pin.Links(); len(links) > 0 {
			states = append(states, t.Object(links[0].Node))
		}
	}
	if len(states) != 2 {
		return ""
	}
	return states[0] + " to " + states[1]
}

// named returns the title of an object, a class's without its "_C", or "" for None.
func (t *Titles) named(ref core.Ref) string {
	if ref == core.None {
		return ""
	}
	return strings.TrimSuffix(t.Object(ref), "_C")
}

func firstLine(text string) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(text); len(runes) > commentLength {
		return string(runes[:commentLength]) + "…"
	}
	return strings.TrimSpace(text)
}
