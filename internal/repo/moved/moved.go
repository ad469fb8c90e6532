// Package moved recognises a package that was moved or renamed. The editor
// rewrites a package that it moves, so Git sees a deletion, or a redirector at the
// old path, and an unrelated new file.
package moved

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/git"
)

// RedirectorClass is the class of what the editor leaves at a package's old path.
const RedirectorClass = "ObjectRedirector"

// Headers returns a version's header, or nil when it is absent or unreadable.
type Headers func(git.Entry) *codec.Header

// Targets returns the packages that a redirector names, and whether h is one.
func Targets(h *codec.Header) (targets []string, isRedirector bool) {
	if h == nil || assetClass(h) != RedirectorClass {
		return nil, false
	}
	for _, d := range h.Dependencies {
		targets = append(targets, d.Package)
	}
	return targets, true
}

// Departure is a package that left its path.
type Departure struct {
	// Entry is its last version there.
	git.Entry
	// Targets are those of the redirector that it left, if any.
	Targets []string
}

// Find looks for the departed package among those that arrived. It is certain of
// the same blob, of a redirector's target, and of the only arrival with the same
// file name and class. Otherwise it guesses the only one with most of its objects.
func (d Departure) Find(arrivals []git.Entry, headers Headers) (to git.Entry, certain, found bool) {
	var same, named, alike []git.Entry
	for _, a := range arrivals {
		switch {
		case a.ID != "" && a.ID == d.ID:
			same = append(same, a)
		case slices.ContainsFunc(d.Targets, func(target string) bool { return IsPackageAt(target, a.Path) }),
			len(d.Targets) == 0 && path.Base(a.Path) == path.Base(d.Path):
			named = append(named, a)
		}
	}
	if len(same) == 1 {
		return same[0], true, true
	}
	was := headers(d.Entry)
	if _, isRedirector := Targets(was); was == nil || isRedirector {
		return git.Entry{}, false, false
	}
	otherClass := func(a git.Entry) bool { h := headers(a); return h == nil || assetClass(h) != assetClass(was) }
	if named = slices.DeleteFunc(named, otherClass); len(named) == 1 {
		return named[0], true, true
	}
	if len(named) == 0 && len(d.Targets) == 0 {
		alike = slices.DeleteFunc(slices.Clone(arrivals), func(a git.Entry) bool { return otherClass(a) || !sharesObjects(was, headers(a)) })
	}
	if len(alike) == 1 {
		return alike[0], false, true
	}
	return git.Entry{}, false, false
}

// assetClass is the class of a package's first asset, without its module.
func assetClass(h *codec.Header) string {
	if len(h.Assets) == 0 {
		// A package that was built from text has no registry data.
		for _, e := range h.Exports {
			if e.Path == e.Name && e.Class != "MetaData" {
				return e.Class
			}
		}
		return ""
	}
	class := h.Assets[0].Class
	return class[strings.LastIndexByte(class, '.')+1:]
}

// IsPackageAt reports whether a name such as /Game/Doors/BP_Door can be the file
// at a path, under whichever folder its first part is mounted.
func IsPackageAt(name, file string) bool {
	_, below, ok := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	stem := strings.TrimSuffix(file, path.Ext(file))
	start := len(stem) - len(below)
	if !ok || start < 0 || !strings.EqualFold(stem[start:], below) {
		return false
	}
	return strings.HasSuffix(strings.ToLower("/"+stem[:start]), "/content/")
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
