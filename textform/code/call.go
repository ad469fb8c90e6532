package code

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// call writes one node from its template, and then whatever the template left out.
type call struct {
	*graph
	n        *node
	template nodetable.Template
	// entry is the execution input that leads to the node.
	entry *pin
	// taken are the inputs that have been written, and complete says that all else has been too.
	taken    []*pin
	complete bool
}

func (g *graph) newCall(n *node) *call { return &call{graph: g, n: n} }

func (c *call) append(b []byte, template nodetable.Template) []byte {
	n := c.n
	if !n.written && !n.IsPlaceholder() {
		c.comment(n, n.Comment(), nil)
	}
	if n.written, c.told = true, append(c.told, n.Ref); n.IsDisabled() {
		b = append(b, "disabled "...)
	}
	switch n.entry.Form {
	case nodetable.Operator:
		b = c.appendOperands(b)
	case nodetable.Prefix:
		b = c.appendSource(append(b, template...), nodetable.Source{Sigil: '<'}, n.entry.Rank)
	default:
		b = c.appendTemplate(b, template)
	}
	b = c.appendRest(c.entry.appendEntry(b))
	if n.IsDevelopmentOnly() && !n.entry.DevelopmentOnly {
		b = append(b, " [development only]"...)
	}
	return b
}

// appendRest appends in square brackets what is not written yet, if anything.
func (c *call) appendRest(b []byte) []byte {
	if c.complete {
		return b
	}
	opened := appendSyntax(append(b, ' '), "[")
	if all := c.appendArguments(opened, false); len(all) > len(opened) {
		return appendSyntax(all, "]")
	}
	return opened[:len(b)]
}

// inputs returns the data inputs that are not written yet.
func (c *call) inputs() (pins []*pin) {
	for _, p := range c.n.pins {
		if !p.output && !p.exec && p.parent == nil && !slices.Contains(c.taken, p) && (!p.IsHidden() && !p.IsTarget() || !p.isDefault()) {
			pins = append(pins, p)
		}
	}
	return pins
}

// operands is inputs, less the target and the hidden ones.
func (c *call) operands() []*pin {
	return slices.DeleteFunc(c.inputs(), func(p *pin) bool { return p.IsTarget() || p.IsHidden() && len(p.parts) == 0 })
}

func (c *call) take(b []byte, p *pin, need nodetable.Rank) []byte {
	c.taken = append(c.taken, p)
	return c.appendInput(b, p, need)
}

func (c *call) appendOperands(b []byte) []byte {
	b = append(b, openPlain)
	for i, p := range c.operands() {
		switch rank := c.n.entry.Rank; {
		case i == 0 && rank != nodetable.Comparison:
			b = c.take(b, p, rank)
		case i == 0:
			b = c.take(b, p, rank+1)
		// An operator's further operands have names of one letter. Another pin is a setting, such as a tolerance.
		case i == 1 || len(p.name) == 1:
			b = c.take(append(append(append(b, gap), c.n.entry.Code...), ' '), p, rank+1)
		}
	}
	return append(b, closeGroup)
}

func (c *call) appendTemplate(b []byte, template nodetable.Template) []byte {
	c.template = template
	parts, rank := template.Choices()[0], c.n.entry.Rank
	if rank != 0 {
		b = append(b, openPlain)
	}
	for i, part := range parts {
		need := rank
		if rank != 0 && strings.HasPrefix(part.Text, " ") {
			b, part.Text = append(b, gap), part.Text[1:]
		}
		switch b = appendSyntax(b, part.Text); {
		case i+1 < len(parts) && strings.IndexAny(parts[i+1].Text, ".[") == 0:
			need = nodetable.Atom
		case strings.HasSuffix(part.Text, "not "):
			need = nodetable.Sum
		case rank != 0 && part.Text != "":
			need++
		}
		for k, source := range part.Sources {
			start := len(b)
			source.Filter = cmp.Or(source.Filter, part.Sources[len(part.Sources)-1].Filter)
			if source.Sigil == '<' && k+1 < len(part.Sources) {
				if p := c.n.pin(source.Path, false); p == nil || p.isDefault() {
					continue
				}
			}
			if b = c.appendSource(b, source, need); len(b) > start {
				break
			}
		}
	}
	if b = bytes.TrimSuffix(trimSeparator(b), []byte(" ")); rank != 0 {
		b = append(b, closeGroup)
	}
	return b
}

func (c *call) appendSource(b []byte, source nodetable.Source, need nodetable.Rank) []byte {
	n := c.n
	switch source.Sigil {
	case '\'':
		return append(b, source.Path...)
	case '<':
		p := n.pin(source.Path, false)
		if source.Path == "" {
			p = cmp.Or(append(c.operands(), nil)[0], n.pin("self", false))
		}
		if p == nil {
			return append(b, "None"...)
		}
		return c.take(b, p, need)
	case '>':
		name, optional := strings.CutPrefix(source.Filter, ", ")
		switch p := n.pin(source.Path, true); {
		case p == nil && !optional:
			return append(b, '_')
		case p == nil || optional && !p.used:
			return b
		case optional:
			return append(append(b, ", "...), c.aliasOf(p, name)...)
		default:
			return append(b, c.aliasOf(p, name)...)
		}
	case '$':
		return c.appendSpecial(b, source.Path)
	}
	switch v := n.Lookup(source.Path).(type) {
	case core.Float, *core.Struct:
		return c.appendValue(b, v)
	}
	switch text := c.titles.Fill(n.Ref, source); {
	case text == "":
		return b
	case source.Filter == "quoted":
		return appendQuoted(b, text)
	case source.Filter == "dotted":
		return appendBare(b, text)
	default:
		return appendWord(b, text)
	}
}

func (c *call) appendSpecial(b []byte, name string) []byte {
	n := c.n
	switch name {
	case "Args":
		return c.appendArguments(b, true)
	case "Items", "Pairs":
		for i, p := range c.operands() {
			if b = c.take(b, p, 0); name == "Pairs" && i%2 == 0 {
				b = append(b, ": "...)
			} else {
				b = appendSyntax(b, ", ")
			}
		}
	case "Params":
		return c.appendParameters(b, n.results)
	case "Returns":
		ends := c.sorted(func(end *node) bool { return end.entry.Form == nodetable.Sink && end.entry.AllPins })
		if len(ends) > 0 && len(c.newCall(ends[0]).operands()) > 0 {
			return appendSyntax(c.appendParameters(appendSyntax(b, " -> ("), c.newCall(ends[0]).operands()), ")")
		}
	case "As":
		if n.uses > 0 {
			return append(append(b, " as "...), c.nameOf(n)...)
		}
	case "Target":
		return c.appendTarget(b)
	case "Title":
		return appendWord(b, title.Squeeze(c.titles.Object(n.Ref)))
	case "Kind":
		return appendWord(b, nodetable.Kind(n.Class().String()))
	}
	return b
}

func (c *call) appendParameters(b []byte, pins []*pin) []byte {
	for _, p := range pins {
		// Only what a person declares needs its type. The engine's events have many pins that nobody uses.
		declared := c.n.DeclaresPins()
		if !p.used && (!declared || p.IsHidden() && len(p.parts) == 0) {
			continue
		}
		if b = p.appendLabel(b); declared {
			b = appendBare(append(b, ": "...), c.titles.PinType(p.Type().Fields))
		}
		if p.output && declared && !typed.IsZero(p.Default()) || p.output && p.DefaultObject() != core.None {
			b = c.appendDefault(append(b, " = "...), p.Pin)
		}
		b = appendSyntax(b, ", ")
	}
	return b
}

func (c *call) appendTarget(b []byte) []byte {
	n := c.n
	at := slices.IndexFunc(n.pins, func(p *pin) bool { return p.IsTarget() })
	switch variable := n.Variable(); {
	case at >= 0 && !n.pins[at].isDefault():
		return append(c.take(b, n.pins[at], nodetable.Atom), '.')
	case at >= 0 && n.pins[at].DefaultObject() != core.None && !nodetable.IsCommonLibrary(typed.Of(c.doc, n.Function().Class())):
		return append(c.appendRef(b, n.Function().Class()), '.')
	case variable.Name() != "" && variable.Scope() == "" && c.scope != nil && c.scope.taken[variable.Name()]:
		// A parameter has the variable's name.
		return append(b, "self."...)
	}
	return b
}

// appendArguments appends the inputs that someone gave a value, and then the node's settings.
// The first input of a call, and all of a short one that only computes, go without their names.
func (c *call) appendArguments(b []byte, inCall bool) []byte {
	const shortCall = 3
	n, inputs := c.n, c.inputs()
	unnamed := 0
	switch {
	case !inCall || len(inputs) == 0:
	case n.entry.Named || n.entry.AllPins:
		if len(inputs) == 1 && inputs[0].IsResult() {
			unnamed = 1
		}
	case n.pure() && n.Function().Name() != "" && len(inputs) <= shortCall:
		unnamed = shortCall
	case n.IsBlueprintNode() || len(inputs) == 1 && nodetable.IsMainInput(inputs[0].name):
		unnamed = 1
	}
	for i, p := range inputs {
		isDefault := p.isDefault()
		if len(p.far) == 0 && (isDefault && p.Default() == "" && unnamed == 1 && !n.entry.AllPins || len(inputs) > 1 && p.Type().Category() == "bool") || p.IsAdvanced() || p.IsHidden() && len(p.parts) == 0 {
			unnamed = 0
		}
		switch {
		case i < unnamed:
		case isDefault && !n.entry.AllPins:
			continue
		default:
			b = append(p.appendLabel(b), '=')
		}
		b = appendSyntax(c.take(b, p, 0), ", ")
	}
	c.complete = true
	return c.appendSettings(b)
}
