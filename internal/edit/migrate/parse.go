package migrate

import (
	"errors"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/textform"
)

// Version is the number on the file's first line.
const Version = 1

type parser struct{ *literal.Scanner }

// Parse reads the text of a project's migrations. A fault in it is a
// [*literal.SyntaxError].
func Parse(text string) (*Migrations, error) {
	p, m := parser{literal.NewScanner(text)}, &Migrations{}
	p.Resolve = func(literal.ObjectPath) (core.Ref, error) {
		return core.None, errors.New(`a migration cannot add a reference: use soft"…" or redirect`)
	}
	p.Document("nuif migrations", Version, func(indent int) {
		at := p.Offset()
		c := p.chain(indent)
		if slices.ContainsFunc(m.chains, func(other *chain) bool { return other.id == c.id }) {
			p.FailAt(at, "the version %s is declared twice", c.id)
		}
		m.chains = append(m.chains, c)
	})
	if err := p.Err(); err != nil {
		return nil, err
	}
	return m, nil
}

func (p parser) keyword(word string) {
	if !p.Keyword(word) {
		p.Expected(`"` + word + `"`)
	}
}

func (p parser) chain(indent int) *chain {
	start := p.Offset()
	p.keyword("version")
	c := &chain{name: p.Name().String()}
	at := p.Offset()
	if c.id = p.GUID(); versions.CustomName(c.id) != "" {
		p.FailAt(at, "this is the engine's own %s, which only the editor can raise", versions.CustomName(c.id))
	}
	c.complete = p.Keyword("complete")
	p.Lines(indent, func(indent int) {
		at := p.Offset()
		s := p.step(indent)
		if len(c.steps) > 0 && s.from != c.latest() {
			p.FailAt(at, "a gap in the chain: expected the step from %d", c.latest())
		}
		c.steps = append(c.steps, s)
	})
	if len(c.steps) == 0 {
		p.FailAt(start, `expected a step such as "from 0 to 1", indented under the version`)
	}
	return c
}

func (p parser) step(indent int) step {
	s := step{from: none}
	p.keyword("from")
	at := p.Offset()
	if !p.Keyword("none") {
		if s.from = p.Int(); s.from < 0 {
			p.FailAt(at, "expected none, or a number from 0")
		}
	}
	p.keyword("to")
	at = p.Offset()
	if s.to = p.Int(); s.to < 0 || s.from != none && s.to != s.from+1 {
		p.FailAt(at, "expected %d: a step raises a version by one", s.from+1)
	}
	p.Lines(indent, func(indent int) { s.rules = append(s.rules, p.rule(indent)) })
	return s
}

func (p parser) rule(indent int) rule {
	at := p.Offset()
	switch word := p.Word(); word {
	case "rename":
		return p.rename()
	case "redirect":
		return p.redirect()
	case "remove":
		return propertyRule{p.property(), removal{}}
	case "keep":
		return keep{p.property()}
	case "set", "supply":
		target := p.property()
		return propertyRule{target, assignment{p.typedValue(target, indent), word == "supply"}}
	case "map":
		return p.mapping(indent)
	}
	p.Seek(at)
	p.Expected("rename, remove, set, supply, map, redirect or keep")
	return keep{}
}

func (p parser) property() property {
	at := p.Offset()
	path := p.ObjectPath()
	if len(path) != 2 {
		p.FailAt(at, "expected a class or struct and its property, as in Weapon.Damage")
		return property{}
	}
	return property{string(path[0].Name), path[1].Name}
}

func (p parser) rename() rule {
	switch {
	case p.Keyword("class"), p.Keyword("struct"):
		return p.redirect()
	case p.Keyword("enum"):
		at := p.Offset()
		enum, old, scoped := strings.Cut(string(p.Name()), "::")
		p.keyword("to")
		now := string(p.Name())
		if now = strings.TrimPrefix(now, enum+"::"); !scoped || strings.Contains(now, "::") {
			p.FailAt(at, "expected two values of one enum, as in EKind::Sword to EKind::Melee")
		}
		return enumRename{enum, old, now}
	}
	target := p.property()
	p.keyword("to")
	return propertyRule{target, renaming{p.Name()}}
}

func (p parser) redirect() rule {
	from := p.assetPath()
	p.keyword("to")
	return redirect{from, p.assetPath()}
}

func (p parser) assetPath() core.SoftPath {
	at := p.Offset()
	path := p.ObjectPath()
	if len(path) != 2 || !strings.HasPrefix(string(path[0].Name), "/") {
		p.FailAt(at, "expected a package and an object in it, as in /Game/Door.Door or /Script/Game.Weapon")
		return core.SoftPath{}
	}
	return core.SoftPath{Package: path[0].Name, Asset: path[1].Name}
}

func (p parser) optionalType() *core.Type {
	if p.Accept(":") {
		return p.Type()
	}
	return nil
}

// typed gives a value that was just read the types that it lacks.
func (p parser) typed(at int, f core.Field) core.Field {
	if f.Value == nil {
		return f
	}
	typed, err := textform.Typed(f)
	if err != nil {
		p.FailAt(at, "%v", err)
	}
	return typed
}

func (p parser) typedValue(target property, indent int) core.Field {
	at := p.Offset()
	f := core.Field{Name: target.name, Type: p.optionalType()}
	if f.Type == nil {
		p.Expected("the property's type, as in \": float\"")
	}
	p.Expect("=")
	if f.Value = p.Value(f.Type, indent); f.Value == nil {
		p.FailAt(at, "expected a value: remove is the way to go back to the default")
	}
	return p.typed(at, f)
}

func (p parser) mapping(indent int) rule {
	start := p.Offset()
	target := p.property()
	m := mapping{retype: p.optionalType()}
	p.Lines(indent, func(indent int) {
		at := p.Offset()
		from := p.Value(nil, literal.Inline)
		p.Expect("=>")
		to := p.typed(at, core.Field{Name: target.name, Type: m.retype, Value: p.Value(m.retype, indent)})
		if from == nil {
			p.FailAt(at, "expected a value: supply is the way to fill in an absent property")
		}
		m.pairs = append(m.pairs, core.Entry{Key: from, Value: to.Value})
	})
	if len(m.pairs) == 0 {
		p.FailAt(start, `expected lines such as "0 => 10", indented under the map`)
	}
	return propertyRule{target, m}
}
