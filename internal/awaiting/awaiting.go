// Package awaiting lists the packages that a merge made and that no editor has saved
// since. Their compiled data, thumbnails and tags are one side's until one does.
package awaiting

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/packagefile"
	"github.com/git-nuif/git-nuif/internal/pipeline"
	"github.com/git-nuif/git-nuif/internal/snapshot"
	"github.com/git-nuif/git-nuif/merge"
)

// List is the answer for one snapshot.
type List struct {
	Packages []Package `json:"packages"`
	// Unread are the packages of which it is not known.
	Unread []*diag.Error `json:"unread"`
}

// Package is one that awaits the editor.
type Package struct {
	Path string `json:"path"`
	// Name is what the engine calls it, such as /Game/BP_Door.
	Name  string `json:"name"`
	Class string `json:"class"`
}

// At reads the header of each package of a revision, or for "" of the work tree where there is one.
func At(repo *git.Repo, revision string) (*List, error) {
	source := snapshot.NewSource(repo, snapshot.Offline)
	files, err := source.WorkTree()
	if revision != "" || repo.Root == "" {
		files, err = source.Revision(cmp.Or(revision, "HEAD"))
	}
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
		f, err := files.OpenEntry(e)
		if err != nil {
			return reading{err: err}
		}
		defer f.Close()
		header, err := packagefile.ReadHeader(f)
		return reading{e.Path, header, err}
	}
	l := &List{Packages: []Package{}, Unread: []*diag.Error{}}
	layout, err := files.Layout()
	if err != nil {
		return nil, err
	}
	for r := range pipeline.InOrder(slices.Values(entries), nil, read) {
		if r.err != nil {
			l.Unread = append(l.Unread, diag.From(r.err))
		} else if merge.AwaitsEditor(r.header) {
			_, name, _ := layout.PackageName(r.path)
			l.Packages = append(l.Packages, Package{Path: r.path, Name: cmp.Or(name, r.header.Name), Class: r.header.Assets[0].Class})
		}
	}
	return l, nil
}
