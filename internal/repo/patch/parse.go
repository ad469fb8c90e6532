package patch

import (
	"errors"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
)

type parser struct {
	*literal.Scanner
	change  *Change
	symbols map[place]core.Ref
	// old and new stand for a file's tables until a line gives them.
	old, new *core.Tables
	// line counts the lines up to counted, since positions only move forward.
	text          string
	line, counted int
}

type place struct {
	outer core.Ref
	literal.Segment
}

// Parse reads a patch. A fault in it is a [*literal.SyntaxError].
func Parse(text string) ([]*Change, error) {
	p := &parser{Scanner: literal.NewScanner(text), text: text, line: 1}
	p.Resolve = p.symbol
	var changes []*Change
	p.Document("nuif patch", Version, func(indent int) {
		if p.Keyword("file") {
			changes = append(changes, p.file(indent))
		} else {
			p.Expected(`"file" and a path`)
		}
	})
	if err := p.Err(); err != nil {
		return nil, err
	}
	return changes, nil
}

func (p *parser) lineAt(offset int) int {
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:offset], "\n"), offset
	return p.line
}

func (p *parser) symbol(path literal.ObjectPath) (core.Ref, error) {
	if len(path) > core.MaxDepth {
		return core.None, errors.New("the path is too long")
	}
	ref := core.None
	for _, segment := range path {
		at := place{ref, segment}
		if ref = p.symbols[at]; ref == core.None {
			ref = core.Ref(len(p.change.symbols))
			p.symbols[at], p.change.symbols = ref, append(p.change.symbols, symbol{outer: at.outer, Segment: segment})
		}
	}
	return ref, nil
}

func (p *parser) file(indent int) *Change {
	start := p.Offset()
	c := &Change{Line: p.lineAt(start), Path: p.Quoted(), symbols: make([]symbol, core.Root+1)}
	p.change, p.symbols, p.old, p.new = c, map[place]core.Ref{}, &core.Tables{}, &core.Tables{}
	p.Lines(indent, p.entry)
	if c.Whole != nil && len(c.steps) > 0 {
		p.FailAt(start, "a file has either operations or its whole content, and this one has both")
	}
	for _, s := range c.steps {
		var before, after *core.Tables
		if noteTables(&before, s.Old); before != nil && c.oldTables == nil {
			p.FailAt(start, `the opaque bytes on line %d need a "tables old" section`, s.line)
		}
		if noteTables(&after, s.New); after != nil && c.newTables == nil {
			p.FailAt(start, `the opaque bytes on line %d need a "tables new" section`, s.line)
		}
	}
	return c
}

func (p *parser) entry(indent int) {
	c, start := p.change, p.Offset()
	switch word := p.Word(); word {
	case "base":
		c.Base = p.Word()
	case "old", "new":
		p.Seek(start)
		p.whole(word == "new", indent)
	case "import":
		ref := p.declared()
		if c.symbols[ref].imported, _ = p.Value(nil, indent).(*core.Struct); c.symbols[ref].imported == nil {
			p.FailAt(start, "expected the import's fields, in braces")
		}
	case "identity":
		ref := p.declared()
		c.symbols[ref].id = p.GUID()
	case "tables":
		tables := p.old
		if p.Keyword("old") {
			c.oldTables = tables
		} else if tables, c.newTables = p.new, p.new; !p.Keyword("new") {
			p.Expected("old or new")
		}
		p.Lines(indent, func(indent int) { p.Table(tables, indent) })
	default:
		p.Seek(start)
		p.operation(indent)
	}
}

func (p *parser) declared() core.Ref {
	p.Expect("@")
	ref := p.Ref()
	p.Expect("=")
	return ref
}

func (p *parser) whole(isNew bool, indent int) {
	start := p.Offset()
	data, ok := p.Field(indent).Value.(*core.Payload)
	if !ok {
		p.FailAt(start, "expected the file's content as a payload")
	}
	if p.change.Whole == nil {
		p.change.Whole = &Whole{}
	}
	if isNew {
		p.change.Whole.New = data
	} else {
		p.change.Whole.Old = data
	}
}

func (p *parser) operation(indent int) {
	start := p.Offset()
	s := step{line: p.lineAt(start)}
	for _, role := range [...]core.Role{core.Cosmetic, core.Derived, core.CacheKey} {
		if p.Accept(role.String()) {
			s.Role = role
		}
	}
	for kind := core.OpSet; kind <= core.OpUnlink && s.Kind == 0; kind++ {
		if p.Keyword(kind.String()) {
			s.Kind = kind
		}
	}
	if s.Kind == 0 {
		p.Expected("set, insert, remove, move, rename, link or unlink")
	}
	p.Expect("@")
	if s.Object = p.Ref(); !p.AtLineEnd() {
		s.Path = p.Path()
	}
	p.Lines(indent, func(indent int) { p.operand(&s.Operation, indent) })
	if lack := s.lacks(); lack != "" {
		p.FailAt(start, "%s needs %s", s.Kind, lack)
	}
	p.change.steps = append(p.change.steps, s)
}

func (p *parser) operand(op *core.Operation, indent int) {
	start := p.Offset()
	switch word := p.Word(); {
	case word == "old":
		p.Seek(start)
		p.Tables = p.old
		f := p.Field(indent)
		op.Old, op.OldType = f.Value, f.Type
	case word == "new":
		p.Seek(start)
		p.Tables = p.new
		f := p.Field(indent)
		op.New, op.NewType = f.Value, f.Type
	case word == "after":
		op.After = p.Step()
	case word == "was" && p.Keyword("after"):
		op.WasAfter = p.Step()
	default:
		p.Seek(start)
		p.Expected(`old, new, after or "was after"`)
	}
	p.Tables = nil
}

func is[T core.Value](values ...core.Value) bool {
	for _, v := range values {
		if _, ok := v.(T); !ok {
			return false
		}
	}
	return true
}

// lacks returns what the operation needs to make sense, or "".
func (s step) lacks() string {
	adds, removes := s.Kind == core.OpInsert || s.Kind == core.OpLink, s.Kind == core.OpRemove || s.Kind == core.OpUnlink
	switch {
	case adds && (s.New == nil || s.Old != nil):
		return "a new value, and no old one"
	case removes && (s.Old == nil || s.New != nil):
		return "an old value, and no new one"
	case s.Kind == core.OpSet && s.Old == nil && s.New == nil:
		return "an old or a new value"
	case len(s.Path) > 0:
		return ""
	case s.Object == core.Root || s.Kind == core.OpSet || s.Kind == core.OpLink || s.Kind == core.OpUnlink:
		return "a path after the object"
	case adds && !is[*core.Struct](s.New), removes && !is[*core.Struct](s.Old):
		return "the object's fields, in braces"
	case s.Kind == core.OpRename && !is[core.Name](s.Old, s.New):
		return "the old and the new name"
	case s.Kind == core.OpMove && !is[core.Ref](s.Old, s.New):
		return "references to the old and the new outer"
	}
	return ""
}
