package merge

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

const notThere = "(not there)"

// inWords makes one Conflict of disputes that get one answer.
func (m *merger) inWords(disputes []*dispute) Conflict {
	first := m.partInWords(disputes[0])
	c := Conflict{
		Code: disputes[0].code, Path: first.Path, Message: first.Message, Base: first.Base, Ours: first.Ours, Theirs: first.Theirs,
		Words: first.Words, Site: first.Site, Cause: disputes[0].cause,
	}
	for _, d := range disputes[1:] {
		c.Also = append(c.Also, m.partInWords(d))
	}
	return c
}

func (m *merger) partInWords(d *dispute) Part {
	says := d.says
	for side := range says {
		says[side] = cmp.Or(says[side], m.describe(side, d.site))
	}
	if says[0] == says[1] {
		says = m.toldApart(d, says[0], m.path, m.describe)
	}
	texts := shorten([3]string{cmp.Or(d.base, m.describe(baseSide, d.site)), says[m.ours], says[1-m.ours]})
	return Part{Path: cmp.Or(d.path, m.path(d.site)), Message: d.message, Base: texts[0], Ours: texts[1], Theirs: texts[2], Words: m.editorWords(d), Site: d.site}
}

// toldApart adds to two options that read alike the first thing in which they differ.
func (m *merger) toldApart(d *dispute, text string, name func(graphdiff.Site) string, spell func(int, graphdiff.Site) string) (says [2]string) {
	sites := append([]graphdiff.Site{d.site}, d.also...)
	for _, site := range sites {
		values := [2]core.Value{m.valueAt(0, site), m.valueAt(1, site)}
		// Two objects of one title, each of which only one side has here.
		var own [2]core.Ref
		for _, ref := range account.Disputed(values[:]...) {
			for side := range own {
				if own[side] == core.None && slices.Contains(references(m.document(side), values[side]), ref) {
					own[side] = ref
				}
			}
		}
		if own[0] != core.None && own[1] != core.None {
			for side := range says {
				says[side] = text + ", " + m.mark(side, own[side], own[1-side])
			}
		} else if ops := m.authored(values[0], values[1], place{object: site.Object, path: site.Path}); len(ops) > 0 {
			inner := graphdiff.Site{Object: site.Object, Path: slices.Concat(site.Path, ops[0].Path)}
			for side := range says {
				says[side] = text + ", with " + name(inner) + " = " + spell(side, inner)
			}
		}
		if says[0] != says[1] {
			return says
		}
	}
	if len(sites) > 1 {
		// Each side has its own one of two things that share a name.
		own := [2]core.Ref{sites[0].Object, sites[1].Object}
		if !m.document(0).Object(own[0]).Exists() || !m.document(1).Object(own[1]).Exists() {
			own[0], own[1] = own[1], own[0]
		}
		for side := range says {
			says[side] = text + ", " + m.mark(side, own[side], own[1-side])
		}
	}
	if says[0] == says[1] {
		return [2]string{text + ", as " + m.sideOf(0).String() + " made it", text + ", as " + m.sideOf(1).String() + " made it"}
	}
	return says
}

// mark says how a side's object differs from the other side's of the same title.
func (m *merger) mark(side int, ref, other core.Ref) string {
	own, rival := typed.Of(m.document(side), ref), typed.Of(m.document(1-side), other)
	if box := own.Node().Box(); own.IsNode() && box != rival.Node().Box() {
		return fmt.Sprintf("the one at %d, %d", box.X, box.Y)
	}
	if own.IsGraph() && len(own.Graph().Nodes()) != len(rival.Graph().Nodes()) {
		return fmt.Sprintf("the one with %d nodes", len(own.Graph().Nodes()))
	}
	first, second := own, rival
	if side == 1 {
		first, second = rival, own
	}
	for _, op := range m.authored(first.Fields, second.Fields, place{object: first.Ref}) {
		if _, isRef := cmp.Or(op.Old, op.New).(core.Ref); !isRef && op.Kind == core.OpSet {
			return "with " + m.titles(side).Mention(ref, op.Path) + " = " + m.shown(side, graphdiff.Site{Object: ref, Path: op.Path})
		}
	}
	return "the one that " + m.sideOf(side).String() + " has"
}

// wholeConflict records a conflict about the package as a whole, and returns the side to take.
func (m *merger) wholeConflict(code Code, message string) int {
	count := func(side int) string {
		changes := m.reported[side].Changes
		if doc := m.inputs[side]; typed.Of(doc, doc.Asset()).IsRedirector() {
			return "the whole package of " + m.sideOf(side).String() + ", which is a redirector that a move left behind"
		}
		if at := slices.IndexFunc(changes, addsWork); at >= 0 && code != NoBase {
			return "the whole package of " + m.sideOf(side).String() + ", which " + m.change(side, changes[at]) + more(len(changes)-1)
		}
		return "the whole package of " + m.sideOf(side).String()
	}
	c := Conflict{ID: newID(map[string]bool{}, string(code)), Code: code, Message: message, Base: "the whole package", Ours: count(m.ours), Theirs: count(1 - m.ours)}
	if code == NoBase {
		c.Base = notThere
	}
	c.Words = Words{Base: c.Base, Ours: c.Ours, Theirs: c.Theirs}
	if m.choose != nil {
		c.Taken = m.choose(c)
	}
	m.whole = []Conflict{c}
	return m.sideNumber(c.Taken)
}

func more(changes int) string {
	switch changes {
	case 0:
		return ""
	case 1:
		return ", and made 1 more change"
	}
	return fmt.Sprintf(", and made %d more changes", changes)
}

// newID makes an id from a site and not from its words, since two nodes can have one title.
func newID(taken map[string]bool, key string) (id string) {
	hash := fnv.New32a()
	for id == "" || taken[id] {
		_, _ = hash.Write([]byte(key)) // A hash does not fail.
		id = fmt.Sprintf("%08x", hash.Sum32())[:6]
	}
	taken[id] = true
	return id
}

// baseSide stands for the base where a side is expected.
const baseSide = 2

func (m *merger) document(side int) *core.Document {
	if side == baseSide {
		return m.base
	}
	return m.diffs[side].New
}

func (m *merger) titles(side int) *title.Titles {
	if m.titleCache[side] == nil {
		m.titleCache[side] = title.New(m.document(side))
	}
	return m.titleCache[side]
}

func (m *merger) path(site graphdiff.Site) string {
	return m.titles(m.naming(site)).Path(site.Object, site.Path)
}

// naming returns the first version that has a value at a site.
func (m *merger) naming(site graphdiff.Site) int {
	best, bestDepth := baseSide, -1
	for _, side := range [...]int{baseSide, 0, 1} {
		if o := m.document(side).Object(site.Object); o.Exists() {
			depth := len(site.Path)
			for depth > 0 && site.Path[:depth].Find(o.Fields).Value == nil {
				depth--
			}
			if depth > bestDepth {
				best, bestDepth = side, depth
			}
		}
	}
	return best
}

// describe spells what a version has at a site.
func (m *merger) describe(side int, site graphdiff.Site) string {
	titles, doc := m.titles(side), m.document(side)
	o := doc.Object(site.Object)
	if !o.Exists() {
		return notThere
	}
	if len(site.Path) == 0 {
		return string(titles.Kind(o.Ref)) + " " + string(literal.AppendString(nil, titles.Object(o.Ref)))
	}
	v := site.Path.Find(o.Fields).Value
	if v == nil && site.Path[len(site.Path)-1].Kind != core.StepField {
		return notThere
	}
	if list, _ := v.(*core.List); list.IsPacked() {
		beside := [...]int{0: 1, 1: 0, baseSide: 0}
		return titles.ValueBeside(v, m.valueAt(beside[side], site))
	}
	return describeValue(titles, doc, v)
}

// shorten cuts long values of the base and the sides down to where the sides first differ.
func shorten(texts [3]string) [3]string {
	const longest, context = 300, 40
	ours, theirs := []rune(texts[1]), []rune(texts[2])
	shared := 0
	for shared < min(len(ours), len(theirs)) && ours[shared] == theirs[shared] {
		shared++
	}
	for i, text := range texts {
		runes := []rune(text)
		if shared > longest-context && len(runes) > shared-context {
			runes = append([]rune{'…'}, runes[shared-context:]...)
		}
		if len(runes) > longest {
			runes = append(runes[:longest], '…')
		}
		texts[i] = string(runes)
	}
	return texts
}

// describeValue spells wires by the nodes and pins that they lead to.
func describeValue(titles *title.Titles, doc *core.Document, v core.Value) string {
	switch v := v.(type) {
	case *core.List:
		if items := v.Items(); len(items) > 0 && graphdiff.EndOf(items[0]).Pin != (core.GUID{}) {
			ends := make([]string, len(items))
			for i, link := range items {
				ends[i] = describeValue(titles, doc, link)
			}
			return strings.Join(ends, ", ")
		}
	case *core.Struct:
		if v.Label() == typed.LabelLink {
			site := graphdiff.PinSite(graphdiff.EndOf(v))
			return "a wire to " + titles.Path(site.Object, site.Path)
		}
		if v.Label() == typed.LabelPin {
			text := "pin " + title.Pin(v) + ": " + titles.PinType(v.Struct(typed.FieldPinType))
			if links := v.Items(typed.FieldPinLinks); len(links) > 0 {
				return text + ", with " + describeValue(titles, doc, v.Get(typed.FieldPinLinks))
			} else if value := titles.PinDefault(v); value != "" {
				return text + " = " + value
			}
			return text
		}
	}
	return titles.Value(v)
}

// fieldCause is that of a conflict in a property of a level's actor or of its component.
// Without a path it is that of an object which the side added there.
func (m *merger) fieldCause(side int, at place) Cause {
	doc := m.document(side)
	inActor := slices.ContainsFunc(doc.Lineage(at.object), func(ref core.Ref) bool { return typed.Of(doc, ref).IsActor() })
	if !inActor {
		return Cause{}
	} else if len(at.path) == 0 {
		return Cause{Class: doc.ClassName(at.object)}
	}
	return Cause{Class: doc.ClassName(at.object), Field: at.path[0].Name}
}
