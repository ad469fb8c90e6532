package merge

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// clash is a conflict before it is put into words.
type clash struct {
	code    Code
	site    graphdiff.Site
	message string
	// says gives a side's part, where that is not the value at the site.
	says [2]string
	// path and base stand in for the site's, where those would tell a person nothing.
	path, base string
}

// conflict records a clash, and returns the side that wins it.
func (m *merger) conflict(c clash) int {
	key := string(c.code) + graphdiff.Flaw{Sites: []graphdiff.Site{c.site}}.Key() + fmt.Sprint(positions(c.site.Path))
	if winner, seen := m.decided[key]; seen {
		return winner
	}
	for side, text := range c.says {
		if text == "" {
			c.says[side] = m.describe(m.titles(side), m.diffs[side].New, c.site)
		}
	}
	if c.says[0] == c.says[1] && strings.HasPrefix(c.says[0], "@") {
		c.says[0] = "its own " + c.says[0]
		c.says[1] = c.says[0]
	}
	texts := shorten([3]string{cmp.Or(c.base, m.describe(m.titles(baseSide), m.base, c.site)), c.says[m.ours], c.says[1-m.ours]})
	winner := m.record(Conflict{
		Code: c.code, Path: cmp.Or(c.path, m.path(c.site)), Message: c.message, Site: c.site, Base: texts[0], Ours: texts[1], Theirs: texts[2],
	}, key)
	m.decided[key] = winner
	return winner
}

func positions(path core.Path) (indices []int32) {
	for _, step := range path {
		indices = append(indices, step.Index)
	}
	return indices
}

func (m *merger) wholeConflict(code Code, message string) int {
	count := func(side int) string {
		if changes := len(m.diffs[side].Changes); changes != 1 {
			return fmt.Sprintf("the whole package, with %d changes", changes)
		}
		return "the whole package, with 1 change"
	}
	base := "the whole package"
	if code == NoBase {
		base = "(not there)"
	}
	return m.record(Conflict{Code: code, Message: message, Base: base, Ours: count(m.ours), Theirs: count(1 - m.ours)}, string(code))
}

// record makes the id from the site and not from its words: two nodes can have one
// title, and a choice can take away the conflict about the first.
func (m *merger) record(c Conflict, key string) int {
	hash := fnv.New32a()
	for c.ID == "" || m.hasConflict(c.ID) {
		_, _ = hash.Write([]byte(key + c.Path)) // A hash does not fail.
		c.ID = fmt.Sprintf("%08x", hash.Sum32())[:6]
	}
	if m.choose != nil {
		c.Taken = m.choose(c)
	}
	m.conflicts, m.decided[c.ID] = append(m.conflicts, c), 0
	if c.Taken == Ours {
		return m.ours
	}
	return 1 - m.ours
}

func (m *merger) hasConflict(id string) bool { _, taken := m.decided[id]; return taken }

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

// path names a site by the first Document that has a value there.
func (m *merger) path(site graphdiff.Site) string {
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
	return m.titles(best).Path(site.Object, site.Path)
}

func (m *merger) describe(titles *title.Titles, doc *core.Document, site graphdiff.Site) string {
	o := doc.Object(site.Object)
	if !o.Exists() {
		return "(not there)"
	}
	if len(site.Path) == 0 {
		return string(titles.Kind(o.Ref)) + " " + string(literal.AppendString(nil, titles.Object(o.Ref)))
	}
	v := site.Path.Find(o.Fields).Value
	if v == nil && site.Path[len(site.Path)-1].Kind != core.StepField {
		return "(not there)"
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
		if v.Label() == "PinLink" {
			site := graphdiff.PinSite(graphdiff.EndOf(v))
			return "a wire to " + titles.Path(site.Object, site.Path)
		}
		if v.Label() == "Pin" {
			text := "pin " + title.Pin(v) + ": " + titles.PinType(v.Struct("Type"))
			if links := v.Items("LinkedTo"); len(links) > 0 {
				return text + ", with " + describeValue(titles, doc, v.Get("LinkedTo"))
			} else if value := titles.PinDefault(v); value != "" {
				return text + " = " + value
			}
			return text
		}
	}
	return titles.Value(v)
}

// change says in a few words what an operation of one side does.
func (m *merger) change(side int, op core.Operation) string {
	titles := m.titles(side)
	switch {
	case len(op.Path) == 0 && op.Kind == core.OpInsert:
		return "added " + titles.Path(op.Object, nil)
	case len(op.Path) == 0 && op.Kind == core.OpRemove:
		return "removed " + m.titles(baseSide).Path(op.Object, nil)
	case op.Kind == core.OpLink:
		return "gave " + titles.Path(op.Object, op.Path[:2]) + " " + describeValue(titles, m.document(side), op.New)
	case op.Kind == core.OpSet:
		return "set " + titles.Path(op.Object, op.Path) + " to " + m.describe(titles, m.document(side), graphdiff.Site{Object: op.Object, Path: op.Path})
	}
	return "changed " + titles.Path(op.Object, op.Path)
}
