package migrate

import (
	"path"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/edit"
)

// Move is a package's old and new name, such as /Game/BP_Door and /Game/Doors/BP_Door.
type Move struct{ From, To string }

// Follow returns a package with the same handles, and its references to moved packages
// spelled with their new names. It is doc itself if there is no such reference.
func Follow(doc *core.Document, rules *schema.Schema, moves ...Move) (*core.Document, error) {
	result := doc.Clone()
	done, err := result.Transact(func(*core.Transaction) error {
		for _, m := range moves {
			// A Blueprint's classes are named after it.
			for _, affix := range [...][2]string{{"", ""}, {"", "_C"}, {"SKEL_", "_C"}} {
				spell := func(name string) core.SoftPath {
					return core.SoftPath{Package: core.Name(name), Asset: core.Name(affix[0] + path.Base(name) + affix[1])}
				}
				if err := (redirect{spell(m.From), spell(m.To)}).apply(result, step{}); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil || len(done.Applied()) == 0 {
		return doc, err
	}
	return result, edit.Refresh(doc, result, rules)
}

// Named returns a package whose header has another name. It is doc itself if it has that one.
func Named(doc *core.Document, name string) (*core.Document, error) {
	if doc.Header().Text(core.HeaderName) == name {
		return doc, nil
	}
	result := doc.Clone()
	old := result.Object(core.Root)
	now := old
	now.Fields = old.Fields.WithValue(core.HeaderName, core.String(name))
	_, err := result.Transact(func(*core.Transaction) error { return result.Apply(core.Replace(old, now)...) })
	return result, err
}
