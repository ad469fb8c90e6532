package textform

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/versions"
)

// parser reads a text twice. The first pass only declares objects, so that the
// second can refer to one that stands further down.
type parser struct {
	*literal.Scanner
	objects  *table
	declared map[int]core.Ref // by the offset of the declaring line
	scope    core.Ref
	// engine is the release that a short text names, or nil for a complete text.
	engine  *versions.Engine
	header  []core.Field
	storage core.Storage
	wires   []wire
}

// Parse reads the full or the short form, in UTF-8 or, after a byte-order
// mark, UTF-16. A fault in the text is a [*literal.SyntaxError].
func Parse(text []byte) (*core.Document, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("decode text: %w", err)
	}
	p := &parser{Scanner: literal.NewScanner(string(decoded)), objects: newTable(), declared: map[int]core.Ref{}}
	p.Resolve = func(path literal.ObjectPath) (core.Ref, error) { return p.objects.resolve(p.scope, path) }
	p.Document("nuif", Version, p.declareSection)
	if at, err := p.objects.checkOuters(); err != nil {
		p.FailAt(at, "%v", err)
	}
	p.Document("nuif", Version, p.readSection)
	p.connect()
	if p.engine != nil && p.Err() == nil {
		p.complete()
	}
	if p.engine == nil && core.NewStruct("", p.header...).Get(core.HeaderUE4Version) == nil {
		p.FailAt(0, `expected a line such as "engine 5.4", or a package section with its versions`)
	}
	if err := p.Err(); err != nil {
		return nil, err
	}
	return core.NewDocument(core.NewStruct("", p.header...), p.objects.finish(), p.storage), nil
}

func (p *parser) declareSection(indent int) {
	at := p.Offset()
	switch {
	case p.declareObject(core.None, indent):
		return
	case p.Keyword("import"):
		p.declare(at, core.None, "import")
	case p.Keyword("engine"):
		at = p.Offset()
		name, _, _ := strings.Cut(p.RestOfLine(), " ")
		engine, known := versions.EngineNamed(name)
		if p.engine = &engine; !known {
			engines := versions.Engines()
			p.FailAt(at, "expected a release from %s to %s, found %q", engines[0], engines[len(engines)-1], name)
		}
	case p.Keyword("storage"):
		p.Tables = &core.Tables{}
	case !p.Keyword("package"):
		p.Expected("engine, package, import, object or storage")
	}
	p.Skip(indent)
}

// objectKeyword reads the word that starts an export, if one is next.
func (p *parser) objectKeyword() string {
	at := p.Offset()
	if word := p.Word(); (word == "object" || word == "graph" || word == "node") && !p.startsValue() {
		return word
	}
	p.Seek(at)
	return ""
}

// startsValue reports whether the word just read is a field's name.
func (p *parser) startsValue() bool { c := p.Peek(); return c == '=' || c == ':' || c == '(' }

func (p *parser) declareObject(outer core.Ref, indent int) bool {
	at := p.Offset()
	keyword := p.objectKeyword()
	if keyword == "" {
		return false
	}
	ref := p.declare(at, outer, keyword)
	p.RestOfLine()
	p.Lines(indent, func(indent int) {
		if !p.declareObject(ref, indent) {
			p.Skip(indent)
		}
	})
	return true
}

func (p *parser) declare(line int, outer core.Ref, keyword string) core.Ref {
	at := p.Offset()
	path := p.ObjectPath()
	if p.Err() != nil {
		return core.None
	}
	ref, err := p.objects.declare(outer, path, keyword, at)
	if err != nil {
		p.FailAt(at, "%v", err)
	}
	p.declared[line] = ref
	return ref
}

func (p *parser) readSection(indent int) {
	at := p.Offset()
	p.scope = core.None
	switch {
	case p.readObject(indent):
	case p.Keyword("import"):
		p.readImport(p.objects.at(p.declared[at]), indent)
	case p.Keyword("package"):
		if !p.AtLineEnd() {
			p.header = append(p.header, core.Field{Name: core.HeaderName, Value: core.String(p.Name())})
		}
		p.Lines(indent, func(indent int) { p.header = p.addField(p.header, p.Offset(), p.Field(indent)) })
	case p.Keyword("storage"):
		p.readStorage(indent)
	default:
		p.RestOfLine()
	}
}

func (p *parser) addField(fields []core.Field, at int, f core.Field) []core.Field {
	if core.NewStruct("", fields...).Find(f.Name, f.Index) >= 0 {
		p.FailAt(at, "%s is given twice", literal.AppendFieldName(nil, f.Name, f.Index))
	}
	if f.Value == nil {
		return fields
	}
	return append(fields, f)
}

func (p *parser) readImport(o *draft, indent int) {
	p.ObjectPath()
	if p.Accept(":") {
		at := p.Offset()
		switch class := p.ObjectPath(); len(class) {
		case 1:
			o.setImportClass(typed.ModuleOf(class[0].Name), class[0].Name)
		case 2:
			o.setImportClass(class[0].Name, class[1].Name)
		default:
			p.FailAt(at, "expected a class, such as StaticMesh or /Script/Engine.StaticMesh")
		}
	}
	p.Lines(indent, func(indent int) { o.fields = p.addField(o.fields, p.Offset(), p.Field(indent)) })
}

func (p *parser) readObject(indent int) bool {
	at := p.Offset()
	if p.objectKeyword() == "" {
		return false
	}
	o := p.objects.at(p.declared[at])
	p.ObjectPath()
	if p.Accept(":") {
		o.set(core.FieldClass, nil, p.class())
	}
	p.Lines(indent, func(indent int) {
		if p.scope = o.Ref; !p.readObject(indent) && !p.readShortLine(o, indent) {
			o.fields = p.addField(o.fields, p.Offset(), p.property(indent))
		}
	})
	return true
}

// class reads the path of a class, or the bare name of one of the engine's.
func (p *parser) class() core.Ref {
	at := p.Offset()
	path := p.ObjectPath()
	if len(path) == 1 && p.objects.child(core.None, path[0]) == core.None {
		return p.objects.engineObject(path[0].Name)
	}
	p.Seek(at)
	return p.Ref()
}

// property reads a field of an export, and gives it the types that it lacks.
func (p *parser) property(indent int) core.Field {
	at := p.Offset()
	f := p.Field(indent)
	if p.engine == nil && (f.Type != nil || isNativeName(f.Name)) {
		return f
	}
	f, err := inferrer{doubles: p.engine == nil || p.engine.UE5 >= versions.UE5LargeWorld}.field(f)
	if err != nil {
		p.FailAt(at, "%v", err)
	}
	return f
}

func (p *parser) readStorage(indent int) {
	// An object that was deleted from the text leaves an empty slot.
	strict := p.Resolve
	p.Resolve = func(path literal.ObjectPath) (core.Ref, error) { return p.objects.find(core.None, path), nil }
	defer func() { p.Resolve = strict }()
	p.Lines(indent, func(indent int) {
		at := p.Offset()
		isStamps := p.Keyword(string(storedStamps))
		if p.Seek(at); !isStamps {
			p.storage.Tables = p.Tables
			p.Table(p.Tables, indent)
		} else if p.storage.Stamps, _ = p.Field(indent).Value.(*core.Struct); p.storage.Stamps == nil {
			p.FailAt(at, "expected the stamps as a struct")
		}
	})
}
