package history

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

const (
	// maxRedirectorSize is far above any redirector, and spares reading the other changed packages.
	maxRedirectorSize = 64 << 10
	// maxGuesses bounds the pairs whose objects are compared. Beyond it only names count.
	maxGuesses = 10_000
)

// Origins finds where arrived packages came from, among the changes that brought
// them. It maps each new path to the last version at the old one.
func (r *Reader) Origins(arrivals []git.Entry, changes []git.Change) map[string]git.Entry {
	known := map[git.Entry]*codec.Header{}
	headers := func(e git.Entry) *codec.Header {
		if _, read := known[e]; !read {
			known[e] = r.Header(e)
		}
		return known[e]
	}
	actors := slices.DeleteFunc(slices.Clone(arrivals), func(e git.Entry) bool { return !isExternal(e) })
	assets := slices.DeleteFunc(slices.Clone(arrivals), isExternal)
	origins := map[string]git.Entry{}
	if len(assets) > 0 {
		r.pairAssets(origins, assets, r.departures(changes, headers), headers)
	}
	// A new level that was made from a template has actors of the template's names.
	actors = slices.DeleteFunc(actors, func(e git.Entry) bool {
		level := project.LevelOf(e.Path)
		return origins[level].Path == "" && slices.ContainsFunc(assets, func(a git.Entry) bool { return a.Path == level })
	})
	if len(actors) > 0 {
		pairActors(origins, actors, changes, headers)
	}
	return origins
}

func isExternal(e git.Entry) bool { return project.LevelOf(e.Path) != "" }

func (r *Reader) departures(changes []git.Change, headers moved.Headers) []moved.Departure {
	var departures []moved.Departure
	for _, c := range changes {
		if !project.IsPackage(c.Old.Path) || isExternal(c.Old) {
			continue
		}
		if c.New.Path == "" {
			departures = append(departures, moved.Departure{Entry: c.Old})
		} else if _, size := r.peek(c.New); size <= maxRedirectorSize {
			if targets, isRedirector := moved.Targets(headers(c.New)); isRedirector {
				departures = append(departures, moved.Departure{Entry: c.Old, Targets: targets})
			}
		}
	}
	return departures
}

func (r *Reader) pairAssets(origins map[string]git.Entry, arrivals []git.Entry, departures []moved.Departure, headers moved.Headers) {
	stem := func(file string) string { return strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))) }
	named := map[string][]git.Entry{}
	for _, a := range arrivals {
		named[stem(a.Path)] = append(named[stem(a.Path)], a)
	}
	claims := map[string][]git.Entry{}
	for _, d := range departures {
		candidates := arrivals
		if len(arrivals)*len(departures) > maxGuesses {
			candidates = slices.Clone(named[stem(d.Path)])
			for _, target := range d.Targets {
				if stem(target) != stem(d.Path) {
					candidates = append(candidates, named[stem(target)]...)
				}
			}
		}
		if to, certain, found := d.Find(candidates, headers); certain || found && r.sameWork(d.Entry, to) {
			claims[to.Path] = append(claims[to.Path], d.Entry)
		}
	}
	for to, olds := range claims {
		if len(olds) > 1 {
			// Consolidating assets redirects them all to one, which is the heir of at most one.
			olds = slices.DeleteFunc(olds, func(old git.Entry) bool { return stem(old.Path) != stem(to) })
		}
		if len(olds) == 1 {
			origins[to] = olds[0]
		}
	}
}

// sameWork confirms a guess, since any two textures have the same objects. Most
// things with a GUID must have kept it, and where there are none nothing else may differ.
func (r *Reader) sameWork(from, to git.Entry) bool {
	was, is := r.Hold(from), r.Hold(to)
	defer was.Release()
	defer is.Release()
	old, _ := was.Document()
	now, _ := is.Document()
	if old == nil || now == nil {
		return false
	}
	d := graphdiff.Compare(old, now, r.Schema)
	identified, kept := 0, 0
	for o := range d.Old.Exports() {
		if id := r.Schema.Identity(d.Old, o.Ref); !id.IsZero() {
			if identified++; id == r.Schema.Identity(d.New, o.Ref) {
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
func pairActors(origins map[string]git.Entry, arrivals []git.Entry, changes []git.Change, headers moved.Headers) {
	nameOf := func(e git.Entry) string { return AssetName(headers(e)) }
	levels := map[string]bool{}
	for _, a := range arrivals {
		levels[project.LevelOf(a.Path)] = true
	}
	left := map[string][]git.Entry{}
	for _, c := range changes {
		if c.New.Path == "" && isExternal(c.Old) && !levels[project.LevelOf(c.Old.Path)] {
			left[nameOf(c.Old)] = append(left[nameOf(c.Old)], c.Old)
		}
	}
	if delete(left, ""); len(left) == 0 {
		return
	}
	for _, a := range arrivals {
		if olds := left[nameOf(a)]; len(olds) == 1 {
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

// originsIn is Origins for the packages that a commit put at the given entries.
func (r *Reader) originsIn(c git.Commit, arrivals []git.Entry) map[string]git.Entry {
	if len(c.Parents) == 0 {
		return nil
	}
	changes, err := r.Repo.Changes(git.Comparison{Revisions: []string{c.Parents[0], c.ID}})
	if err != nil {
		return nil
	}
	// The other arrivals take part, so that none of theirs is taken for one of these.
	arrivals = slices.Clone(arrivals)
	for _, change := range changes {
		if change.Status == 'A' && project.IsPackage(change.New.Path) && !isExternal(change.New) && !slices.Contains(arrivals, change.New) {
			arrivals = append(arrivals, change.New)
		}
	}
	return r.Origins(arrivals, changes)
}

// IsRedirector reports whether a package only leads to another.
func IsRedirector(doc *core.Document) bool {
	return doc != nil && doc.ClassName(doc.Asset()) == moved.RedirectorClass
}

// maxRedirects ends a cycle of redirectors.
const maxRedirects = 32

// Destination returns the file of a commit to which the redirector at a path
// finally leads, or the path itself.
func (r *Reader) Destination(commit, file string) string {
	files, err := r.source.Revision(commit)
	if err != nil {
		return file
	}
	layout, _ := files.Layout()
	at, _ := files.Stat(file)
	for range maxRedirects {
		owner := layout.Owner(at.Path)
		if at.Path == "" || owner == nil {
			break
		}
		targets, isRedirector := moved.Targets(r.Header(git.Entry{Path: at.Path, ID: at.ID}))
		if !isRedirector {
			return at.Path
		}
		at = snapshot.Entry{}
		for _, target := range targets {
			for _, candidate := range owner.Files(target) {
				if e, err := files.Stat(candidate); err == nil {
					at = e
				}
			}
		}
	}
	return file
}
