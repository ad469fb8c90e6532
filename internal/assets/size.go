package assets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/view/table"
	"github.com/git-nuif/git-nuif/internal/view/treemap"
)

// hardLoad selects what comes into memory with a package.
const hardLoad = index.Hard | index.Owned

// A Grouping says what one row of sizes stands for.
type Grouping string

// The groupings.
const (
	ByAsset   Grouping = "asset"
	ByBundle  Grouping = "bundle"
	ByType    Grouping = "type"
	ByChunk   Grouping = "chunk"
	ByPackage Grouping = "package"
)

// SizeQuery chooses what to measure. Without assets or types it is every primary asset, or for
// ByChunk and ByPackage the whole build.
type SizeQuery struct {
	By Grouping
	// Assets are as Model.Subject reads them from the folder Dir.
	Assets []string
	Dir    string
	Types  []string
	// Hard leaves out all that a hard load does not bring in.
	Hard bool

	// lenient passes over assets and types that the model lacks, as one of two revisions may.
	lenient bool
}

// A group is the packages that one row is about.
type group struct {
	name string
	own  []index.NodeID
	// bundled are loaded on request.
	bundled []index.NodeID
	// closed groups count nothing beyond their own packages.
	closed bool
}

// A SizeRow is the size of one asset, bundle, type, chunk or package.
type SizeRow struct {
	Name string `json:"name"`
	Own  int64  `json:"ownBytes"`
	// Hard adds what a hard load brings into memory, and Inclusive also bundles and soft references.
	Hard      int64 `json:"hardBytes"`
	Inclusive int64 `json:"inclusiveBytes"`
	// Packages is how many Inclusive counts. The references of Unread of them are not known, so it is a lower bound.
	Packages int `json:"packages"`
	Unread   int `json:"unread,omitempty"`
}

// Cells makes it a table.Row.
func (r SizeRow) Cells() []table.Cell {
	var unread []int
	if r.Unread > 0 {
		unread = []int{r.Unread}
	}
	return []table.Cell{
		table.Text("name", r.Name), table.Bytes("own", r.Own), table.Bytes("hard", r.Hard),
		table.Bytes("inclusive", r.Inclusive), table.Int("packages", r.Packages), table.Ints("unread", unread),
	}
}

// Size reports bytes on disk, the largest first.
func (m *Model) Size(q SizeQuery) (*Report[SizeRow], error) {
	groups, err := m.groups(q)
	if err != nil {
		return nil, err
	}
	w := m.newWalk()
	counted := make([]bool, m.Graph.Files)
	var total int64
	rows := make([]SizeRow, len(groups))
	for i, g := range groups {
		rows[i] = SizeRow{Name: g.name, Own: m.bytes(w.search(g.own, along(index.Owned))), Hard: m.bytes(g.reach(w, true))}
		if q.By == ByPackage {
			rows[i].Own = m.bytes(g.own)
		}
		all := g.reach(w, q.Hard)
		rows[i].Inclusive, rows[i].Packages = m.bytes(all), len(all)
		for _, node := range all {
			if m.isUnknown(node) {
				rows[i].Unread++
			}
			if !counted[node] {
				counted[node], total = true, total+m.file(node).Size
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b SizeRow) int {
		if q.By == ByPackage {
			return cmp.Compare(b.Own, a.Own)
		}
		return cmp.Compare(b.Inclusive, a.Inclusive)
	})
	return NewReport(m, rows, fmt.Sprintf("%s, %s in all, counting each package once.", plaintext.Count(len(rows), string(q.By)), plaintext.Size(total))), nil
}

func (g group) reach(w *walk, hard bool) []index.NodeID {
	switch {
	case g.closed:
		return w.search(g.own, along(0))
	case hard:
		return w.search(g.own, along(hardLoad))
	}
	return w.search(slices.Concat(g.own, g.bundled), along(index.InGame))
}

func (m *Model) subjects(q SizeQuery) ([]Subject, error) {
	var subjects []Subject
	for _, text := range q.Assets {
		s, err := m.Subject(text, q.Dir)
		if err == nil {
			err = m.NeedFile(s)
		}
		if err == nil {
			subjects = append(subjects, s)
		} else if !q.lenient {
			return nil, err
		}
	}
	types := q.Types
	if q.whole() {
		types = m.types()
	}
	for _, kind := range types {
		found, err := m.OfType(kind)
		if err != nil && !q.lenient {
			return nil, err
		}
		for _, p := range found {
			subjects = append(subjects, Subject{p, p.Node})
		}
	}
	return subjects, nil
}

func (q SizeQuery) whole() bool { return len(q.Assets)+len(q.Types) == 0 }

func (m *Model) groupOf(s Subject) group {
	if s.Primary == nil {
		return group{name: m.Name(s), own: []index.NodeID{s.Node}}
	}
	return group{name: m.Name(s), own: m.held(s.Primary, noBundle), bundled: m.held(s.Primary, everyBundle)}
}

func (m *Model) groups(q SizeQuery) ([]group, error) {
	subjects, err := m.subjects(q)
	if err != nil {
		return nil, err
	}
	var groups []group
	place := map[string]int{}
	add := func(name string, g group) {
		if _, ok := place[name]; !ok {
			place[name], groups = len(groups), append(groups, group{name: name, closed: g.closed})
		}
		to := &groups[place[name]]
		to.own, to.bundled = append(to.own, g.own...), append(to.bundled, g.bundled...)
	}
	switch q.By {
	case ByAsset:
		for _, s := range subjects {
			add(m.Name(s), m.groupOf(s))
		}
	case ByType:
		for _, s := range subjects {
			if s.Primary != nil {
				add(s.Primary.ID.Type, m.groupOf(s))
			} else {
				add("secondary", m.groupOf(s))
			}
		}
	case ByBundle:
		for _, s := range subjects {
			for _, b := range cmp.Or(s.Primary, &Primary{}).Bundles {
				add(m.Name(s)+" "+b.Name, group{own: m.findAll(b.Packages)})
			}
		}
	case ByPackage:
		for _, node := range m.measured(q, subjects) {
			// Following every package's references would take a time that grows with the square of a game.
			add(m.name(node), group{own: []index.NodeID{node}, closed: true})
		}
	case ByChunk:
		contents := map[int][]index.NodeID{}
		for _, node := range m.measured(q, subjects) {
			for _, chunk := range m.cookedChunks(node) {
				contents[chunk] = append(contents[chunk], node)
			}
		}
		for _, chunk := range slices.Sorted(maps.Keys(contents)) {
			add(chunkName(chunk), group{own: contents[chunk], closed: true})
		}
	default:
		return nil, diag.New(diag.Usage, "sizes cannot be grouped by %q", q.By).WithRemedy("use asset, bundle, type, chunk or package")
	}
	return groups, nil
}

func chunkName(chunk int) string { return fmt.Sprint("chunk ", chunk) }

// measured returns the whole build, or all that some subjects reach.
func (m *Model) measured(q SizeQuery, subjects []Subject) []index.NodeID {
	if q.whole() {
		return slices.Sorted(slices.Values(m.cook().reached))
	}
	var all group
	for _, s := range subjects {
		g := m.groupOf(s)
		all.own, all.bundled = append(all.own, g.own...), append(all.bundled, g.bundled...)
	}
	return slices.Sorted(slices.Values(all.reach(m.newWalk(), q.Hard)))
}

// Treemap returns the groups of Size, each with the folders and packages that it counts.
func (m *Model) Treemap(q SizeQuery) (*treemap.Map, error) {
	groups, err := m.groups(q)
	if err != nil {
		return nil, err
	}
	if q.By == ByPackage {
		all := group{name: m.Project.Name, closed: true}
		for _, g := range groups {
			all.own = append(all.own, g.own...)
		}
		groups = []group{all}
	}
	page := &treemap.Map{Title: fmt.Sprintf("%s: size by %s", m.Project.Name, q.By), Subtitle: m.Revision() + ". " + Prediction}
	w := m.newWalk()
	place := map[index.NodeID]int{}
	for _, g := range groups {
		entry := treemap.Group{Name: g.name}
		for _, node := range g.reach(w, q.Hard) {
			if _, ok := place[node]; !ok {
				place[node] = len(page.Packages)
				page.Packages = append(page.Packages, treemap.Package{
					Name: strings.TrimPrefix(m.name(node), "/"), Class: cmp.Or(m.className(node), m.status(m.name(node))), Bytes: m.file(node).Size,
				})
			}
			entry.Packages = append(entry.Packages, place[node])
		}
		page.Groups = append(page.Groups, entry)
	}
	for _, note := range m.Notes {
		page.Notes = append(page.Notes, note.String())
	}
	return page, nil
}
