// Package moved recognises a package that was moved or renamed. The editor
// rewrites a package that it moves, so Git sees a deletion, or a redirector at the
// old path, and an unrelated new file.
package moved

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Detector finds moves among the versions of one source. It is safe for parallel use.
type Detector struct {
	source *snapshot.Source
	schema *schema.Schema

	headers      pipeline.Memo[git.Entry, *codec.Header]
	blueprintIDs pipeline.Memo[git.Entry, core.GUID]
}

// NewDetector tells the identity of objects by rules.
func NewDetector(source *snapshot.Source, rules *schema.Schema) *Detector {
	return &Detector{source: source, schema: rules}
}

func (x *Detector) header(e git.Entry) *codec.Header {
	return x.headers.Get(e, func() *codec.Header { return x.source.Header(e) })
}

// Departure reports whether a change took a package from its path, by deleting it or leaving a redirector.
func (x *Detector) Departure(c git.Change) (d Departure, left bool) {
	d.Entry, left = c.Old, c.New.Path == ""
	if _, size := x.source.Peek(c.New); !left && size <= maxRedirectorSize {
		d.Targets, left = Targets(x.header(c.New))
	}
	return d, left
}

// IsRedirector reports whether a version only leads to another package.
func (x *Detector) IsRedirector(e git.Entry) bool {
	_, left := x.Departure(git.Change{New: e})
	return left
}

// Departure is a package that left its path.
type Departure struct {
	// Entry is its last version there.
	git.Entry
	// Targets are those of the redirector that it left, if any.
	Targets []string
}

// Find goes by names as FindCertain does, and otherwise guesses the only arrival with most of the
// package's objects, if their content agrees.
func (x *Detector) Find(d Departure, arrivals []git.Entry) (to git.Entry, certain, found bool) {
	sure := x.namesakes(d, arrivals)
	if len(sure) == 1 {
		return sure[0], true, true
	}
	if len(sure) > 0 || len(d.Targets) > 0 {
		return git.Entry{}, false, false
	}
	alike := slices.DeleteFunc(slices.Clone(arrivals), func(a git.Entry) bool {
		return !x.sameClass(d.Entry, a) || !sharesObjects(x.header(d.Entry), x.header(a))
	})
	if len(alike) == 1 && x.sameWork(d.Entry, alike[0]) {
		return alike[0], false, true
	}
	return git.Entry{}, false, false
}

// FindCertain looks for the departed package among those that arrived: the same blob, a
// redirector's last target, the only arrival with the same file name and class, or the only
// Blueprint with the same GUID.
func (x *Detector) FindCertain(d Departure, arrivals []git.Entry) (to git.Entry, found bool) {
	sure := x.namesakes(d, arrivals)
	if was := x.header(d.Entry); len(sure)+len(d.Targets) == 0 && was != nil && strings.HasSuffix(assetClass(was), "Blueprint") {
		sure = slices.DeleteFunc(slices.Clone(arrivals), func(a git.Entry) bool {
			return isExternal(a) || !x.sameClass(d.Entry, a) || x.blueprintID(a).IsZero() || x.blueprintID(a) != x.blueprintID(d.Entry)
		})
	}
	if len(sure) == 1 {
		return sure[0], true
	}
	return git.Entry{}, false
}

func (x *Detector) blueprintID(e git.Entry) core.GUID {
	return x.blueprintIDs.Get(e, func() (id core.GUID) {
		v := x.source.Hold(e)
		defer v.Release()
		if doc, _ := v.Document(); doc != nil {
			id = typed.Of(doc, doc.Asset()).Blueprint().LastingID()
		}
		return id
	})
}

func (x *Detector) namesakes(d Departure, arrivals []git.Entry) []git.Entry {
	var same, named []git.Entry
	for _, a := range arrivals {
		if a.ID != "" && a.ID == d.ID {
			same = append(same, a)
		} else if len(d.Targets) == 0 && path.Base(a.Path) == path.Base(d.Path) {
			named = append(named, a)
		}
	}
	if len(same) == 1 {
		return same
	}
	// A package that was moved twice has left a redirector among the arrivals too.
	for targets, hops := d.Targets, 0; len(targets) > 0 && hops < maxRedirects; hops++ {
		var further []string
		for _, a := range arrivals {
			if slices.ContainsFunc(targets, func(target string) bool { return IsPackageAt(target, a.Path) }) && !slices.Contains(named, a) {
				next, _ := Targets(x.header(a))
				named, further = append(named, a), append(further, next...)
			}
		}
		targets = further
	}
	return slices.DeleteFunc(named, func(a git.Entry) bool { return !x.sameClass(d.Entry, a) })
}

func (x *Detector) sameClass(from, to git.Entry) bool {
	was := x.header(from)
	if _, isRedirector := Targets(was); was == nil || isRedirector {
		return false
	}
	is := x.header(to)
	return is != nil && assetClass(is) == assetClass(was)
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
