// Package threeway merges three files of one package. Around the merge of their
// Documents it adds what only files have: a version that is absent or
// unreadable, the project's policy, and reading the result back.
package threeway

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/memory"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
	"github.com/git-nuif/git-nuif/merge"
)

// Codes of the conflicts that concern a whole package. An unreadable version
// gives the code of its own error.
const (
	NeverMerge   diag.Code = "conflict.never-merge"
	Misplaced    diag.Code = "conflict.misplaced"
	ModifyDelete diag.Code = "conflict.modify-delete"
	NoAncestor   diag.Code = "conflict.no-ancestor"
)

// ConflictedAncestors is the base of a criss-cross merge whose common ancestors
// conflict. Any real version in its place would let a revert vanish unnoticed.
const ConflictedAncestors = "git-nuif 1: the common ancestors of this merge conflict\x00"

// Version is one input. With neither File nor Err it does not exist.
type Version struct {
	File     *snapshot.File
	Document *core.Document
	Err      error

	hash lfs.Pointer
}

// Read takes over the result of opening a file, and decodes it.
func Read(f *snapshot.File, err error) Version {
	if err != nil {
		return Version{Err: err}
	}
	v := Version{File: f}
	hashed := ahead.Start(func() (err error) {
		v.hash, err = lfs.PointerTo(f.Reader())
		return err
	})
	doc, unreadable := snapshot.Decode(f)
	if v.Err = hashed(); v.Err != nil {
		return v
	}
	if f.Pointer != nil && *f.Pointer != v.hash {
		_ = f.Close()
		return Version{Err: diag.New(snapshot.ContentMissing, "%w", lfs.ErrDamaged).In(f.Name).
			WithRemedy("run `git lfs fsck`, then `git lfs fetch --all`")}
	}
	v.Document, v.Err = doc, unreadable
	return v
}

// Exists reports whether the side has the package, readable or not.
func (v Version) Exists() bool { return v.File != nil || v.Err != nil }

// Holds reports whether the version has the bytes that a pointer names.
func (v Version) Holds(p lfs.Pointer) bool { return v.File != nil && v.hash == p }

// Is reports whether two versions have the same bytes.
func (v Version) Is(other Version) bool { return other.File != nil && v.Holds(other.hash) }

// IsConflictedAncestors reports whether the version is [ConflictedAncestors].
func (v Version) IsConflictedAncestors() bool {
	if v.File == nil || v.File.Size() != int64(len(ConflictedAncestors)) {
		return false
	}
	data, _ := v.File.Bytes()
	return string(data) == ConflictedAncestors
}

// Package is the three versions of one package. Close it after the last use of its outcomes.
type Package struct {
	// Source is the repository that declares the migrations.
	Source *snapshot.Source
	// Path is from the repository's root. The policy goes by it.
	Path               string
	Base, Ours, Theirs Version
	Config             *config.Config
	// History is nil where the commits are not known.
	History *ancestry.History
	// MovedTo is where the result goes, if a side moved the package.
	MovedTo string

	// otherBase exists where the history leaves two bases possible.
	otherBase Version
	// moves are those of the package itself.
	moves []*ancestry.Move
	notes []string
	// inputs are set by the first merge, so that no choice changes them.
	inputs *inputs
	// spare and ancestors were opened on the way, and results may read from them.
	spare     []Version
	ancestors *Package
	searched  bool
}

// With returns a merge of other sides from the same base. It needs no Close.
func (p *Package) With(ours, theirs Version) *Package {
	again := &Package{Source: p.Source, Path: p.Path, Config: p.Config, History: p.History, Base: p.Base, otherBase: p.otherBase, Ours: ours, Theirs: theirs, searched: true}
	given := again.given()
	again.inputs = &given
	return again
}

// ReadOpened is Read, at once, for each version that so far is only a File.
func (p *Package) ReadOpened() {
	versions := [...]*Version{&p.Base, &p.Ours, &p.Theirs}
	if p.Ours.File != nil {
		const usualTimes = 64
		memory.Expect(usualTimes * uint64(p.Ours.File.Size()))
	}
	ahead.Each(len(versions), func(i int) {
		if v := versions[i]; v.Exists() {
			*v = Read(v.File, v.Err)
		}
	})
}

// Close releases the inputs, which a result also reads from.
func (p *Package) Close() {
	for _, v := range append([]Version{p.Base, p.Ours, p.Theirs}, p.spare...) {
		if v.File != nil {
			_ = v.File.Close()
		}
	}
	if p.ancestors != nil {
		p.ancestors.Close()
	}
}

// Unreadable is the error of the first version that exists and cannot be decoded.
func (p *Package) Unreadable() error { return cmp.Or(p.Ours.Err, p.Theirs.Err, p.Base.Err) }

// Of returns a side's version.
func (p *Package) Of(side Side) Version {
	if side == Theirs {
		return p.Theirs
	}
	return p.Ours
}

// Merge combines the versions, taking the chosen side wherever they conflict and
// ours where none is chosen. It fails only when a side chosen whole cannot be had.
func (p *Package) Merge(choices Choices) (*Outcome, error) {
	if p.History != nil && !p.searched {
		p.searched = true
		p.findBase()
	}
	o, err := p.merge(choices)
	if err == nil {
		o.Notes = slices.Concat(p.notes, o.Notes)
	}
	return o, err
}

func (p *Package) merge(choices Choices) (*Outcome, error) {
	switch readable, oneBase := p.Unreadable() == nil, !p.otherBase.Exists(); {
	case readable && (p.Ours.hash == p.Theirs.hash || oneBase && p.Base.Is(p.Theirs)):
		return p.taking(p.Ours.File), nil
	case readable && oneBase && p.Base.Is(p.Ours):
		return p.taking(p.Theirs.File), nil
	case p.Base.Exists() && p.Ours.Exists() != p.Theirs.Exists():
		if o := p.mergeDeletion(); o != nil {
			return o, nil
		}
	}
	if obstacle := p.obstacle(); obstacle != nil {
		return p.takeWhole(obstacle, choices)
	}
	o, err := p.mergeDocuments(choices)
	if err != nil {
		return p.takeWhole(diag.New(diag.Code(merge.Unverified), "cannot be merged: %w", err), choices)
	}
	return o, nil
}

func (p *Package) taking(result *snapshot.File) *Outcome {
	return &Outcome{Path: p.Path, Result: result, Conflicts: []Conflict{}}
}

// obstacle is why the versions cannot be merged part by part, or nil.
func (p *Package) obstacle() *diag.Error {
	switch {
	case !p.Base.Exists() && (!p.Ours.Exists() || !p.Theirs.Exists()):
		return diag.New(Misplaced, "only one side has a package here, and the other moved it, or its folder, elsewhere")
	case !p.Ours.Exists():
		return diag.New(ModifyDelete, "ours deleted the package, and theirs changed it")
	case !p.Theirs.Exists():
		return diag.New(ModifyDelete, "theirs deleted the package, and ours changed it")
	case p.Base.IsConflictedAncestors():
		return diag.New(NoAncestor, "the branches have several common ancestors, and those conflict, so there is no base to compare with")
	case p.Unreadable() != nil:
		return diag.From(p.Unreadable())
	case p.isMistakenRename():
		return diag.New(ModifyDelete, "Git took a new package for a rename of one that the other side changed")
	case p.selectedBy(p.Config.Merge.Never):
		return diag.New(NeverMerge, "both sides changed it, and %s says never to merge it", config.FileName)
	}
	return nil
}

func (p *Package) selectedBy(s config.Selection) bool {
	var classes []string
	for _, v := range []Version{p.Base, p.Ours, p.Theirs} {
		if v.Document != nil && len(s.Classes) > 0 {
			classes = append(classes, v.Document.ClassName(v.Document.Asset()).String())
		}
	}
	return s.Match(p.Path, classes...)
}

func (p *Package) takeWhole(cause *diag.Error, choices Choices) (*Outcome, error) {
	conflict := Conflict{ID: WholeID, Code: cause.Code, Message: cause.Error(), Remedy: cause.Remedy, Whole: true, Chosen: choices[WholeID]}
	conflict.Base, conflict.Ours, conflict.Theirs = p.Base.describe(), p.Ours.describe(), p.Theirs.describe()
	taken := p.Of(conflict.Chosen)
	if conflict.Chosen != "" && taken.File == nil && taken.Err != nil {
		return nil, taken.Err
	}
	o := p.taking(taken.File)
	ours, theirs := p.Diffs()
	if cause.Code == ModifyDelete && project.LevelOf(p.Path) != "" && ours != nil {
		conflict.Cause = p.removalCause(merge.Theirs, ours)
	} else if cause.Code == ModifyDelete && project.LevelOf(p.Path) != "" && theirs != nil {
		conflict.Cause = p.removalCause(merge.Ours, theirs)
	}
	o.describe(changesIn(ours), changesIn(theirs))
	conflict.Words = merge.Words{Place: p.ActorName(), Base: conflict.Base, Ours: p.offer(p.Ours, cause.Code, ours), Theirs: p.offer(p.Theirs, cause.Code, theirs)}
	o.Conflicts = []Conflict{conflict}
	o.group()
	return o, nil
}

func (v Version) describe() string {
	switch {
	case !v.Exists():
		return "no package"
	case v.Document == nil:
		return "cannot be read"
	}
	return v.Document.ClassName(v.Document.Asset()).String() + ", saved by engine " + v.Document.Versions().SavedBy.String()
}
