// Package migrate runs the migrations that a project declares for its own custom
// versions, and points references past redirectors.
//
// docs/editing.md specifies the file.
package migrate

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// FileName is the migrations' path from the repository's root.
const FileName = ".gitnuif-migrations.txt"

// Codes of this package's errors.
const (
	Invalid diag.Code = "migrate.invalid"
	Gap     diag.Code = "migrate.gap"
	Skipped diag.Code = "migrate.skipped"
	Cycle   diag.Code = "migrate.redirect-cycle"
)

// Migrations are a project's chains. A nil *Migrations has none.
type Migrations struct{ chains []*chain }

// chain is the steps of one custom version, in rising order.
type chain struct {
	name string
	id   core.GUID
	// complete means that the steps do all that the game's code does on loading.
	complete bool
	steps    []step
}

// none is the number of a custom version that a package lacks.
const none = -1

type step struct {
	from, to int32
	rules    []rule
}

func (c *chain) latest() int32 { return c.steps[len(c.steps)-1].to }

// Load reads the migrations of a snapshot, and returns nil if it has none.
func Load(files *snapshot.Snapshot) (*Migrations, error) {
	text, err := files.ReadText(FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	m, err := Parse(text)
	return m, snapshot.ExplainSyntax(err, Invalid, FileName)
}

// Raise is one custom version's way up in one package.
type Raise struct {
	Version string `json:"version"`
	// From is -1 for a package that did not have the version.
	From int32 `json:"from"`
	To   int32 `json:"to"`
}

func (r Raise) String() string {
	if r.From == none {
		return fmt.Sprintf("%s none to %d", r.Version, r.To)
	}
	return fmt.Sprintf("%s %d to %d", r.Version, r.From, r.To)
}

// Concerns reports whether a package with these versions may need a migration.
func (m *Migrations) Concerns(v core.Versions) bool {
	return m != nil && slices.ContainsFunc(m.chains, func(c *chain) bool {
		number := v.CustomNumber(c.id)
		return number < c.latest() && (number != none || c.steps[0].from == none)
	})
}

// Migrate returns a copy of doc at the latest declared versions, or doc itself
// if it needs nothing. The error has the code Gap or Skipped.
func (m *Migrations) Migrate(doc *core.Document) (*core.Document, []Raise, error) {
	return m.raise(doc, (*chain).latest)
}

func (m *Migrations) raise(doc *core.Document, goal func(*chain) int32) (*core.Document, []Raise, error) {
	if !m.Concerns(doc.Versions()) {
		return doc, nil, nil
	}
	result := doc.Clone()
	var raises []Raise
	_, err := result.Transact(func(*core.Transaction) error {
		for _, c := range m.chains {
			from := doc.Versions().CustomNumber(c.id)
			if err := c.run(result, from, min(goal(c), c.latest())); err != nil {
				return err
			}
			if to := result.Versions().CustomNumber(c.id); to != from {
				raises = append(raises, Raise{c.name, from, to})
			}
		}
		return nil
	})
	if err != nil || raises == nil {
		return doc, nil, err
	}
	return result, raises, nil
}

func (c *chain) run(doc *core.Document, from, goal int32) error {
	first := slices.IndexFunc(c.steps, func(s step) bool { return s.from == from })
	switch {
	case from >= goal || from == none && (first < 0 || !c.steps[first].touches(doc)):
		return nil
	case first < 0:
		return diag.Refuse(Gap, "has %s %d, and no step starts from that number", c.name, from).
			WithRemedy("declare \"from %d to %d\" in %s, or resave the package in Unreal Editor", from, from+1, FileName)
	case !c.complete:
		return diag.Refuse(Skipped, "%s is not declared complete, so only the editor can raise it", c.name)
	}
	if record, found := opaqueDependent(doc); found {
		return diag.Refuse(Skipped, "%d undecoded bytes of %s may depend on %s (%s)", record.Size, doc.PathName(record.Object), c.name, record.Reason).
			WithRemedy("resave it in Unreal Editor")
	}
	for _, s := range c.steps[first:] {
		if s.to > goal {
			break
		}
		if err := s.run(doc); err != nil {
			return err
		}
		if err := setVersion(doc, c.id, s.to); err != nil {
			return err
		}
	}
	return nil
}

// opaqueDependent finds bytes that the game's code may have written. Only bytes
// that an engine class stores, and that hold no name or reference, are not.
func opaqueDependent(doc *core.Document) (codec.Record, bool) {
	for _, record := range codec.Fidelity(doc) {
		if record.HoldsIndices || record.Object != core.Root && !hasEngineClass(doc, record.Object) {
			return record, true
		}
	}
	return codec.Record{}, false
}

func (s step) run(doc *core.Document) error {
	for _, r := range s.rules {
		if err := r.apply(doc, s); err != nil {
			if _, ok := errors.AsType[*diag.Error](err); !ok {
				err = diag.Refuse(Skipped, "%w", err)
			}
			return err
		}
	}
	return nil
}

// touches reports whether the step has anything to do in a package, or might have.
func (s step) touches(doc *core.Document) bool {
	trial := doc.Clone()
	transaction, err := trial.Transact(func(*core.Transaction) error { return s.run(trial) })
	return err != nil || len(transaction.Applied()) > 0
}

func setVersion(doc *core.Document, id core.GUID, number int32) error {
	custom := doc.Header().Map(core.HeaderCustomVersions)
	op := core.Operation{Kind: core.OpSet, Object: core.Root, Path: core.Path{core.FieldStep(core.HeaderCustomVersions, 0)}}
	if custom == nil {
		op.New = core.NewMap([]core.Entry{{Key: id, Value: core.Int32(number)}}, nil)
	} else {
		op.Path, op.Old, op.New = op.Path.Then(core.KeyStep(id)), custom.Get(id), core.Int32(number)
	}
	return doc.Apply(op)
}

// rewrite replaces the fields of the header and of each object by change's result.
func rewrite(doc *core.Document, change func(core.Object) *core.Struct) error {
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if old := doc.Object(ref); old.Exists() {
			now := old
			now.Fields = change(old)
			if err := doc.Apply(core.Replace(old, now)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// rewriteValues is rewrite for each value, from the inside out.
func rewriteValues(doc *core.Document, change func(core.Value) core.Value) error {
	return doc.Apply(refs.Rewrite(doc, change)...)
}
