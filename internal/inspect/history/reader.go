// Package history reads the versions of packages that a repository holds, and
// answers from them: what each commit changed, and which commit last changed what.
//
// The git program resolves revisions and lists a path's commits. go-git reads the
// pairs of blobs, and `git cat-file --batch` stands in whenever it cannot.
package history

import (
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Reader compares versions of packages under one configuration. It is safe for parallel use.
type Reader struct {
	*snapshot.Source
	Repo   *git.Repo
	Config *config.Config
	Schema *schema.Schema
}

// NewReader reads from source, under the configuration that load finds for it.
func NewReader(source *snapshot.Source, load func(*snapshot.Source) (*config.Config, error)) (*Reader, error) {
	repo, err := source.Repo()
	if err != nil {
		return nil, err
	}
	settings, err := load(source)
	if err != nil {
		return nil, err
	}
	return &Reader{Source: source, Repo: repo, Config: settings, Schema: settings.Schema()}, nil
}
