package status

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/merge"
)

// NeedsResave is the answer for one snapshot.
type NeedsResave struct {
	Packages []Unsaved `json:"packages"`
	// Unread are the packages of which it is not known.
	Unread []*diag.Error `json:"unread"`
}

// Unsaved is a package that a merge made and no editor has saved since. Its compiled
// data, thumbnails and tags are one side's until one does.
type Unsaved struct {
	Path string `json:"path"`
	// Name is what the engine calls it, such as /Game/BP_Door.
	Name  string `json:"name"`
	Class string `json:"class"`
}

// NeedingResave reads the header of each package of a revision, or for "" of the work tree where there is one.
func NeedingResave(repo *git.Repo, revision string) (*NeedsResave, error) {
	if repo.Root == "" {
		revision = cmp.Or(revision, "HEAD")
	}
	files, err := snapshot.NewSource(repo, snapshot.Offline).At(revision)
	if err != nil {
		return nil, err
	}
	entries, err := files.Packages()
	if err != nil {
		return nil, err
	}
	type reading struct {
		path   string
		header *codec.Header
		err    error
	}
	read := func(e snapshot.Entry) reading {
		header, err := snapshot.Once(snapshot.ReadHeader)(files.OpenEntry(e))
		return reading{e.Path, header, err}
	}
	l := &NeedsResave{Packages: []Unsaved{}, Unread: []*diag.Error{}}
	layout, err := files.Layout()
	if err != nil {
		return nil, err
	}
	for r := range pipeline.InOrder(slices.Values(entries), nil, read) {
		if r.err != nil {
			l.Unread = append(l.Unread, diag.From(r.err))
		} else if merge.AwaitsEditor(r.header) {
			_, name, _ := layout.PackageName(r.path)
			l.Packages = append(l.Packages, Unsaved{Path: r.path, Name: cmp.Or(name, r.header.Name), Class: r.header.Assets[0].Class})
		}
	}
	return l, nil
}
