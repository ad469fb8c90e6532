package unmerged

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/packagefile"
	"github.com/git-nuif/git-nuif/internal/snapshot"
)

// Move is a package that one side moved or renamed while the other edited it.
// The editor rewrites a package that it moves, so Git sees a deletion, or a
// redirector at the old path, and an unrelated new file.
type Move struct {
	// By is git.Ours or git.Theirs.
	By git.Stage
	To git.Entry
	// Certain is false for a guess, which a person has to confirm.
	Certain bool
}

// arrival is a package that a side added. Its header is read when first needed.
type arrival struct {
	entry  git.Entry
	header *codec.Header
}

const redirectorClass = "ObjectRedirector"

// FindMove looks for where a side that deleted a package, or left a redirector,
// has put it. It is certain of a redirector's target, and of the only new
// package with the same file name and class.
func (s *Set) FindMove(p Stages) *Move {
	base := s.header(p.Base)
	if base == nil || assetClass(base) == redirectorClass {
		return nil
	}
	oursGone, oursTargets := s.gone(p.Ours)
	theirsGone, theirsTargets := s.gone(p.Theirs)
	if oursGone == theirsGone {
		return nil
	}
	by, targets := git.Ours, oursTargets
	if theirsGone {
		by, targets = git.Theirs, theirsTargets
	}
	var named, alike []git.Entry
	arrivals := s.arrivalsOf(by)
	for i := range arrivals {
		a := &arrivals[i]
		if a.header == nil {
			a.header = s.header(a.entry)
		}
		switch {
		case a.header == nil || assetClass(a.header) != assetClass(base):
		case slices.ContainsFunc(targets, func(target string) bool { return isPackageAt(target, a.entry.Path) }),
			len(targets) == 0 && path.Base(a.entry.Path) == path.Base(p.Path):
			named = append(named, a.entry)
		case len(targets) == 0 && sharesObjects(base, a.header):
			alike = append(alike, a.entry)
		}
	}
	switch {
	case len(named) == 1:
		return &Move{By: by, To: named[0], Certain: true}
	case len(named) == 0 && len(alike) == 1:
		return &Move{By: by, To: alike[0]}
	}
	return nil
}

// MoveTo is the move that a person states: to is the new path, from the root.
func (s *Set) MoveTo(p Stages, to string) (*Move, error) {
	for _, by := range []git.Stage{git.Ours, git.Theirs} {
		if gone, _ := s.gone(*p.Of(by)); !gone {
			continue
		}
		for _, a := range s.arrivalsOf(by) {
			if a.entry.Path == to {
				return &Move{By: by, To: a.entry, Certain: true}, nil
			}
		}
	}
	return nil, diag.New(diag.FileNotFound, "%w among the packages added by a side that removed %s", fs.ErrNotExist, p.Path).In(to)
}

// gone reports whether a side's version is absent or a redirector, and the packages that such a one names.
func (s *Set) gone(e git.Entry) (gone bool, targets []string) {
	header := s.header(e)
	if header == nil || assetClass(header) != redirectorClass {
		return e.ID == "", nil
	}
	for _, d := range header.Dependencies {
		targets = append(targets, d.Package)
	}
	return true, targets
}

func (s *Set) arrivalsOf(side git.Stage) []arrival {
	commit := s.Ours
	if side == git.Theirs {
		commit = s.Theirs
	}
	if known, ok := s.arrivals[commit]; ok || commit == "" || s.Base == "" {
		return known
	}
	changes, _ := s.Repo.Changes(git.Comparison{Revisions: []string{s.Base, commit}})
	var added []arrival
	var ids []string
	for _, c := range changes {
		if c.Status == 'A' && snapshot.IsPackage(c.New.Path) {
			added, ids = append(added, arrival{entry: c.New}), append(ids, c.New.ID)
		}
	}
	s.Source.Prefetch(ids...)
	s.arrivals[commit] = added
	return added
}

// header is nil for a version that is absent or unreadable.
func (s *Set) header(e git.Entry) *codec.Header {
	if e.ID == "" {
		return nil
	}
	f, err := s.Source.OpenBlob(e.ID, e.Path)
	if err != nil {
		return nil
	}
	defer f.Close()
	header, _ := packagefile.ReadHeader(f)
	return header
}

// assetClass is the class of a package's first asset, without its module.
func assetClass(h *codec.Header) string {
	if len(h.Assets) == 0 {
		return ""
	}
	class := h.Assets[0].Class
	return class[strings.LastIndexByte(class, '.')+1:]
}

// isPackageAt reports whether a name such as /Game/Doors/BP_Door can be the file
// at a path, under whichever folder its first part is mounted.
func isPackageAt(name, file string) bool {
	_, below, ok := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	return ok && strings.HasSuffix(strings.ToLower("/"+strings.TrimSuffix(file, path.Ext(file))), strings.ToLower("/content/"+below))
}

// sharesObjects reports whether most of a's objects are in b. A rename changes
// the names of the outermost objects, so those count by class alone.
func sharesObjects(a, b *codec.Header) bool {
	key := func(e codec.Entry) string {
		if _, inner, nested := strings.Cut(e.Path, "."); nested {
			return inner
		}
		return e.Class
	}
	others := map[string]bool{}
	for _, e := range b.Exports {
		others[key(e)] = true
	}
	shared := 0
	for _, e := range a.Exports {
		if others[key(e)] {
			shared++
		}
	}
	return 3*shared >= 2*len(a.Exports)
}
