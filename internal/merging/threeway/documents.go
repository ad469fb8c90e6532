package threeway

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/merge"
)

// inputs are what the merger is given, after all that the history shows.
type inputs struct {
	base, otherBase, ours, theirs *core.Document
	schema                        *schema.Schema
	// entries are what was added to the project's schema, and excused the conflicts that this ended.
	entries []string
	excused []merge.Excuse
	notes   []string
}

func (p *Package) given() inputs {
	return inputs{base: p.Base.Document, otherBase: p.otherBase.Document, ours: p.Ours.Document, theirs: p.Theirs.Document, schema: p.Config.Schema()}
}

// mergeDocuments merges part by part. A fault of the merge itself is an error,
// so that it costs a conflict and never Git's whole operation.
func (p *Package) mergeDocuments(choices Choices) (o *Outcome, err error) {
	defer diag.Recover(&err)
	if p.inputs == nil {
		if o, err = p.findInputs(); err != nil || len(choices) == 0 {
			return o, err
		}
	}
	return p.mergeInputs(*p.inputs, choices)
}

// findInputs merges with no choice, and asks the history about what conflicts.
func (p *Package) findInputs() (*Outcome, error) {
	in := p.given()
	if len(p.moves) > 0 {
		in, _ = p.followingMoves(in)
	}
	o, err := p.mergeInputs(in, nil)
	if p.inputs = &in; err != nil || p.History == nil {
		return o, err
	}
	try := func(other inputs) {
		if better, err := p.mergeInputs(other, nil); err == nil && !better.IsWhole() && (o.IsWhole() || len(better.Conflicts) < len(o.Conflicts)) {
			in, o = other, better
		}
	}
	if len(o.Conflicts) > 0 && len(p.moves) == 0 {
		if followed, changed := p.followingMoves(in); changed {
			try(followed)
		}
	}
	if fields := p.rerolledFields(o); len(fields) > 0 {
		try(in.excuseRerolled(fields, o.Conflicts))
	}
	return o, nil
}

func (p *Package) mergeInputs(in inputs, choices Choices) (*Outcome, error) {
	var declarers []string
	if p.History != nil {
		declarers = p.History.Declarers()
	}
	level := migrate.Level(p.Source, declarers, in.base, in.ours, in.theirs)
	if in.otherBase != nil {
		in.otherBase = migrate.Level(p.Source, declarers, in.otherBase, in.ours, in.theirs).Base
	}
	options := merge.Options{Schema: in.schema, OtherBase: in.otherBase}
	var ours, theirs Changes
	if p.Base.Exists() {
		options.Compared = func(first, second *graphdiff.Diff) { ours, theirs = changesIn(first), changesIn(second) }
	}
	if len(choices) > 0 {
		options.Choose = func(c merge.Conflict) merge.Side {
			if choices[c.ID] == Theirs {
				return merge.Theirs
			}
			return merge.Ours
		}
	}
	result, err := merge.Merge(level.Base, level.Ours, level.Theirs, options)
	if err != nil {
		return nil, err
	}
	o := p.taking(p.fileOf(result))
	o.Merge, o.Renames, o.Review = result, result.Renames, p.selectedBy(p.Config.Merge.Review)
	o.Excused, o.Warnings = slices.Concat(result.Excused, in.excused), result.Warnings
	o.Schema, o.Notes = in.entries, slices.Clone(in.notes)
	o.describe(ours, theirs)
	names := enums.In(p.Source, "")
	for _, c := range result.Conflicts {
		c.Words.Base, c.Words.Ours, c.Words.Theirs = names.String(c.Words.Base), names.String(c.Words.Ours), names.String(c.Words.Theirs)
		o.Conflicts = append(o.Conflicts, Conflict{
			ID: c.ID, Code: diag.Code(c.Code), Path: c.Path, Message: c.Message, Base: c.Base, Ours: c.Ours, Theirs: c.Theirs,
			Words: c.Words, Whole: c.WholePackage(), Chosen: choices[c.ID], Site: c.Site, Also: c.Also, Cause: c.Cause,
		})
	}
	o.group()
	for _, r := range result.Renames {
		// Only an actor's name can matter to another package.
		if r.Actor {
			o.Notes = append(o.Notes, fmt.Sprintf("both sides added an actor named %s, so %q of %s is now %s", r.From, r.Title, r.Side, r.To))
		}
	}
	o.Notes = append(o.Notes, level.Notes...)
	if o.Rebuild = result.Rebuild; len(o.Rebuild) > 0 {
		o.Notes = append(o.Notes, "build its "+strings.Join(o.Rebuild, " and ")+" again in the editor: both sides built it, and the result has only one side's")
	}
	if result.NeedsCompile {
		o.Notes = append(o.Notes, "open, compile and save it in the editor")
	}
	return o, nil
}

// fileOf returns a side's own file where the result is that side.
func (p *Package) fileOf(result *merge.Result) *snapshot.File {
	for _, v := range []Version{p.Ours, p.Theirs} {
		if !result.Combined && result.Document == v.Document {
			return v.File
		}
	}
	return &snapshot.File{SectionReader: io.NewSectionReader(result.Package, 0, result.Package.Size()), Name: p.Path}
}
