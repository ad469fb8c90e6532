package history

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
)

// This file keeps what the editor changes when it moves a package from passing for someone's edit.

// home is the package and the asset that a Document's own soft paths start with. An
// external actor's are its level's.
func home(doc *core.Document) (pkg, asset core.Name) {
	switch lineage := doc.Lineage(doc.Asset()); len(lineage) {
	case 0:
		return "", ""
	case 1:
		return core.Name(doc.Header().Text(core.HeaderName)), doc.Object(lineage[0]).Name
	default:
		return doc.Object(lineage[0]).Name, doc.Object(lineage[1]).Name
	}
}

// asIfMoved returns old with the same handles, and its paths to itself spelled as now would spell them.
func asIfMoved(old, now *core.Document) *core.Document {
	if old == nil || now == nil {
		return old
	}
	fromPackage, fromAsset := home(old)
	toPackage, toAsset := home(now)
	if fromPackage == toPackage || fromAsset == "" {
		return old
	}
	moved := old.Clone()
	ops := refs.RewritePaths(old, func(path core.SoftPath) core.SoftPath {
		if path.Package == fromPackage {
			// The asset's name is also inside those of its class and its defaults.
			path.Package, path.Asset = toPackage, core.Name(strings.Replace(string(path.Asset), string(fromAsset), string(toAsset), 1))
		}
		return path
	})
	if _, err := moved.Transact(func(*core.Transaction) error { return moved.Apply(ops...) }); err != nil {
		return old
	}
	return moved
}

// followsPackageName reports whether an operation renames an object that is named after its package.
func followsPackageName(doc *core.Document, op core.Operation) bool {
	o := doc.Object(op.Object)
	return op.Kind == core.OpRename && (o.Outer == core.None || o.Import || typed.Of(doc, op.Object).IsLevelScript())
}
