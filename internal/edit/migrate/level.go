package migrate

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Levelled is the three versions of a merge. Base is nil when there is none.
type Levelled struct {
	Base, Ours, Theirs *core.Document
	// Notes say which side was migrated, or why none could be.
	Notes []string
}

// Level brings the older versions of a merge up to the newest one's custom
// versions, so that the merge compares like with like. It goes by the migrations
// of the given commits, with "" for the work tree. Without any it takes the work tree's, or
// else those of a commit that is being merged, since the newer side usually brings them.
// Where none do it for all three, the versions stay as they are.
func Level(source *snapshot.Source, commits []string, base, ours, theirs *core.Document) Levelled {
	given := Levelled{Base: base, Ours: ours, Theirs: theirs}
	if !given.uneven() {
		return given
	}
	var best *Levelled
	for _, files := range declarers(source, commits) {
		m, err := Load(files)
		var result Levelled
		if err == nil {
			result, err = m.Level(base, ours, theirs)
		}
		switch {
		case err != nil:
			given.Notes = []string{"not migrated: " + diag.From(err).Error()}
		case !result.uneven():
			return result
		case len(result.Notes) > 0:
			best = &result
		}
	}
	if best != nil {
		return *best
	}
	return given
}

// declarers returns the files that may declare migrations, as far as they exist.
func declarers(source *snapshot.Source, revisions []string) (snapshots []*snapshot.Snapshot) {
	if repo, err := source.Repo(); err == nil && len(revisions) == 0 {
		_, incoming := repo.Incoming()
		revisions = slices.Concat([]string{""}, repo.MergeHeads(), []string{incoming, "HEAD"})
	}
	for i, revision := range revisions {
		if slices.Contains(revisions[:i], revision) {
			continue
		}
		if files, err := source.At(revision); err == nil {
			snapshots = append(snapshots, files)
		}
	}
	return snapshots
}

// uneven reports whether the versions disagree on a custom version that is not the engine's.
func (l Levelled) uneven() bool {
	docs := slices.DeleteFunc([]*core.Document{l.Base, l.Ours, l.Theirs}, func(doc *core.Document) bool { return doc == nil })
	for _, doc := range docs {
		for _, custom := range doc.Versions().Custom {
			differs := func(other *core.Document) bool {
				return other.Header().Map(core.HeaderCustomVersions).Get(custom.ID) != core.Value(core.Int32(custom.Number))
			}
			if versions.CustomName(custom.ID) == "" && slices.ContainsFunc(docs, differs) {
				return true
			}
		}
	}
	return false
}

// Level is the function of that name, with these migrations.
func (m *Migrations) Level(base, ours, theirs *core.Document) (Levelled, error) {
	l := Levelled{Base: base, Ours: ours, Theirs: theirs}
	newest := func(c *chain) int32 {
		return max(ours.Versions().CustomNumber(c.id), theirs.Versions().CustomNumber(c.id))
	}
	for i, doc := range [...]**core.Document{&l.Base, &l.Ours, &l.Theirs} {
		if *doc == nil {
			continue
		}
		raised, raises, err := m.raise(*doc, newest)
		if err != nil {
			return Levelled{}, err
		}
		*doc = raised
		for _, raise := range raises {
			l.Notes = append(l.Notes, "migrated "+[...]string{"the base", "ours", "theirs"}[i]+" first: "+raise.String())
		}
	}
	return l, nil
}
