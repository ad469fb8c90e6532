package crossfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Mending is what Mend did, and what it left to a person.
type Mending struct {
	Mended []Break `json:"mended"`
	Left   []Break `json:"left"`
}

// Mend gives each certain use of a renamed actor its new name, in the work tree. It
// takes the merge or rebase that ended in a revision, or for "" the latest. While
// that is under way it also stages the files.
func Mend(r *history.Reader, revision string) (*Mending, error) {
	meetings, err := remerge.Choose(r.Repo, revision)
	if err != nil {
		return nil, err
	}
	batch, err := edit.Begin(r.Repo.Root, strings.TrimSpace("mend "+revision), false)
	if err != nil {
		return nil, err
	}
	defer batch.Close()
	files, err := snapshot.NewSource(r.Repo, snapshot.Offline).WorkTree()
	if err != nil {
		return nil, err
	}
	m, byFile := &Mending{Mended: []Break{}, Left: []Break{}}, map[string][]Break{}
	for _, meeting := range meetings {
		breaks, err := Find(r, meeting, files)
		if err != nil {
			return nil, err
		}
		for _, b := range breaks {
			if b.Certain {
				m.Mended, byFile[b.File] = append(m.Mended, b), append(byFile[b.File], b)
			} else {
				m.Left = append(m.Left, b)
			}
		}
	}
	for file, breaks := range byFile {
		if err := mendFile(batch, files, file, breaks); err != nil {
			return nil, err
		}
		// Staging a file that is in conflict would settle that unseen.
		if conflicted, _ := r.Repo.ListUnmerged(git.Literal(file)); meetings[0].Result == "" && len(conflicted) == 0 {
			batch.Stage(file)
		}
	}
	return m, batch.Commit()
}

func mendFile(batch *edit.Batch, files *snapshot.Snapshot, file string, breaks []Break) error {
	p, err := snapshot.From(files.Open(file))
	if err != nil {
		return err
	}
	defer p.Close()
	mended := p.Document.Clone()
	if _, err := mended.Transact(func(*core.Transaction) error { return mended.Apply(renames(p.Document, breaks)...) }); err != nil {
		return fmt.Errorf("mend %s: %w", file, err)
	}
	return batch.Save(batch.Repo.Abs(file), p.Document, mended)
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
	respell := func(v core.Value) core.Value {
		path, _ := pathIn(v)
		from := actorIn(path)
		to := newName(path.Package.String(), from)
		if to == "" {
			return v
		}
		path.Sub = persistentLevel + "." + to.String() + path.Sub[len(persistentLevel+".")+len(from):]
		if _, isString := v.(core.String); isString {
			return core.String(path.String())
		}
		return path
	}
	var ops []core.Operation
	for ref := core.Root; ref < doc.Limit(); ref++ {
		o := doc.Object(ref)
		if !o.Exists() {
			continue
		}
		now := o
		now.Fields, _ = core.Rewrite(o.Fields, respell).(*core.Struct)
		if to := newName(packageOf(doc, ref), o.Name); to != "" && importedActor(doc, ref) == ref {
			now.Name = to
		}
		ops = append(ops, core.Replace(o, now)...)
	}
	return ops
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
