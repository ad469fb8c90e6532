// Package title calls things what Unreal's editor calls them: a node "Event
// BeginPlay", a pin's type "Actor[]", an actor by its label. It gives each value
// a readable path, and finds the value again from that path.
//
// The editor takes many titles from C++, which a package does not hold, so a
// title is a close guess and never an identity.
package title

import (
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Kind is what an object is to a user.
type Kind string

// The kinds of object. Each is the word that the review text starts it with.
const (
	KindPackage    Kind = "package"
	KindImport     Kind = "import"
	KindGraph      Kind = "graph"
	KindNode       Kind = "node"
	KindExpression Kind = "expression"
	KindActor      Kind = "actor"
	KindComponent  Kind = "component"
	KindWidget     Kind = "widget"
	KindDefaults   Kind = "defaults"
	KindObject     Kind = "object"
)

// Titles names the objects and values of one Document, which must not change
// meanwhile. It remembers its answers, so it is for one goroutine.
type Titles struct {
	doc     *core.Document
	titles  []string
	kinds   []Kind
	outline *outline
}

// New returns the titles of doc. It does little work until one is needed.
func New(doc *core.Document) *Titles {
	return &Titles{doc: doc, titles: make([]string, doc.Limit()), kinds: make([]Kind, doc.Limit())}
}

// Kind returns what an object is.
func (t *Titles) Kind(ref core.Ref) Kind {
	if ref < 0 || int(ref) >= len(t.kinds) {
		return KindObject
	}
	if t.kinds[ref] == "" {
		t.kinds[ref] = t.classify(ref)
	}
	return t.kinds[ref]
}

func (t *Titles) view(ref core.Ref) typed.Object { return typed.Of(t.doc, ref) }

func (t *Titles) classify(ref core.Ref) Kind {
	switch o := t.view(ref); {
	case ref == core.Root:
		return KindPackage
	case o.Import:
		return KindImport
	case o.IsNode():
		return KindNode
	case o.IsGraph():
		return KindGraph
	case o.IsExpression():
		return KindExpression
	case o.IsDefaults():
		return KindDefaults
	case o.IsActor():
		return KindActor
	case o.IsComponent():
		return KindComponent
	case o.Container().IsWidgetTree():
		return KindWidget
	}
	return KindObject
}

// Object returns an object's own title. Siblings may share one.
func (t *Titles) Object(ref core.Ref) string {
	if !t.doc.Object(ref).Exists() {
		return "None"
	}
	if t.titles[ref] == "" {
		// The name stands in meanwhile, in case the title leads back to the object.
		t.titles[ref] = t.doc.Object(ref).Name.String()
		if title := t.compose(ref); title != "" {
			t.titles[ref] = title
		}
	}
	return t.titles[ref]
}

func (t *Titles) compose(ref core.Ref) string {
	o := t.view(ref)
	switch t.Kind(ref) {
	case KindPackage:
		return "Package"
	case KindNode, KindExpression:
		return t.node(ref)
	case KindActor:
		return o.Actor().Label()
	case KindComponent:
		return strings.TrimSuffix(o.Name.String(), typed.TemplateSuffix)
	case KindDefaults:
		if o.Outer == core.None {
			return "Defaults"
		}
	case KindObject:
		if o.IsLevelScript() {
			return "Level Blueprint"
		}
		if o.IsComponentNode() {
			return o.ComponentNode().Variable()
		}
	case KindGraph:
		if o.Graph().IsTransitionRule() {
			return t.Object(o.Outer) + " (rule)"
		}
	case KindImport, KindWidget:
	}
	return ""
}

// ID returns the first eight digits of the GUID of a node or a material
// expression, which tell it from others of its title, or "" for another object.
func (t *Titles) ID(ref core.Ref) string {
	if o := t.view(ref); !o.IsGraph() && !o.ID().IsZero() {
		return o.ID().String()[:8]
	}
	return ""
}

// Value returns a value on one line, for people. An export is referred to by
// its readable path, and a pin's type is spelled as the editor would.
func (t *Titles) Value(v core.Value) string {
	if query := typed.QueryDescription(v); query != "" {
		v = core.String(query)
	}
	if s, ok := v.(*core.Struct); ok {
		switch s.Label() {
		case typed.LabelPinType:
			return t.PinType(s)
		case typed.LabelLink:
			return t.Path(typed.EndOf(s).Node, typed.EndOf(s).Path())
		}
	}
	printer := literal.Printer{Ref: t.appendRef, Brief: true}
	return string(printer.Append(nil, v, nil))
}

// ValueBeside is Value, but of a long list of numbers it gives only the length, and
// the first element in which that differs from another version's.
func (t *Titles) ValueBeside(v, other core.Value) string {
	list, _ := v.(*core.List)
	if !isLongRun(list) {
		return t.Value(v)
	}
	at := 0
	for rival, _ := other.(*core.List); list.PackedLike(rival) && at < min(list.Len(), rival.Len()) && list.EqualAt(at, rival, at); {
		at++
	}
	text := strconv.Itoa(list.Len()) + " elements"
	if at < list.Len() {
		text += ", with " + strconv.Itoa(at) + " = " + t.Value(list.At(at))
	}
	return text
}

// isLongRun reports whether a list is more numbers than a person can take in.
func isLongRun(list *core.List) bool { return list.IsPacked() && list.Len() > 64 }

func (t *Titles) appendRef(b []byte, ref core.Ref) []byte { return append(b, t.Path(ref, nil)...) }

// Words parts an identifier into words as the editor does: "K2_SetActorLocation"
// gives "Set Actor Location", and "bIsHUDVisible" gives "Is HUD Visible".
func Words(identifier string) string {
	s := strings.TrimPrefix(strings.TrimPrefix(identifier, "K2_"), "BP_")
	if len(s) > 1 && s[0] == 'b' && isUpper(s[1]) {
		s = s[1:]
	}
	b := make([]byte, 0, len(s)+4)
	for i := range len(s) {
		c := s[i]
		if c == '_' {
			c = ' '
		}
		if i > 0 && isUpper(c) && (isLower(s[i-1]) || isUpper(s[i-1]) && i+1 < len(s) && isLower(s[i+1]) && !isPlural(s[i:])) {
			b = append(b, ' ')
		}
		b = append(b, c)
	}
	return strings.TrimSpace(string(b))
}

// isPlural reports whether a capital is only the end of a plural, as in UVs, and not the start of Is or As.
func isPlural(s string) bool {
	return s[1] == 's' && s[0] != 'I' && s[0] != 'A' && (len(s) == 2 || !isLower(s[2]))
}

// Squeeze joins words into an identifier: "Set Timer by Event" gives "SetTimerByEvent".
func Squeeze(words string) string {
	if !strings.Contains(words, " ") {
		return words
	}
	b := make([]byte, 0, len(words))
	for word := range strings.FieldsSeq(words) {
		start := len(b)
		if b = append(b, word...); start > 0 && isLower(b[start]) {
			b[start] -= 'a' - 'A'
		}
	}
	return string(b)
}

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

// Member returns the name that a user gave a member of a user-defined struct.
// The editor stores it with a counter and a GUID: Damage_5_8C3A….
func Member(name core.Name) string {
	const guidSuffix = len("_") + 32
	s := name.String()
	if len(s) <= guidSuffix || s[len(s)-guidSuffix] != '_' || strings.Trim(s[len(s)-guidSuffix+1:], "0123456789ABCDEF") != "" {
		return s
	}
	if stem, number := core.Name(s[:len(s)-guidSuffix]).Split(); number != 0 {
		return stem
	}
	return s
}
