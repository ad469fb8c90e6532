package history

import (
	"iter"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
)

// part is a value inside another that keeps its identity from save to save: a
// field, a row, or an element with a key.
type part struct {
	step  core.Step
	value core.Value
	rule  schema.Rule
	// owner is what the schema knows the value's fields by: a class, or a struct's type.
	owner schema.Owner
	label string
}

// anatomy takes the values of one Document apart.
type anatomy struct {
	doc    *core.Document
	schema *schema.Schema
	titles *title.Titles
}

func newAnatomy(doc *core.Document, s *schema.Schema) anatomy { return anatomy{doc, s, title.New(doc)} }

// object is an object's fields as a part.
func (a anatomy) object(ref core.Ref) part {
	return part{value: a.doc.Object(ref).Fields, owner: a.schema.Object(a.doc, ref)}
}

func labelOf(v core.Value) core.Name {
	s, _ := v.(*core.Struct)
	return s.Label()
}

// parts yields the authored parts of p. A list whose elements have no key has none.
func (a anatomy) parts(p part) iter.Seq[part] {
	return func(yield func(part) bool) {
		// Each is named inside a container of its own, since finding it in the real one takes a search.
		emit := func(alone core.Value, step core.Step, v core.Value, rule schema.Rule) bool {
			return rule.Role != core.Authored || rule.Identity ||
				yield(part{step, v, rule, a.schema.Type(labelOf(v)), strings.Join(a.titles.Steps(alone, core.Path{step}), "")})
		}
		switch v := p.value.(type) {
		case *core.Struct:
			for _, f := range v.Fields() {
				if !emit(nil, core.FieldStep(f.Name, f.Index), f.Value, p.owner.Rule(f)) {
					return
				}
			}
		case *core.Map:
			for _, e := range v.Entries() {
				if !emit(nil, core.KeyStep(e.Key), e.Value, a.schema.Value(e.Value)) {
					return
				}
			}
		case *core.List:
			if len(p.rule.Key) == 0 {
				return
			}
			if _, unique := p.rule.Keys(v.Items()); !unique {
				return
			}
			for _, item := range v.Items() {
				if !emit(core.NewList(item), p.rule.Step(item), item, a.schema.Value(item)) {
					return
				}
			}
		}
	}
}
