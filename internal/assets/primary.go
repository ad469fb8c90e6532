package assets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// A Primary is an asset that the Asset Manager can load by its id.
type Primary struct {
	ID ID
	// Node is negative for a dynamic asset without a package.
	Node  index.NodeID
	Rules Rules
	// Source is the setting that registers it, and RuleSource the last that changes its rules.
	Source, RuleSource ini.Pos
	// EditorOnly keeps the asset's own package out of a build.
	EditorOnly bool
	// OfEditorType says that its type is editor-only. Its rules then keep packages out and give them chunks, and bring none in.
	OfEditorType bool
	Bundles      []Bundle
}

// A Bundle is a named list of packages that a primary asset can load with it.
type Bundle struct {
	Name     string
	Packages []string
}

var declaredSource = ini.Pos{File: config.FileName}

func (m *Model) register() error {
	m.byID, m.byNode, m.unexamined = map[string]*Primary{}, map[index.NodeID]*Primary{}, map[index.NodeID][]*Scan{}
	if err := m.addDeclaredScans(); err != nil {
		return err
	}
	m.addFeatureScans()
	passedOver := map[index.NodeID]string{}
	for i := range m.settings.scans {
		m.scan(&m.settings.scans[i], passedOver)
	}
	for _, node := range slices.Sorted(maps.Keys(passedOver)) {
		if m.byNode[node] == nil {
			m.noteOn(node, CodeNotRegistered, "%s", passedOver[node])
		}
	}
	if err := m.addDynamic(); err != nil {
		return err
	}
	for _, o := range m.settings.overrides {
		if p := m.Primary(o.id); p != nil {
			p.Rules, p.RuleSource = p.Rules.overriddenBy(o.rules), o.source
		}
	}
	slices.SortFunc(m.Primaries, func(a, b *Primary) int {
		return cmp.Or(cmp.Compare(a.ID.Type, b.ID.Type), cmp.Compare(a.ID.Name, b.ID.Name))
	})
	return nil
}

// Primary returns the asset with an id, following redirects, or nil.
func (m *Model) Primary(id ID) *Primary {
	if p := m.byID[m.settings.currentID(id).key()]; p != nil {
		return p
	}
	return m.byID[id.key()]
}

// scanOf returns the first scan for a type, whose rules hold for all of that type.
func (m *Model) scanOf(kind string) *Scan {
	i := slices.IndexFunc(m.settings.scans, func(s Scan) bool { return strings.EqualFold(s.Type, kind) })
	if i < 0 {
		return nil
	}
	return &m.settings.scans[i]
}

func (m *Model) addDeclaredScans() error {
	for _, d := range m.declared.Scan {
		if !m.isFor(d.Project) {
			continue
		}
		s := Scan{Type: d.Type, BaseClass: d.BaseClass, Blueprints: d.Blueprints, Rules: defaultRules(), Source: declaredSource}
		if known := m.scanOf(d.Type); known != nil && d.BaseClass == "" {
			s.BaseClass, s.Blueprints, s.EditorOnly = known.BaseClass, known.Blueprints, known.EditorOnly
		} else if d.BaseClass == "" {
			return diag.New(config.Invalid, "assets.scan: the settings of %s have no type %q", m.Project.Name, d.Type).
				In(config.FileName).WithRemedy("give its class, or the project that it is for")
		}
		for _, dir := range d.Directories {
			s.Directories = append(s.Directories, contentPath(dir))
		}
		m.settings.scans = append(m.settings.scans, s)
	}
	return nil
}

func (m *Model) scan(s *Scan, passedOver map[index.NodeID]string) {
	if isNone(s.BaseClass) {
		return
	}
	var nodes []index.NodeID
	for _, name := range slices.Concat(s.Directories, s.Assets) {
		nodes = append(nodes, m.named(name)...)
	}
	base := redirect.ClassKey(s.BaseClass)
	answers := map[string]kinship{}
	derives := func(class string) kinship {
		answer, ok := answers[class]
		if !ok {
			answer = m.derives(class, base)
			answers[class] = answer
		}
		return answer
	}
	for _, node := range nodes {
		pkg := m.file(node)
		if m.byNode[node] != nil || slices.ContainsFunc(m.settings.excluded, func(dir string) bool { return dir != "" && within(m.name(node), dir) }) {
			continue
		}
		var class string
		switch {
		case pkg.State != index.Known && pkg.IsLevel():
			class = "world"
		case pkg.State != index.Known:
			if base != "world" {
				m.unexamined[node] = append(m.unexamined[node], s)
			}
			continue
		case isRedirector(pkg) || s.Blueprints && pkg.Parent == "":
			continue
		case s.Blueprints:
			class = redirect.ClassKey(pkg.Parent)
		default:
			class = m.classOf(node)
		}
		answer := derives(class)
		if answer == undecided && s.Blueprints && derives(redirect.ClassKey(pkg.NativeParent)) == derived {
			answer = derived
		}
		// The saved type decides what ancestry cannot.
		if answer == derived || answer == undecided && m.savedAs(pkg, s.Type) {
			if reason := m.admit(s, node); reason != "" {
				passedOver[node] = reason
			}
		}
	}
}

func (m *Model) savedAs(pkg *index.Package, kind string) bool {
	return strings.EqualFold(m.settings.types.Follow(pkg.PrimaryType), kind) || strings.EqualFold(pkg.PrimaryType, kind)
}

// admit registers a package that a scan found, or says why the engine would not.
func (m *Model) admit(s *Scan, node index.NodeID) (reason string) {
	pkg, first := m.file(node), m.scanOf(s.Type)
	id := ID{first.Type, cmp.Or(pkg.Object, baseName(m.name(node)))}
	switch tagged := !isNone(pkg.PrimaryType) && !isNone(pkg.PrimaryName); {
	case pkg.IsLevel() && strings.EqualFold(s.Type, mapType):
		id.Name = m.name(node)
	case tagged && m.savedAs(pkg, s.Type):
		id.Name = pkg.PrimaryName
	case m.settings.managerNames:
	case tagged:
		return fmt.Sprintf("is scanned for as %s but saved as %s:%s, so the engine ignores it", s.Type, pkg.PrimaryType, pkg.PrimaryName)
	case !m.settings.guessNames:
		return fmt.Sprintf("is scanned for as %s but has no id saved in it, and bShouldGuessTypeAndNameInEditor is off", s.Type)
	}
	p := &Primary{ID: id, Node: node, Rules: first.Rules, Source: s.Source, RuleSource: first.Source, EditorOnly: s.EditorOnly, OfEditorType: s.EditorOnly}
	var err error
	if p.Bundles, err = parseBundles(pkg.Bundles); err != nil {
		m.noteOn(node, CodeUnreadable, "its bundles cannot be read: %v", err)
	}
	if m.derives(m.classOf(node), redirect.ClassKey(labelType)) == derived {
		m.readLabel(p)
	}
	m.add(p)
	return ""
}

func (m *Model) add(p *Primary) {
	if p.Node != noNode {
		m.byNode[p.Node] = p
	}
	if first := m.byID[p.ID.key()]; first != nil {
		m.duplicates = append(m.duplicates, p)
		m.Notes = append(m.Notes, noteAt(CodeDuplicateID, ini.Pos{File: m.fileOf(p)}, "%s is also the id of %s, and only that one counts here", p.ID, m.fileOf(first)))
		return
	}
	m.byID[p.ID.key()] = p
	m.Primaries = append(m.Primaries, p)
}

// fileOf returns where a primary asset is defined.
func (m *Model) fileOf(p *Primary) string {
	if p.Source == declaredSource && m.byNode[p.Node] != p || p.Node == noNode {
		return config.FileName
	}
	return m.file(p.Node).Path
}

func (m *Model) addDynamic() error {
	for _, d := range m.declared.Dynamic {
		if !m.isFor(d.Project) {
			continue
		}
		id, err := ParseID(d.ID)
		p := &Primary{ID: id, Node: m.find(redirect.PackageOf(d.Package)), Rules: defaultRules(), Source: declaredSource, RuleSource: declaredSource}
		if known := m.scanOf(id.Type); known != nil {
			p.ID.Type, p.Rules = known.Type, known.Rules
		}
		if d.Chunk != nil {
			p.Rules.Chunk = *d.Chunk
		}
		if d.Priority != nil {
			p.Rules.Priority = *d.Priority
		}
		if d.Cook != "" && err == nil {
			p.Rules.Cook, err = parseCookRule(d.Cook)
		}
		if err != nil {
			return diag.New(config.Invalid, "assets.dynamic: %w", err).In(config.FileName)
		}
		for _, name := range slices.Sorted(maps.Keys(d.Bundles)) {
			p.Bundles = append(p.Bundles, newBundle(name, d.Bundles[name]))
		}
		m.add(p)
	}
	return nil
}

// newBundle lists the packages of some objects. Classes of C++ have none.
func newBundle(name string, objects []string) Bundle {
	b := Bundle{Name: name}
	for _, object := range objects {
		if pkg := redirect.PackageOf(object); pkg != "" && !isScript(pkg) {
			b.Packages = append(b.Packages, pkg)
		}
	}
	slices.Sort(b.Packages)
	b.Packages = slices.Compact(b.Packages)
	return b
}

// parseBundles reads the tag AssetBundleData. A bundle's list is BundleAssets
// before 5.1 and AssetPaths later; some releases write both.
func parseBundles(tag string) ([]Bundle, error) {
	data, err := ini.ParseValue(tag)
	list, _ := data.Field(typed.FieldBundles)
	var bundles []Bundle
	for _, entry := range list.Items {
		name, _ := entry.Field(typed.FieldBundleName)
		old, _ := entry.Field(typed.FieldBundleAssets)
		now, _ := entry.Field(typed.FieldBundlePaths)
		var objects []string
		for _, item := range slices.Concat(old.Items, now.Items) {
			if pkg, ok := item.Field(typed.FieldBundlePackage); ok {
				item = pkg
			}
			objects = append(objects, item.Text)
		}
		bundles = append(bundles, newBundle(name.Text, objects))
	}
	slices.SortStableFunc(bundles, func(a, b Bundle) int { return cmp.Compare(a.Name, b.Name) })
	return bundles, err
}

// held returns an asset's own package and those of its bundles that choose accepts.
func (m *Model) held(p *Primary, choose func(bundle string) bool) []index.NodeID {
	var nodes []index.NodeID
	if p.Node != noNode {
		nodes = append(nodes, p.Node)
	}
	for _, b := range p.Bundles {
		if choose(b.Name) {
			nodes = append(nodes, m.findAll(b.Packages)...)
		}
	}
	return nodes
}

func (m *Model) findAll(names []string) []index.NodeID {
	nodes := make([]index.NodeID, 0, len(names))
	for _, name := range names {
		if node := m.find(name); node != noNode {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func everyBundle(string) bool { return true }

func noBundle(string) bool { return false }
