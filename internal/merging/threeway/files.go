package threeway

import (
	"cmp"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Files is a merge of versions as a user names them: paths, "-" or REV:PATH.
// Base is "" when both sides added the package.
type Files struct {
	Base, Ours, Theirs, Output string
	DryRun                     bool
}

// Merge writes the result, also on a conflict. A version that cannot be read is
// an error, and nothing is written.
func (f Files) Merge(source *snapshot.Source) (*Outcome, error) {
	p := &Package{Source: source}
	defer p.Close()
	configured := ahead.Start(func() (err error) {
		p.Path = f.path(source)
		if p.Config, err = config.InForce(source); err == nil {
			// It is built while the packages are read.
			p.Config.Schema()
		}
		return err
	})
	if f.Base != "" {
		p.Base.File, p.Base.Err = source.OpenArgument(f.Base)
	}
	p.Ours.File, p.Ours.Err = source.OpenArgument(f.Ours)
	p.Theirs.File, p.Theirs.Err = source.OpenArgument(f.Theirs)
	p.ReadOpened()
	if err := cmp.Or(configured(), p.Unreadable()); err != nil {
		return nil, err
	}
	if f.DryRun {
		return p.Merge(nil)
	}
	output := journal.Expect(source.Context(), f.Output)
	outcome, err := p.Merge(nil)
	if err != nil {
		return nil, err
	}
	return outcome, output.Write("merge-file --output "+f.Output, func(w io.Writer) error {
		// The output may be an input, and Windows cannot replace a file that is open.
		defer p.Close()
		return outcome.WriteResult(w)
	})
}

// path is where the package stands in the repository, as far as the arguments tell.
func (f Files) path(source *snapshot.Source) string {
	name := cmp.Or(f.Output, f.Ours)
	if f.Output == "" && snapshot.NamesRevision(name) {
		if name = name[strings.LastIndexByte(name, ':')+1:]; !strings.HasPrefix(name, ".") {
			return name
		}
	}
	if repo, err := source.Repo(); err == nil {
		if rel, err := repo.Rel(name); err == nil {
			return rel
		}
	}
	return name
}
