package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// A name comes from what its node does. Where that is taken, it gets some digits of the
// node's GUID, so that no name depends on how many others there are.

// scope is a start with all that only it leads to, or a join that several lead to.
type scope struct {
	head  *node
	taken map[string]bool
}

// names is what a node is called.
type names struct {
	// scope is where a statement stands, or where an expression last got its name.
	scope       *scope
	name, label string
	// purpose is the first by name of the inputs that it is wired to, of those whose names say something.
	purpose string
}

// naming is what a graph needs to give names.
type naming struct {
	// scope is the one that is being written, and common that of statements with no execution pin.
	scope, common *scope
	// single says that the graph has at most one start, and so needs only one scope.
	single bool
	// variables are the names of those that the graph gets or sets.
	variables, labels map[string]bool
	// shared are the joins that are waiting to be written, and loop is the innermost one that is being.
	shared []*node
	loop   *node
}

func (g *graph) beginNaming(starts int) {
	g.common, g.single = &scope{taken: map[string]bool{}}, starts < 2
	g.variables, g.labels = map[string]bool{}, map[string]bool{}
	for _, n := range g.nodes {
		g.variables[n.Variable().Name()] = true
	}
}

func (g *graph) assignScopes(nodes []*node) {
	for _, n := range nodes {
		switch {
		case g.single:
			n.scope = g.common
		case n.dominator != nil:
			n.scope = n.dominator.scope
		default:
			n.scope = &scope{head: n, taken: map[string]bool{}}
		}
		if n.starts() {
			for _, p := range n.results {
				n.scope.taken[string(p.appendLabel(nil))] = true
			}
		}
	}
}

func (g *graph) unique(base string, n *node, taken map[string]bool) string {
	const firstDigits = 3
	name, id := base, strings.ToLower(n.ID().String())
	for i := firstDigits; taken[name] || g.variables[name]; i++ {
		// Copies of a material expression share their GUID.
		if name = base + "_" + id[:firstDigits]; i > firstDigits {
			name += "_" + strconv.Itoa(i-firstDigits+1)
		}
	}
	taken[name] = true
	return name
}

func (g *graph) nameOf(n *node) string {
	if n.name == "" {
		base := g.subject(n)
		if n.entry.Form != nodetable.Declared {
			base = lowerFirst(base)
		}
		n.name = g.unique(base, n, n.scope.taken)
	}
	return n.name
}

// aliasOf returns the name that a loop gives an output, which is its type's where that says more.
func (g *graph) aliasOf(p *pin, fallback string) string {
	if p.alias == "" {
		p.alias = g.unique(lowerFirst(cmp.Or(identifier(g.titles.Fill(p.Type().Object(), self)), fallback)), p.node, p.node.scope.taken)
	}
	return p.alias
}

var self = nodetable.Source{Path: "$Self"}

func (g *graph) labelOf(n *node) string {
	if n.label == "" {
		base := cmp.Or(identifier(g.titles.Object(n.Ref)), "here")
		for _, p := range n.pins {
			// A branch or a loop goes by what it looks at.
			if !p.output && !p.exec && len(p.far) == 1 && n.entry.Body != "" && n.entry.Name == "" {
				base += identifier(g.subject(p.far[0].node))
				break
			}
		}
		n.label = g.unique(base, n, g.labels)
	}
	return n.label
}

func (n *node) serves(input *pin) {
	if word := identifier(title.Member(core.Name(input.name))); len(word) > 1 && !input.IsTarget() && !nodetable.IsMainInput(word) && (n.purpose == "" || word < n.purpose) {
		n.purpose = word
	}
}

// subject returns a word for what a node gives.
func (g *graph) subject(n *node) string {
	if n.entry.Rank > nodetable.Comparison && n.purpose != "" {
		return n.purpose
	}
	if word := identifier(g.titles.Expand(n.Ref, n.entry.Name)); word != "" {
		return word
	}
	word := g.titles.Object(n.Ref)
	rest, gets := strings.CutPrefix(word, "Get ")
	if gets {
		word = rest
	}
	if len(n.results) == 1 {
		result := n.results[0]
		kind := identifier(g.titles.Fill(result.Type().Object(), self))
		takesClass := slices.ContainsFunc(n.pins, func(p *pin) bool { return p.Type().Category() == "class" && p.DefaultObject() != core.None })
		switch {
		case !result.IsResult() && n.Function().Name() != "":
			word = string(result.appendLabel(nil))
		case kind != "" && (takesClass || !gets && !n.pure()) && result.Type().Container() == typed.Single:
			word = kind
		}
	}
	return cmp.Or(identifier(word), "value")
}

// identifier returns text as one word, less an asset's prefix such as BP_.
func identifier(text string) string {
	const longestPrefix = 4
	if prefix, rest, found := strings.Cut(text, "_"); found && rest != "" && len(prefix) <= longestPrefix && prefix == strings.ToUpper(prefix) {
		text = rest
	}
	word := title.Squeeze(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return ' '
	}, text))
	return strings.TrimLeftFunc(word, unicode.IsDigit)
}

// lowerFirst turns PlayerController into playerController, and HUDWidget into hudWidget.
func lowerFirst(word string) string {
	end := strings.IndexFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
	if end < 0 {
		end = len(word)
	} else if end > 1 && unicode.IsLower(rune(word[end])) {
		end--
	}
	return strings.ToLower(word[:end]) + word[end:]
}

// appendLabel appends a pin's name as the editor shows it. A part of a split pin goes by its member.
func (p *pin) appendLabel(b []byte) []byte {
	label := cmp.Or(p.DisplayName(), title.Member(core.Name(p.name)))
	if p.parent != nil {
		label = title.Member(core.Name(strings.TrimPrefix(p.name, p.parent.name+"_")))
	}
	if p.node.entry.Form != nodetable.Switch {
		label = title.Squeeze(label)
	}
	return appendWord(b, label)
}
