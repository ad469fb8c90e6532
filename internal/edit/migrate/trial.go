package migrate

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Differs is the code of a test whose result is not the expected one.
const Differs diag.Code = "migrate.test-failed"

// Test runs the work tree's migrations on the package that one text describes,
// and compares the result with another's. If they differ, the error has the code
// Differs, and the entries lead from what was expected to what came out.
func Test(source *snapshot.Source, beforeText, afterText string) ([]*report.Entry, error) {
	root := source.Dir
	if repo, err := source.Repo(); err == nil && repo.Root != "" {
		root = repo.Root
	}
	m, err := declared(snapshot.Folder(root))
	if err != nil {
		return nil, err
	}
	var docs [2]*core.Document
	for i, text := range [...]string{beforeText, afterText} {
		doc, err := source.ParseText(text)
		if err == nil {
			doc, err = asSaved(doc, text)
		}
		if docs[i] = doc; err != nil {
			return nil, err
		}
	}
	got, _, err := m.Migrate(docs[0])
	if err != nil {
		return nil, diag.From(err).In(beforeText)
	}
	if got, err = asSaved(got, beforeText); err != nil {
		return nil, err
	}
	entries := report.Entries(graphdiff.Review(docs[1], got, nil))
	for _, c := range m.chains {
		switch is, want := got.Versions().CustomNumber(c.id), docs[1].Versions().CustomNumber(c.id); {
		case is == want:
		case want < 0:
			return entries, diag.Refuse(Differs, "ends at %s %d, and %s does not list that version", c.name, is, afterText).In(beforeText).
				WithRemedy("add `CustomVersions = map[%s => %d]` under its `package` line", c.id, is)
		case is < 0:
			return entries, diag.Refuse(Differs, "does not list the version %s, so no step ran", c.name).In(beforeText).
				WithRemedy("add `CustomVersions = map[%s => N]` under its `package` line", c.id)
		default:
			return entries, diag.Refuse(Differs, "ends at %s %d, and %s has %d", c.name, is, afterText, want).In(beforeText)
		}
	}
	if len(entries) > 0 {
		return entries, diag.Refuse(Differs, "does not become %s", afterText).In(beforeText)
	}
	return nil, nil
}

// asSaved returns a Document as it would be read from its file.
func asSaved(doc *core.Document, name string) (*core.Document, error) {
	data, err := codec.EncodeBytes(doc)
	if err == nil {
		doc, err = codec.DecodeBytes(data)
	}
	return doc, snapshot.Explain(err, name)
}
