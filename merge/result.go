package merge

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// Side is one of the two changed Documents.
type Side uint8

// The sides of a merge.
const (
	Ours Side = iota
	Theirs
)

// String returns "ours" or "theirs".
func (s Side) String() string { return [...]string{"ours", "theirs"}[s] }

// MarshalText implements encoding.TextMarshaler.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Options are a merge's settings. The zero value is fine.
type Options struct {
	// Schema is nil for the built-in one.
	Schema *schema.Schema
	// Choose says which side to take in a conflict, and is asked once for each.
	// A choice can bring further conflicts to light. Without it, ours is taken.
	Choose func(Conflict) Side
	// OtherBase is for a base that is not known for certain, as when two common ancestors
	// conflict. The result must be right against it too, so where it differs from the base,
	// and the sides differ from each other, there is a conflict.
	OtherBase *core.Document
	// Compared is given the result's Ours and Theirs as soon as they are known, so that
	// a caller can work on them beside the rest of the merge.
	Compared func(ours, theirs *graphdiff.Diff)
}

// Code is a kind of conflict. Its spelling and meaning are stable.
type Code string

// The kinds of conflict within a package.
const (
	// BothChanged is one value that the sides changed differently.
	BothChanged Code = "merge.both-changed"
	// BothAdded is one object, element or name that the sides added differently.
	BothAdded Code = "merge.both-added"
	// BothOrdered is one list that the sides put in different orders.
	BothOrdered Code = "merge.both-ordered"
	// RemovedAndEdited is something that one side removed and the other edited.
	RemovedAndEdited Code = "merge.removed-and-edited"
	// RemovedAndUsed is something that one side removed, renamed or retyped, and
	// the other began to use.
	RemovedAndUsed Code = "merge.removed-and-used"
	// ClassChanged is a class, parent class, row struct or external actor's level
	// that one side changed while the other made edits that assume the old one.
	ClassChanged Code = "merge.class-changed"
	// TwoWires is two wires on a pin that takes one.
	TwoWires Code = "merge.two-wires"
	// TwoParents is two moves that together break a tree.
	TwoParents Code = "merge.two-parents"
	// Unaccounted is a change that the check of the result did not find where it belongs.
	Unaccounted Code = "merge.unaccounted"
	// Inconsistent is any other way in which clean changes contradict each other.
	Inconsistent Code = "merge.inconsistent"
)

// The kinds of conflict that concern the package as a whole. The result is then
// one side, untouched.
const (
	// NoBase is a package that both sides added differently.
	NoBase Code = "merge.no-base"
	// EnginesDiffer is edits on both sides that were saved in different formats. With a Path
	// it is about one edit of the older side, which only that side's whole package can keep.
	EnginesDiffer Code = "merge.engines-differ"
	// Undecoded is undecoded bytes that cannot be shown to survive the merge.
	Undecoded Code = "merge.undecoded"
	// Unverified is a result that did not read back as it should, or a fault in
	// the merge itself.
	Unverified Code = "merge.unverified"
)

// Conflict is one decision that needs a person.
type Conflict struct {
	// ID is the same each time that the same inputs are merged.
	ID   string `json:"id"`
	Code Code   `json:"code"`
	// Path is where, in the form that `set` takes. It is empty for the whole package.
	Path    string `json:"path"`
	Message string `json:"message"`
	// Base, Ours and Theirs are the three values, each on one line.
	Base   string `json:"base"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
	// Words are the place and the values for people.
	Words Words `json:"words"`
	// Taken is the side that the result has.
	Taken Side `json:"taken"`
	// Site is where, in the handles of the Result's Diffs.
	Site graphdiff.Site `json:"-"`
	// Also are the other places that the same choice decides, because they depend on this one.
	Also []Part `json:"also,omitempty"`
	// Cause is what it may have in common with other conflicts.
	Cause Cause `json:"-"`
}

// Part is one of the places that a Conflict decides.
type Part struct {
	Path    string         `json:"path"`
	Message string         `json:"message"`
	Base    string         `json:"base"`
	Ours    string         `json:"ours"`
	Theirs  string         `json:"theirs"`
	Words   Words          `json:"words"`
	Site    graphdiff.Site `json:"-"`
}

// Cause is the same for conflicts in a level that a person would decide together. It is
// zero for a conflict that stands alone.
type Cause struct {
	// Class and Field are the property of an actor or a component that was edited. Field is
	// empty where a whole object of that class was added to an actor.
	Class, Field core.Name
	// Removed means that the side By removed the actor instead.
	Removed bool
	By      Side
}

// Rule names a reason for which a change is not in the result just as it was made. Its
// spelling is stable.
type Rule string

// The rules.
const (
	// Rounding gives way where both sides changed a transform, and one only in its last digits.
	Rounding = Rule(account.Rounding)
	// LetterCase gives way where both changed a name or a path, and one only in its letter case.
	LetterCase = Rule(account.LetterCase)
	// CosmeticTie takes one of two changes to a cosmetic value, such as a node's position.
	CosmeticTie = Rule(account.CosmeticTie)
	// RemovedAnyway drops a cosmetic change to, or a removal from, what the other side removed.
	RemovedAnyway = Rule(account.RemovedAnyway)
	// PinRebuilt drops what the editor did by itself to a pin that the other side removed.
	PinRebuilt = Rule(account.PinRebuilt)
	// Upkeep drops what the editor did by itself to what the other side removed or changed, such
	// as giving a placed actor a component that its Blueprint has gained.
	Upkeep = Rule(account.Upkeep)
	// AutomaticName takes one of two names that the editor gave an object.
	AutomaticName Rule = "automatic-name"
	// KeptSorted orders a list as the engine does.
	KeptSorted Rule = "kept-sorted"
	// IndexFollowed changes an index so that it means the same element of the merged list.
	IndexFollowed Rule = "index-followed"
	// RenameFollowed gives one side's uses of a thing the name that the other side gave it.
	RenameFollowed Rule = "rename-followed"
	// MadeTwice keeps once a function, node or variable that both sides added with the same content.
	MadeTwice Rule = "made-twice"
)

// Excuse is a place where a Rule applied.
type Excuse struct {
	Rule Rule   `json:"rule"`
	Path string `json:"path"`
}

// Warning tells of something that the choices left valid, but probably not as anyone wants it.
type Warning struct {
	Path    string `json:"path"`
	Message string `json:"message"`
	// Place is Path in the editor's words.
	Place string         `json:"place"`
	Site  graphdiff.Site `json:"-"`
}

// WholePackage reports whether choosing a side drops all of the other's changes.
func (c Conflict) WholePackage() bool { return c.Site.Object == core.None }

// Rename tells of an object that got a new name, because the other side had given
// its automatic name to another.
type Rename struct {
	Side Side `json:"side"`
	// From and To are dotted paths inside the package.
	From string `json:"from"`
	To   string `json:"to"`
	// Actor means that other packages may name it by its old path.
	Actor bool   `json:"actor"`
	Title string `json:"title"`
}

// Result is a finished merge.
type Result struct {
	Document *core.Document
	// Package is the Document, encoded.
	Package   *codec.Image
	Conflicts []Conflict
	// Ours and Theirs are each side's changes from the base. Their Documents share
	// handles with each other, but not with the result.
	Ours, Theirs *graphdiff.Diff
	Renames      []Rename
	// Excused lists each change that is neither in the result as it was made, nor in a conflict.
	Excused  []Excuse
	Warnings []Warning
	// Combined means that the result is new, and not one side as it was.
	Combined bool
	// NeedsCompile means that it is a new Blueprint, which someone should compile
	// and save in the editor.
	NeedsCompile bool
	// Rebuild names what both sides built, such as "geometry" and "navigation". The result
	// has one side's, which does not show the other's changes until someone builds it again.
	Rebuild []string
}

// Clean reports whether the merge needed no decision.
func (r *Result) Clean() bool { return len(r.Conflicts) == 0 }

// mergedTag marks a combined package in its asset registry data. The editor
// writes those tags afresh, so the mark lasts until the next save.
const mergedTag core.String = "MergedWithoutEditor"

// AwaitsEditor reports whether a merge made the package, and no editor has saved
// it since.
func AwaitsEditor(header *codec.Header) bool {
	for _, asset := range header.Assets {
		if _, marked := asset.Tags[string(mergedTag)]; marked {
			return true
		}
	}
	return false
}
