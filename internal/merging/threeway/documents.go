package threeway

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/merge"
)

// mergeDocuments merges part by part. A fault of the merge itself is an error,
// so that it costs a conflict and never Git's whole operation.
func (p *Package) mergeDocuments(choices Choices) (o *Outcome, err error) {
	defer diag.Recover(&err)
	level := migrate.Level(p.Source, p.Base.Document, p.Ours.Document, p.Theirs.Document)
	result, err := merge.Merge(level.Base, level.Ours, level.Theirs, merge.Options{
		Schema: p.Config.Schema(),
		Choose: func(c merge.Conflict) merge.Side {
			if choices[c.ID] == Theirs {
				return merge.Theirs
			}
			return merge.Ours
		},
	})
	if err != nil {
		return nil, err
	}
	o = p.taking(p.fileOf(result))
	o.Merge, o.Renames, o.Review = result, result.Renames, p.selectedBy(p.Config.Merge.Review)
	o.Excused, o.Warnings = result.Excused, result.Warnings
	if p.Base.Exists() {
		o.describe(result.Ours, result.Theirs)
	}
	for _, c := range result.Conflicts {
		o.Conflicts = append(o.Conflicts, Conflict{
			ID: c.ID, Code: diag.Code(c.Code), Path: c.Path, Message: c.Message, Base: c.Base, Ours: c.Ours, Theirs: c.Theirs,
			Whole: c.WholePackage(), Chosen: choices[c.ID], Site: c.Site, Also: c.Also, Cause: c.Cause,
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
