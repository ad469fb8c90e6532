package schema

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Build is the derived data that one of the editor's build commands makes in a package.
type Build struct {
	// Objects are those that it makes whole, and Fields the values that it puts in others.
	Objects []core.Ref
	Fields  []Found
	// Digest stands for what was built, whatever the objects are called.
	Digest core.GUID
}

// Builds returns a package's builds, by the names that entries give them in [Rule.Build].
// The caller must not change them.
func (s *Schema) Builds(doc *core.Document) map[string]Build {
	s = s.orDefault()
	return core.Remember(doc, buildsBy{s}, func() map[string]Build { return s.findBuilds(doc) })
}

type buildsBy struct{ *Schema }

func (s *Schema) findBuilds(doc *core.Document) map[string]Build {
	builds, roles := map[string]Build{}, s.Roles(doc)
	var key []byte
	for o := range doc.Exports() {
		owner, whole := s.Object(doc, o.Ref), roles.buildOf(o.Ref)
		if whole != "" {
			build := builds[whole]
			build.Objects = append(build.Objects, o.Ref)
			builds[whole] = build
		}
		for _, f := range o.Fields.Fields() {
			if whole == "" && !slices.Contains(s.builtFields, f.Name) {
				continue
			}
			rule := owner.Rule(f)
			name := cmp.Or(whole, rule.Build)
			if name == "" || rule.Role == core.CacheKey || f.Name == core.FieldDepends {
				continue
			}
			build := builds[name]
			if whole == "" {
				build.Fields = append(build.Fields, Found{o.Ref, core.Path{core.FieldStep(f.Name, f.Index)}, f.Value})
			}
			key = core.AppendKey(append(key[:0], f.Name...), f.Value, func(b []byte, _ core.Ref) []byte { return b })
			for i, word := range core.DeriveGUID(key) {
				build.Digest[i] += word
			}
			builds[name] = build
		}
	}
	return builds
}
