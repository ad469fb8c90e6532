package assets

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// The bundles that a label makes.
const (
	explicitBundle  = "Explicit"
	directoryBundle = "Directory"
)

// properties decodes a package's asset. Labels and game features keep their rules there and not in the header.
func (m *Model) properties(node index.NodeID) (*core.Struct, error) {
	f, err := m.snap.Open(m.file(node).Path)
	if err != nil {
		return nil, errors.New(diag.From(err).Message)
	}
	defer f.Close()
	doc, err := codec.Decode(f, f.Size())
	if err != nil {
		return nil, err
	}
	asset := doc.Object(doc.Asset())
	if !asset.Exists() {
		return nil, errors.New("the package has no asset")
	}
	for _, name := range []core.Name{typed.FieldRules, typed.FieldLabelAssets, typed.FieldLabelBlueprints, typed.FieldScans} {
		if _, opaque := asset.Fields.Get(name).(*core.Opaque); opaque {
			return nil, errors.New(name.String() + " cannot be decoded")
		}
	}
	return asset.Fields, nil
}

// readLabel gives a label its own rules, and bundles of what it covers now: the saved ones date from its last save.
func (m *Model) readLabel(p *Primary) {
	m.isLabel[p.Node] = true
	fields, err := m.properties(p.Node)
	var rules Rules
	if err == nil {
		// Unless it says otherwise, a label has the lowest priority and covers only what it names.
		rules, err = rulesOf(fields.Struct(typed.FieldRules), Rules{Priority: 0, Chunk: unset})
	}
	if err != nil {
		m.noteOn(p.Node, CodeUnreadable, "the label's rules are not applied: %v", err)
		return
	}
	p.Rules, p.RuleSource = p.Rules.overriddenBy(rules), ini.Pos{File: m.file(p.Node).Path}
	p.EditorOnly = p.EditorOnly || !fields.Bool(typed.FieldLabelAtRuntime)
	// A collection's members are kept outside the package, so its saved bundle stays.
	p.Bundles = slices.DeleteFunc(p.Bundles, func(b Bundle) bool { return b.Name == explicitBundle || b.Name == directoryBundle })
	if fields.Bool(typed.FieldLabelsDirectory) {
		var names []string
		for _, node := range m.below(folderOf(m.name(p.Node))) {
			if node != p.Node {
				names = append(names, m.name(node))
			}
		}
		p.Bundles = append(p.Bundles, newBundle(directoryBundle, names))
	}
	if named := pathsOf(slices.Concat(fields.Items(typed.FieldLabelAssets), fields.Items(typed.FieldLabelBlueprints))); len(named) > 0 {
		p.Bundles = append(p.Bundles, newBundle(explicitBundle, named))
	}
}

func rulesOf(s *core.Struct, rules Rules) (_ Rules, err error) {
	if s.Get(typed.FieldRulePriority) != nil {
		rules.Priority = int(s.Int(typed.FieldRulePriority))
	}
	if s.Get(typed.FieldRuleChunk) != nil {
		rules.Chunk = int(s.Int(typed.FieldRuleChunk))
	}
	if s.Get(typed.FieldRuleRecursive) != nil {
		rules.Recursive = s.Bool(typed.FieldRuleRecursive)
	}
	if s.Get(typed.FieldRuleCook) != nil {
		rules.Cook, err = parseCookRule(s.Text(typed.FieldRuleCook))
	}
	return rules, err
}

func pathsOf(values []core.Value) []string {
	var paths []string
	for _, v := range values {
		switch v := v.(type) {
		case core.SoftPath:
			paths = append(paths, v.String())
		case core.String:
			paths = append(paths, string(v))
		case *core.Struct:
			paths = append(paths, v.Text(typed.FieldDirectoryPath))
		}
	}
	return paths
}

// addFeatureScans does what activating the project's game feature plugins would:
// each has its data at the top of its content, and that lists more folders to scan.
func (m *Model) addFeatureScans() {
	features := m.scanOf(featureType)
	if features == nil {
		return
	}
	own := *features
	own.Directories, own.Assets = nil, nil
	for _, plugin := range m.Project.Plugins {
		if !within(plugin.Dir, path.Join(m.Project.Dir, "Plugins", "GameFeatures")) {
			continue
		}
		mount := "/" + plugin.Name
		for _, name := range []string{mount + mount, mount + "/" + featureType} {
			if node := m.find(name); node != noNode {
				own.Assets = append(own.Assets, name)
				m.readFeature(node, mount)
			}
		}
	}
	m.settings.scans = append(m.settings.scans, own)
}

func (m *Model) readFeature(node index.NodeID, mount string) {
	if m.file(node).State != index.Known {
		return
	}
	fields, err := m.properties(node)
	if err != nil {
		m.noteOn(node, CodeUnreadable, "the folders that it scans are not known: %v", err)
		return
	}
	for _, item := range fields.Items(typed.FieldScans) {
		info, _ := item.(*core.Struct)
		s := Scan{
			Type:       info.Text(typed.FieldScanType),
			BaseClass:  strings.Join(pathsOf([]core.Value{info.Get(typed.FieldScanBase)}), ""),
			Blueprints: info.Bool(typed.FieldScanBlueprints),
			EditorOnly: info.Bool(typed.FieldScanEditorOnly),
			Source:     ini.Pos{File: m.file(node).Path},
		}
		if s.Rules, err = rulesOf(info.Struct(typed.FieldRules), defaultRules()); err != nil {
			m.noteOn(node, CodeSettingIgnored, "%v", err)
		}
		for _, dir := range pathsOf(info.Items(typed.FieldScanDirectories)) {
			if !m.mounts(dir) {
				dir = path.Join(mount, dir)
			}
			s.Directories = append(s.Directories, contentPath(dir))
		}
		for _, object := range pathsOf(info.Items(typed.FieldScanAssets)) {
			s.Assets = append(s.Assets, redirect.PackageOf(object))
		}
		m.settings.scans = append(m.settings.scans, s)
	}
}
