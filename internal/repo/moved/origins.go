package moved

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

const (
	// maxRedirectorSize is far above any redirector, and spares reading the other changed packages.
	maxRedirectorSize = 64 << 10
	// maxGuesses bounds the pairs whose objects are compared. Beyond it only names count.
	maxGuesses = 10_000
)

// Among maps the new path of each package that some changes moved to its last version at the old one.
func (x *Detector) Among(changes []git.Change) map[string]git.Entry {
	var arrivals []git.Entry
	deleted := map[string]bool{}
	for _, c := range changes {
		if c.Old.Path == "" && c.New.Path != "" {
			arrivals = append(arrivals, c.New)
		} else if c.New.Path == "" && c.Old.ID != "" {
			deleted[c.Old.ID] = true
		}
	}
	// The editor moves actors only with a level, and looking costs a read of each that was deleted.
	if !slices.ContainsFunc(arrivals, func(e git.Entry) bool { return project.IsLevel(e.Path) }) {
		arrivals = slices.DeleteFunc(arrivals, func(e git.Entry) bool { return isExternal(e) && !deleted[e.ID] })
	}
	return x.Origins(arrivals, changes)
}

// Origins is Among for chosen arrivals.
func (x *Detector) Origins(arrivals []git.Entry, changes []git.Change) map[string]git.Entry {
	actors := slices.DeleteFunc(slices.Clone(arrivals), func(e git.Entry) bool { return !isExternal(e) })
	assets := slices.DeleteFunc(slices.Clone(arrivals), isExternal)
	origins := map[string]git.Entry{}
	if len(assets) > 0 {
		x.pairAssets(origins, assets, changes)
	}
	// A new level that was made from a template has actors of the template's names.
	actors = slices.DeleteFunc(actors, func(e git.Entry) bool {
		level := project.LevelOf(e.Path)
		return origins[level].Path == "" && slices.ContainsFunc(assets, func(a git.Entry) bool { return a.Path == level })
	})
	if len(actors) > 0 {
		x.pairActors(origins, actors, changes)
	}
	return origins
}

func isExternal(e git.Entry) bool { return project.LevelOf(e.Path) != "" }

func (x *Detector) pairAssets(origins map[string]git.Entry, arrivals []git.Entry, changes []git.Change) {
	var departures []Departure
	for _, c := range changes {
		if !project.IsPackage(c.Old.Path) || isExternal(c.Old) {
			continue
		}
		if d, left := x.Departure(c); left {
			departures = append(departures, d)
		}
	}
	named, stored := map[string][]git.Entry{}, map[string][]git.Entry{}
	for _, a := range arrivals {
		named[Stem(a.Path)] = append(named[Stem(a.Path)], a)
		stored[a.ID] = append(stored[a.ID], a)
	}
	claims := map[string][]git.Entry{}
	for _, d := range departures {
		candidates := arrivals
		if len(stored[d.ID]) == 1 {
			candidates = stored[d.ID]
		} else if len(arrivals)*len(departures) > maxGuesses {
			candidates = slices.Clone(named[Stem(d.Path)])
			for _, target := range d.Targets {
				if Stem(target) != Stem(d.Path) {
					candidates = append(candidates, named[Stem(target)]...)
				}
			}
		}
		if to, _, found := x.Find(d, candidates); found {
			claims[to.Path] = append(claims[to.Path], d.Entry)
		}
	}
	for to, olds := range claims {
		if len(olds) > 1 {
			// Consolidating assets redirects them all to one, which is the heir of at most one.
			olds = slices.DeleteFunc(olds, func(old git.Entry) bool { return Stem(old.Path) != Stem(to) })
		}
		if len(olds) == 1 {
			origins[to] = olds[0]
		}
	}
}

// sameWork confirms a guess, since any two textures have the same objects. Most
// things with a GUID must have kept it, and where there are none nothing else may differ.
func (x *Detector) sameWork(from, to git.Entry) bool {
	was, is := x.source.Hold(from), x.source.Hold(to)
	defer was.Release()
	defer is.Release()
	old, _ := was.Document()
	now, _ := is.Document()
	if old == nil || now == nil {
		return false
	}
	d := graphdiff.Compare(old, now, x.schema)
	identified, kept := 0, 0
	for o := range d.Old.Exports() {
		if id := x.schema.Identity(d.Old, o.Ref); !id.IsZero() {
			if identified++; id == x.schema.Identity(d.New, o.Ref) {
				kept++
			}
		}
	}
	if identified > 0 {
		return 2*kept > identified
	}
	return !slices.ContainsFunc(d.Changes, func(op core.Operation) bool { return op.Role == core.Authored && op.Kind != core.OpRename })
}

// pairActors follows actors to another level. An actor's file is named by a hash of
// its whole path, so it changes with the level's name, and the actor's own name stays.
func (x *Detector) pairActors(origins map[string]git.Entry, arrivals []git.Entry, changes []git.Change) {
	levels := map[string]bool{}
	for _, a := range arrivals {
		levels[project.LevelOf(a.Path)] = true
	}
	left := map[string][]git.Entry{}
	for _, c := range changes {
		if c.New.Path == "" && isExternal(c.Old) && !levels[project.LevelOf(c.Old.Path)] {
			left[x.ActorName(c.Old)] = append(left[x.ActorName(c.Old)], c.Old)
		}
	}
	if len(left) == 0 {
		return
	}
	for _, a := range arrivals {
		if olds := left[x.ActorName(a)]; len(olds) == 1 {
			origins[a.Path] = olds[0]
		}
	}
}

// AssetName is the name of a package's first asset, without its outers, or "".
func AssetName(h *codec.Header) string {
	if h == nil || len(h.Assets) == 0 {
		return ""
	}
	object := h.Assets[0].Object
	return object[strings.LastIndexAny(object, ".:")+1:]
}

// ActorName is what an external actor keeps when its level moves.
func (x *Detector) ActorName(e git.Entry) string {
	h := x.header(e)
	if h != nil && len(h.Assets) == 0 && len(h.Exports) > 0 {
		// A package that was built from text has no registry data.
		return h.Exports[0].Name
	}
	return cmp.Or(AssetName(h), path.Base(e.Path))
}

// Stem is the name of a file's asset, in lower case.
func Stem(file string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}
