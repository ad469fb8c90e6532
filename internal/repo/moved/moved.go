// Package moved recognises a package that was moved or renamed. The editor
// rewrites a package that it moves, so Git sees a deletion, or a redirector at the
// old path, and an unrelated new file.
package moved

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Detector finds moves among the versions of one source. It is for one goroutine.
type Detector struct {
	source  *snapshot.Source
	schema  *schema.Schema
	headers map[git.Entry]*codec.Header
}

// NewDetector tells the identity of objects by rules.
func NewDetector(source *snapshot.Source, rules *schema.Schema) *Detector {
	return &Detector{source: source, schema: rules, headers: map[git.Entry]*codec.Header{}}
}

func (x *Detector) header(e git.Entry) *codec.Header {
	if _, read := x.headers[e]; !read {
		x.headers[e] = x.source.Header(e)
	}
	return x.headers[e]
}

// Departure reports whether a change took a package from its path, by deleting it or leaving a redirector.
func (x *Detector) Departure(c git.Change) (d Departure, left bool) {
	d.Entry, left = c.Old, c.New.Path == ""
	if _, size := x.source.Peek(c.New); !left && size <= maxRedirectorSize {
		d.Targets, left = Targets(x.header(c.New))
	}
	return d, left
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
// file name and class. Otherwise it guesses the only one with most of its objects,
// if their content agrees.
func (x *Detector) Find(d Departure, arrivals []git.Entry) (to git.Entry, certain, found bool) {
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
	was := x.header(d.Entry)
	if _, isRedirector := Targets(was); was == nil || isRedirector {
		return git.Entry{}, false, false
	}
	otherClass := func(a git.Entry) bool { h := x.header(a); return h == nil || assetClass(h) != assetClass(was) }
	if named = slices.DeleteFunc(named, otherClass); len(named) == 1 {
		return named[0], true, true
	}
	if len(named) == 0 && len(d.Targets) == 0 {
		alike = slices.DeleteFunc(slices.Clone(arrivals), func(a git.Entry) bool { return otherClass(a) || !sharesObjects(was, x.header(a)) })
	}
	if len(alike) == 1 && x.sameWork(d.Entry, alike[0]) {
		return alike[0], false, true
	}
	return git.Entry{}, false, false
}

// assetClass is the class of a package's first asset, without its module.
func assetClass(h *codec.Header) string {
	if len(h.Assets) == 0 {
		// A package that was built from text has no registry data.
		for _, e := range h.Exports {
			if e.Path == e.Name && e.Class != string(typed.ClassMetaData) {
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
