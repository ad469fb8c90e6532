package merge

import (
	"errors"
	"fmt"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// merger holds the sides in an order that their content decides, so that nothing
// but a conflict can depend on which is ours. A side is 0 or 1.
type merger struct {
	schema   *schema.Schema
	choose   func(Conflict) Side
	compared func(ours, theirs *graphdiff.Diff)
	ours     int
	inputs   [2]*core.Document
	// base and diffs are aligned. reported are the diffs before any rule rewrote an input.
	base            *core.Document
	diffs, reported [2]*graphdiff.Diff
	// otherBase is nil, or a second base that a result must be right against too.
	otherBase *core.Document
	// edited are the objects that each side changed, and those around them.
	edited     [2]map[core.Ref]bool
	stages     []stage
	titleCache *[3]*title.Titles
	// settled keeps from round to round the objects that were combined with no dispute.
	settled map[ingredients]*core.Struct
	// whole is the conflict about the whole package, if there is one.
	whole []Conflict
	// fault, in a test, spoils each result of the combiner.
	fault func(*core.Document)
	trial
}

// trial is the state of a merge under one set of choices.
type trial struct {
	decide func(d *dispute, sites []graphdiff.Site) int
	// stated are what the sides say, and what the result is checked against. sides start
	// the same, and are made to agree as disputes are resolved.
	stated, sides [2]*core.Document
	// edits counts the changes to sides, to tell whether a round made progress.
	edits int
	// decisions counts each time that a dispute or a rule decided something.
	decisions int
	// unlinked are the objects that a side got back, and whose references it still lacks.
	unlinked [2][]core.Ref

	conflicts []*dispute
	raised    map[string]*dispute
	resolving *dispute
	ledger    *account.Ledger[reason]
	excused   []excuse
	renames   []Rename
	rebuild   []string
	merged    *core.Document
	// wanted reports whether this trial is sure to give the result, and encoded waits for that to be written.
	wanted  func(*trial) bool
	encoded func() (*Result, error)
}

// Merge combines ours and theirs, and changes none of its inputs. base is nil when
// both sides added the package. A conflict is no error: an error means that an
// input cannot be encoded.
func Merge(base, ours, theirs *core.Document, options Options) (*Result, error) {
	return newMerger(options).merge(base, ours, theirs)
}

func newMerger(options Options) *merger {
	return &merger{schema: options.Schema, choose: options.Choose, compared: options.Compared, otherBase: options.OtherBase, titleCache: new([3]*title.Titles)}
}

func (m *merger) merge(base, ours, theirs *core.Document) (*Result, error) {
	hasBase := base != nil
	docs := [...]*core.Document{base, ours, theirs}
	for i, name := range [...]string{"base", "ours", "theirs"} {
		var err error
		if docs[i], err = asDecoded(docs[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if m.otherBase != nil {
		var err error
		if m.otherBase, err = asDecoded(m.otherBase); err != nil {
			return nil, fmt.Errorf("other base: %w", err)
		}
	}
	result, err := m.run(docs, hasBase)
	if blocked, ok := errors.AsType[*blocker](err); ok {
		return m.untouched(m.wholeConflict(blocked.code, blocked.reason))
	}
	return result, err
}

// run takes the base, ours and theirs. A damaged package can decode and still
// break what the merge assumes, so a panic is a blocker too.
func (m *merger) run(docs [3]*core.Document, hasBase bool) (result *Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			for side, diff := range m.reported {
				if diff == nil {
					m.reported[side] = graphdiff.Compare(nil, nil, m.schema)
				}
			}
			err = &blocker{Unverified, fmt.Sprintf("internal error: %v", cause)}
		}
	}()
	if m.inputs = [2]*core.Document{docs[1], docs[2]}; comesFirst(docs[2], docs[1]) {
		m.inputs, m.ours = [2]*core.Document{docs[2], docs[1]}, 1
	}
	m.align(docs[0])
	if m.compared != nil {
		m.compared(m.reported[m.ours], m.reported[1-m.ours])
	}
	if side, decided := m.wholeSide(hasBase); decided {
		if m.worthCombining(hasBase, 1-side) {
			m.prepare()
			if t, err := m.try(func(*dispute, []graphdiff.Site) int { return side }, noConflict); err == nil && len(t.conflicts) == 0 {
				if result, err := t.finish(); err == nil {
					return result, nil
				}
			}
		}
		return m.untouched(side)
	}
	if newer, sameFormat := newerSide(m.inputs[0].Versions(), m.inputs[1].Versions()); !sameFormat {
		return m.acrossEngines(newer)
	}
	m.prepare()
	return m.combineAndAsk()
}

// blocker ends a merge with a conflict about the whole package.
type blocker struct {
	code   Code
	reason string
}

func (b *blocker) Error() string { return b.reason }

// asDecoded returns a Document as the codec gives it. One that was written by hand
// leaves out much that a decoded one spells out, which would count as changes.
func asDecoded(doc *core.Document) (*core.Document, error) {
	if doc == nil {
		return core.NewDocument(nil, nil, core.Storage{}), nil
	}
	if doc.Storage().Tables != nil {
		return doc, nil
	}
	image, err := codec.Build(doc)
	if err != nil {
		return nil, err
	}
	return codec.Decode(image, image.Size())
}

// wholeSide finds the cases in which the result is one side as it is.
func (m *merger) wholeSide(hasBase bool) (side int, decided bool) {
	newer, sameFormat := newerSide(m.inputs[0].Versions(), m.inputs[1].Versions())
	resaved := [2]bool{m.diffs[0].OnlyResaved(), m.diffs[1].OnlyResaved()}
	if m.otherBase != nil {
		resaved = [2]bool{resaved[0] && m.holdsBoth(1), resaved[1] && m.holdsBoth(0)}
	}
	switch {
	case !hasBase && graphdiff.Compare(m.inputs[0], m.inputs[1], m.schema).OnlyResaved():
		return max(newer, 0), true
	case !hasBase:
		return m.wholeConflict(NoBase, "both sides added this package, with different content"), true
	case !sameFormat && newer >= 0 && resaved[1-newer]:
		return newer, true
	case !sameFormat && newer >= 0 && resaved[newer] && graphdiff.Same(m.base, m.sides[newer]):
		return 1 - newer, true
	case !sameFormat && newer < 0:
		return m.enginesConflict(newer), true
	case !sameFormat:
	case resaved[0] && resaved[1] && graphdiff.Same(m.base, m.sides[0]):
		return 1, true
	case resaved[1] && m.holdsBoth(0):
		return 0, true
	case resaved[0] && m.holdsBoth(1):
		return 1, true
	}
	if side, field := m.changedUnit(); field != "" && sameFormat {
		return m.wholeConflict(ClassChanged, m.sideOf(side).String()+" changed "+title.Words(string(field))+", and the other side made edits that assume the old one"), true
	}
	// A package holds one asset, so a redirector, or the same actor in another map,
	// cannot stand beside the other side's.
	for side, doc := range m.sides {
		if asset := m.base.Asset(); asset != core.None && !doc.Object(asset).Exists() && !m.sides[1-side].Object(doc.Asset()).Exists() {
			return m.wholeConflict(RemovedAndEdited, m.sideOf(side).String()+" moved or replaced the asset, and the other side changed it"), true
		}
	}
	return 0, false
}

// worthCombining reports whether a side that nobody edited has built something, such
// as lighting, which should go with the other side's edits if it can.
func (m *merger) worthCombining(hasBase bool, idle int) bool {
	_, sameFormat := newerSide(m.inputs[0].Versions(), m.inputs[1].Versions())
	if !hasBase || !sameFormat || m.whole != nil {
		return false
	}
	doc := m.sides[idle]
	for o := range doc.Exports() {
		old := m.base.Object(o.Ref)
		if !old.Exists() || m.diffs[idle].NewRoles.Of(o.Ref).Folded() {
			continue
		}
		owner := m.schema.Object(doc, o.Ref)
		if old.Name != o.Name && owner.Has(schema.TraitRemade) || m.changesBuilt(owner, old.Fields, o.Fields) {
			return true
		}
	}
	return false
}

// changesBuilt reports whether two versions of an object or a struct differ in built data.
func (m *merger) changesBuilt(owner schema.Owner, old, now *core.Struct) bool {
	for was, is := range core.PairFields(old, now) {
		if was.Alike(is.Field) {
			continue
		}
		built := owner.Rule(is.Field).Built
		core.WalkSymbols(is.Value, func(v core.Value) bool {
			if s, isStruct := v.(*core.Struct); isStruct && len(s.Fields()) > 0 {
				built = built || m.schema.Type(s.Label()).Rule(s.Fields()[0]).Built
			}
			return !built
		})
		if built {
			return true
		}
	}
	return false
}

func (m *merger) untouched(side int) (*Result, error) {
	image, err := codec.Build(m.inputs[side])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.sideOf(side), err)
	}
	return m.result(m.inputs[side], image), nil
}

func (m *merger) result(doc *core.Document, image *codec.Image) *Result {
	return &Result{Document: doc, Package: image, Conflicts: m.whole, Ours: m.reported[m.ours], Theirs: m.reported[1-m.ours]}
}

func (m *merger) sideOf(side int) Side {
	if side == m.ours {
		return Ours
	}
	return Theirs
}

func (m *merger) sideNumber(side Side) int {
	if side == Ours {
		return m.ours
	}
	return 1 - m.ours
}

// prepare does what each trial would.
func (m *merger) prepare() {
	m.followRenames()
	m.unifyTwins()
	m.yieldResyncedFoliage()
	m.edited = [2]map[core.Ref]bool{editedObjects(m.diffs[0]), editedObjects(m.diffs[1])}
	m.settled = map[ingredients]*core.Struct{}
	m.stages = []stage{m.newStage(graphdiff.ValidateStructure), m.newStage(graphdiff.ValidateInvariants)}
	m.base = m.base.Clone()
	unchain(m.base)
	m.forgetStaleMetaData()
	for version := range baseSide + 1 {
		// Each Document remembers them for takeBuilds.
		doc, s := m.document(version), m.schema
		ahead.Start(func() map[string]schema.Build { return s.Builds(doc) })
	}
}

// combine leaves in merged a result that is valid and accounted for. Each round that finds
// it wanting makes the sides agree at that place, and starts again.
func (m *merger) combine() error {
	chained := [2]bool{unchain(m.sides[0]), unchain(m.sides[1])}
	m.takeIndexedClasses()
	m.resolveGoverning()
	m.resolveRemovals()
	m.resolveMembers()
	m.resolveParameters()
	m.keepLocals()
	const mostRounds = 24
	for range mostRounds {
		edits := m.edits
		doc := m.mergeObjects()
		if m.fault != nil {
			m.fault(doc)
		}
		m.followChoices(doc)
		m.followLists(doc)
		m.orderBranches(doc)
		if m.edits != edits {
			continue
		}
		m.declareVariables(doc)
		done, err := m.validate(doc)
		if done {
			done, err = m.conclude(doc, chained[0] || chained[1])
		}
		if done {
			m.merged = doc
		}
		if done || err != nil {
			return err
		}
	}
	return &blocker{Inconsistent, "the changes contradict each other in too many places"}
}

// conclude refreshes a valid result, and reports whether it is accounted for. Encoding runs beside that check.
func (m *merger) conclude(doc *core.Document, chained bool) (balanced bool, err error) {
	if chained {
		rechain(doc)
	}
	if err := m.refresh(doc); err != nil {
		return false, err
	}
	if m.wanted(&m.trial) {
		m.encoded = m.startEncoding(doc)
	}
	if balanced, err = m.accountFor(doc); !balanced {
		m.discardEncoding()
	}
	return balanced, err
}

// apply changes a Document of the merger's own with operations that were made
// from it, and so must hold.
func apply(doc *core.Document, ops []core.Operation) {
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(ops...) }); err != nil {
		panic("merge: " + err.Error())
	}
}

// setField gives one of an object's fields another value, or with nil none.
func setField(doc *core.Document, ref core.Ref, name core.Name, v core.Value) {
	old := doc.Object(ref)
	now := old
	if now.Fields = old.Fields.Without(name); v != nil {
		now.Fields = old.Fields.WithValue(name, v)
	}
	if old.Fields.Get(name) != v {
		apply(doc, core.Replace(old, now))
	}
}

// edit changes one side.
func (m *merger) edit(side int, ops []core.Operation) {
	if len(ops) > 0 {
		apply(m.sides[side], ops)
		m.edits++
	}
}
