package merge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// Words are a conflict as the editor would show it, with no paths, IDs or spelled-out
// structs. They are for people, and may change between releases.
type Words struct {
	Place  string `json:"place"`
	Base   string `json:"base"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
}

func (m *merger) editorWords(d *dispute) Words {
	says := d.says
	for side := range says {
		if says[side] = cmp.Or(says[side], m.shown(side, d.site)); says[side] == notThere && m.shown(baseSide, d.site) != notThere {
			says[side] = "removed it"
		}
	}
	if remover := slices.Index(says[:], "removed it"); remover >= 0 && d.says[1-remover] == "" {
		if edits, differ := m.differences(d.site, [2]int{baseSide, 1 - remover}); differ {
			says[1-remover] = "changed " + edits[1]
		}
	}
	const long = 120
	if says[0] == says[1] || d.says == [2]string{} && !typed.IsImported(m.valueAt(0, d.site)) && min(len(says[0]), len(says[1])) > long {
		says = m.shownApart(d, says)
	}
	texts := shorten([3]string{cmp.Or(d.base, m.shown(baseSide, d.site)), says[m.ours], says[1-m.ours]})
	return Words{Place: cmp.Or(d.place, m.place(d.site)), Base: texts[0], Ours: texts[1], Theirs: texts[2]}
}

// shownApart words two options that read alike, or are too long to compare, by how they differ.
func (m *merger) shownApart(d *dispute, alike [2]string) [2]string {
	values := [2]core.Value{m.valueAt(0, d.site), m.valueAt(1, d.site)}
	if says, differ := m.differences(d.site, [2]int{0, 1}); differ {
		return says
	} else if alike[0] != alike[1] {
		return alike
	}
	var says [2]string
	for side, v := range values {
		switch list, _ := v.(*core.List); {
		case list.IsPacked():
			says[side] = m.titles(side).ValueBeside(v, values[1-side])
		case isRounded(v):
			says[side] = m.titles(side).Value(v)
		default:
			says[side] = alike[side] + m.ownAsset(side, d.site)
		}
	}
	if says[0] != says[1] {
		return says
	}
	return m.toldApart(d, alike[0], m.mention, m.shown)
}

// isRounded reports whether the editor shows less of a value than there is.
func isRounded(v core.Value) bool {
	switch v.(type) {
	case core.Float, core.SoftPath, core.Name:
		return true
	}
	return false
}

// ownAsset tells two assets of one name apart: it gives the folder of the first that only one side uses at a site.
func (m *merger) ownAsset(side int, site graphdiff.Site) string {
	others := references(m.document(1-side), m.valueAt(1-side, site))
	for _, ref := range references(m.document(side), m.valueAt(side, site)) {
		if o := typed.Of(m.document(side), ref); o.Import && !slices.Contains(others, ref) {
			return ", with " + o.ShortName() + " from " + path.Dir(o.Package().String())
		}
	}
	return ""
}

// detail words a value inside the thing at a site, as in "Category: Stats".
func (m *merger) detail(side int, site, inner graphdiff.Site) string {
	titles := m.titles(m.naming(inner))
	name := strings.TrimLeft(strings.TrimPrefix(titles.Mention(inner.Object, inner.Path), titles.Mention(site.Object, site.Path)), " ›")
	return strings.TrimPrefix(name+": "+m.shown(side, inner), ": ")
}

// differences names the first few things at a site of two versions that a person can see to differ.
func (m *merger) differences(site graphdiff.Site, sides [2]int) (says [2]string, differ bool) {
	const mostNamed = 3
	var values [2]core.Value
	for i, side := range sides {
		values[i] = site.Path.Find(m.document(side).Object(site.Object).Fields).Value
	}
	if values[0] == nil || values[1] == nil || typed.IsImported(values[0]) {
		return says, false
	}
	var named [2][]string
	ops := m.authored(values[0], values[1], place{object: site.Object, path: site.Path})
	for _, op := range ops[:min(len(ops), 10*mostNamed)] {
		inner := graphdiff.Site{Object: site.Object, Path: slices.Concat(site.Path, op.Path)}
		if len(op.Path) == 0 || len(named[0]) == mostNamed || m.shown(sides[0], inner) == m.shown(sides[1], inner) {
			continue
		}
		for i, side := range sides {
			named[i] = append(named[i], m.detail(side, site, inner))
		}
	}
	for side := range says {
		if says[side] = strings.Join(named[side], "; "); len(named[side]) == mostNamed && len(ops) > mostNamed {
			says[side] += fmt.Sprintf("; and %d more", len(ops)-mostNamed)
		}
	}
	return says, len(named[0]) > 0
}

func (m *merger) place(site graphdiff.Site) string {
	return m.titles(m.naming(site)).Place(site.Object, site.Path)
}

func (m *merger) mention(site graphdiff.Site) string {
	return m.titles(m.naming(site)).Mention(site.Object, site.Path)
}

// shown is what a version has at a site.
func (m *merger) shown(side int, site graphdiff.Site) string {
	return cmp.Or(m.titles(side).ShownAt(site.Object, site.Path), notThere)
}

// change says in a few words what an operation of one side does.
func (m *merger) change(side int, op core.Operation) string {
	titles, site := m.titles(side), graphdiff.Site{Object: op.Object, Path: op.Path}
	_, isID := op.New.(core.GUID)
	switch {
	case len(op.Path) == 0 && op.Kind == core.OpInsert:
		return "added " + titles.Mention(op.Object, nil)
	case len(op.Path) == 0 && op.Kind == core.OpRemove:
		return "removed " + m.titles(baseSide).Mention(op.Object, nil)
	case op.Kind == core.OpLink:
		return "gave " + titles.Mention(op.Object, op.Path[:2]) + " " + titles.Shown(core.Field{Value: op.New})
	case op.Kind == core.OpSet && !isID:
		return "set " + titles.Mention(op.Object, op.Path) + " to " + m.shown(side, site)
	}
	return "changed " + titles.Mention(op.Object, op.Path)
}
