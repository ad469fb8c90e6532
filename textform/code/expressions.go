package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

const brokenWire = "<broken wire>"

// appendInput appends the value at an input, in brackets if it binds less tightly than needed.
func (g *graph) appendInput(b []byte, p *pin, need nodetable.Rank) []byte {
	switch {
	case len(p.far) == 1:
		return g.appendOutput(b, p.far[0], need)
	case len(p.far) > 1:
		b = appendSyntax(b, "[")
		for _, source := range p.far {
			b = appendSyntax(g.appendOutput(b, source, 0), ", ")
		}
		return appendSyntax(b, "]")
	case p.broken:
		return append(b, brokenWire...)
	case len(p.parts) > 0:
		b = appendSyntax(b, "(")
		for _, part := range p.parts {
			if !part.isDefault() {
				b = appendSyntax(g.appendInput(append(part.appendLabel(b), '='), part, 0), ", ")
			}
		}
		return appendSyntax(b, ")")
	}
	return g.appendDefault(b, p.Pin)
}

// isDefault reports whether nobody gave an input a value.
func (p *pin) isDefault() bool {
	switch {
	case len(p.far) > 0 || p.broken:
		return false
	case len(p.parts) > 0:
		return !slices.ContainsFunc(p.parts, func(part *pin) bool { return !part.isDefault() })
	}
	return p.IsHidden() || p.HasFirstDefault()
}

func (g *graph) appendDefault(b []byte, p typed.Pin) []byte {
	switch {
	case p.DefaultObject() != core.None:
		return g.appendRef(b, p.DefaultObject())
	case p.DefaultText().Parts != nil && p.DefaultText().Parts.Get("Source") == nil:
		return append(b, g.titles.Value(p.DefaultText())...)
	case p.Type().Container() == typed.Single && p.Type().IsTextual():
		return appendQuoted(b, p.Default()+p.DefaultText().Source())
	}
	return appendBare(b, g.titles.PinValue(p))
}

// appendRef appends an object by its short name. [Writer.Packages] tells where it is.
func (w *Writer) appendRef(b []byte, ref core.Ref) []byte {
	return appendWord(b, w.titles.Fill(ref, self))
}

// appendOutput appends what an output gives.
func (g *graph) appendOutput(b []byte, p *pin, need nodetable.Rank) []byte {
	n := p.node
	switch alias, aliased := p.loopName(); {
	case p.parent != nil:
		return p.appendLabel(append(g.appendOutput(b, p.parent, nodetable.Atom), '.'))
	case n.starts() && p.IsEventHandle():
		return g.appendScope(b, n)
	case n.starts():
		return p.appendLabel(g.qualify(b, n))
	case aliased:
		return append(g.qualify(b, n), g.aliasOf(p, alias)...)
	case n.busy && (n.pure() && !n.isNamed() || n.entry.Result != ""):
		return append(b, "<cycle>"...)
	case n.entry.Result != "":
		n.busy = true
		b = g.newCall(n).appendTemplate(b, n.entry.Result)
		n.busy = false
	case !n.pure():
		b = append(g.qualify(b, n), g.nameOf(n)...)
	case n.isNamed():
		b = append(b, g.let(n)...)
	case n.rank() < need || n.rank() < nodetable.Atom && p.isMember():
		b = append(g.appendNode(append(b, '('), n), ')')
	default:
		b = g.appendNode(b, n)
	}
	if p.isMember() {
		b = p.appendLabel(append(b, '.'))
	}
	return b
}

func (n *node) rank() nodetable.Rank { return cmp.Or(n.entry.Rank, nodetable.Atom) }

// isMember reports whether an output is written as a member of its node's name.
func (p *pin) isMember() bool {
	n := p.node
	switch first := len(n.results) > 0 && n.results[0] == p; {
	case n.entry.Form == nodetable.Members:
		return true
	case p.Type().Fields == nil:
		return !first || len(n.results) > 1 && p.name != "" && !strings.HasPrefix(p.name, "RGB")
	case first && (len(n.results) == 1 || n.entry.Rank != 0 || n.chooses()):
		return false
	}
	return !p.IsResult()
}

// loopName returns the word after which a loop names an output.
func (p *pin) loopName() (string, bool) {
	if p.node.entry.Form != nodetable.Loop {
		return "", false
	}
	for _, part := range p.node.entry.Code.Choices()[0] {
		if len(part.Sources) > 0 && part.Sources[0].Sigil == '>' && p.node.pin(part.Sources[0].Path, true) == p {
			return strings.TrimPrefix(part.Sources[0].Filter, ", "), true
		}
	}
	return "", false
}

// needsName reports whether a statement's result has to be assigned to a name.
func (n *node) needsName(template nodetable.Template) bool {
	return n.entry.Result == "" && !strings.Contains(string(template), "{$As}") && slices.ContainsFunc(n.results, func(p *pin) bool {
		_, aliased := p.loopName()
		return p.used && !aliased
	})
}

// qualify appends the scope of a statement that stands in another than the current one.
func (g *graph) qualify(b []byte, n *node) []byte {
	if n.scope == g.scope || n.scope.head == nil {
		return b
	}
	return append(g.appendScope(b, n.scope.head), '.')
}

func (g *graph) appendScope(b []byte, head *node) []byte {
	switch {
	case head.starts():
		return appendWord(b, cmp.Or(g.titles.Expand(head.Ref, head.entry.Name), identifier(g.titles.Object(head.Ref))))
	case head.isJoin():
		g.await(head)
		return append(b, g.labelOf(head)...)
	}
	return append(b, "unreachable"...)
}

// isNamed reports whether an expression is written once, with a name, and not at each use.
func (n *node) isNamed() bool {
	return n.entry.Form == nodetable.Declared || n.uses > 1 && !n.isLight()
}

// isLight reports whether an expression is a name, or a member of one.
func (n *node) isLight() bool {
	const no, yes = 1, 2
	if n.light == 0 {
		n.light = no
		heavy := n.entry.Form != nodetable.Light && n.entry.Form != nodetable.Members || slices.ContainsFunc(n.pins, func(p *pin) bool {
			return !p.output && slices.ContainsFunc(p.far, func(source *pin) bool {
				return source.node.pure() && source.node.uses < 2 && !source.node.isLight()
			})
		})
		if !heavy {
			n.light = yes
		}
	}
	return n.light == yes
}

// let returns an expression's name, and defines it before its first use in a scope.
func (g *graph) let(n *node) string {
	if n.scope != g.scope {
		n.scope, n.name = g.scope, ""
		told := g.told
		g.told = nil
		g.add(g.appendNode([]byte("let "+g.nameOf(n)+" = "), n))
		g.told = told
	}
	return n.name
}

// appendNode appends a node that has no execution pin.
func (g *graph) appendNode(b []byte, n *node) []byte {
	n.busy = true
	b = g.newCall(n).append(b, cmp.Or(n.entry.Code, nodetable.DefaultCode))
	n.busy = false
	return b
}
