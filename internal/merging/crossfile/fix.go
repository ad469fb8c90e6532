package crossfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Fixes is what FixRefs did, and what it left to a person.
type Fixes struct {
	Fixed []Break `json:"mended"`
	Left  []Break `json:"left"`
	// Followed are the packages that refer to one which the other side moved.
	Followed []follow.Rewrite `json:"followed,omitempty"`
}

// Complete reports whether nothing is left to a person.
func (f *Fixes) Complete() bool {
	return len(f.Left) == 0 && !slices.ContainsFunc(f.Followed, func(r follow.Rewrite) bool { return r.Problem != nil })
}

// FixRefs gives each certain use of a moved package or a renamed actor its new name, in the work tree. It
// takes the merge or rebase that ended in a revision, or for "" the latest. While
// that is under way it also stages the files.
func FixRefs(r *history.Reader, revision string) (*Fixes, error) {
	events, err := remerge.Choose(r.Repo, revision)
	if err != nil {
		return nil, err
	}
	command := strings.TrimSpace("fix-refs " + revision)
	var followed []follow.Rewrite
	for _, event := range events {
		done, err := follow.InWorkTree(event.History(r), r.Schema, command+": follow moves")
		if err != nil {
			return nil, err
		}
		followed = append(followed, done...)
	}
	batch, err := edit.BeginIn(r.Repo, command, false)
	if err != nil {
		return nil, err
	}
	defer batch.Close()
	files, err := snapshot.NewSource(r.Repo, snapshot.Offline).WorkTree()
	if err != nil {
		return nil, err
	}
	m, byFile := &Fixes{Fixed: []Break{}, Left: []Break{}, Followed: followed}, map[string][]Break{}
	for _, event := range events {
		breaks, err := Find(r, event, files)
		if err != nil {
			return nil, err
		}
		for _, b := range breaks {
			if b.Certain {
				m.Fixed, byFile[b.File] = append(m.Fixed, b), append(byFile[b.File], b)
			} else {
				m.Left = append(m.Left, b)
			}
		}
	}
	for file, breaks := range byFile {
		if err := fixFile(batch, files, file, breaks); err != nil {
			return nil, err
		}
		// Staging a file that is in conflict would resolve that unseen.
		if conflicted, _ := r.Repo.ListUnmerged(git.Literal(file)); events[0].Result == "" && len(conflicted) == 0 {
			batch.Stage(file)
		}
	}
	return m, batch.Commit()
}

func fixFile(batch *edit.Batch, files *snapshot.Snapshot, file string, breaks []Break) error {
	p, err := snapshot.From(files.Open(file))
	if err != nil {
		return err
	}
	defer p.Close()
	fixed := p.Document.Clone()
	if _, err := fixed.Transact(func(*core.Transaction) error { return fixed.Apply(renames(p.Document, breaks)...) }); err != nil {
		return fmt.Errorf("fix %s: %w", file, err)
	}
	return batch.Save(batch.Repo.Abs(file), p.Document, fixed)
}

// renames returns the operations that respell every mention of the renamed actors at once.
func renames(doc *core.Document, breaks []Break) []core.Operation {
	newName := func(level string, actor core.Name) core.Name {
		at := slices.IndexFunc(breaks, func(b Break) bool { return strings.EqualFold(b.Package, level) && b.Name.Fold() == actor.Fold() })
		if at < 0 {
			return ""
		}
		return breaks[at].RenamedTo
	}
	return refs.RenameActors(doc, newName)
}

// What names the lost thing, as in `the function Open of /Game/BP_Door`.
func (l Loss) What() string {
	if l.Label != "" {
		return fmt.Sprintf("the actor %q (%s) of %s", l.Label, l.Name, l.Package)
	}
	return fmt.Sprintf("the %s %s of %s", l.Kind, l.Name, l.Package)
}

// Account says what is wrong, after the name of the file.
func (b Break) Account() string {
	if b.RenamedTo != "" {
		return fmt.Sprintf("%s names %s, which the merge renamed to %s", b.Place, b.What(), b.RenamedTo)
	}
	return fmt.Sprintf("%s uses %s, which the other side removed or the merge dropped", b.Place, b.What())
}
