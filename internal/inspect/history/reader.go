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

// NewReader reads from repo, under the configuration of its work tree or else of HEAD.
func NewReader(repo *git.Repo, network snapshot.Network) (*Reader, error) {
	settings, err := config.InForce(snapshot.NewSource(repo, network))
	if err != nil {
		return nil, err
	}
	return ReaderWith(repo, network, settings), nil
}

// ReaderWith is NewReader under a given configuration.
func ReaderWith(repo *git.Repo, network snapshot.Network, settings *config.Config) *Reader {
	return &Reader{Source: snapshot.NewSource(repo, network), Repo: repo, Config: settings, Schema: settings.Schema()}
}
