package threeway

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

// Open reads the versions of a path. A certain move puts the package from its new path in
// the mover's place.
func Open(h *ancestry.History, settings *config.Config, stages git.Stages, move *ancestry.Move) *Package {
	p := &Package{Source: h.Source, History: h, Path: stages.Path, Config: settings}
	if move != nil && move.Certain {
		p.MovedTo, p.moves, *stages.Of(move.By) = move.To.Path, []*ancestry.Move{move}, move.To
	}
	p.Base, p.Ours, p.Theirs = p.read(stages.Base, "base"), p.read(stages.Ours, "ours"), p.read(stages.Theirs, "theirs")
	return p
}

// Judge is Open and a merge with no choice. Every command that gives a verdict on a package
// goes through it. The Package is to be closed, also after an error.
func Judge(h *ancestry.History, settings *config.Config, stages git.Stages, move *ancestry.Move) (p *Package, o *Outcome, err error) {
	p = Open(h, settings, stages, move)
	if o, err = p.Merge(nil); err != nil || p.MovedTo == "" || !o.IsWhole() {
		return p, o, err
	}
	// A file taken whole knows only its own path.
	p.Close()
	p, note := Open(h, settings, stages, nil), "it was moved to "+p.MovedTo+", where the edits cannot follow: "+o.Conflicts[0].Message
	p.notes = append(p.notes, note)
	o, err = p.Merge(nil)
	return p, o, err
}

func (p *Package) read(e git.Entry, role string) Version {
	switch e.ID {
	case "":
		return Version{}
	case SeveralBases.ID:
		return Read(snapshot.FromBytes(role, []byte(ConflictedAncestors)), nil)
	}
	return Read(p.Source.OpenBlob(e.ID, role))
}

// followingMoves returns the inputs as if all had been saved after the moves of both sides.
// Then a reference that only followed a move is no edit, and a new one has the new name.
func (p *Package) followingMoves(given inputs) (followed inputs, changed bool) {
	moves := slices.Clone(p.moves)
	var earlier []migrate.Move
	for _, side := range []git.Stage{git.Ours, git.Theirs} {
		for _, name := range given.namesDroppedBy(side) {
			if m := p.History.MovedByName(side, name); m != nil {
				moves = append(moves, m)
			} else if r, found := p.History.Redirected(p.Path, name); found {
				earlier = append(earlier, r)
			}
		}
	}
	renamings := slices.Concat(earlier, p.History.Renamings(moves...))
	followed = given
	for _, doc := range []**core.Document{&followed.base, &followed.otherBase, &followed.ours, &followed.theirs} {
		if *doc == nil || len(renamings) == 0 {
			continue
		}
		now, err := migrate.Follow(*doc, given.schema, renamings...)
		if err == nil && p.MovedTo != "" {
			now, err = migrate.Named(now, p.moversName())
		}
		if err != nil {
			return given, false
		}
		changed, *doc = changed || now != *doc, now
	}
	return followed, changed
}

// moversName is the name in the header of the side that moved the package.
func (p *Package) moversName() string {
	mover := p.Ours
	if p.moves[0].By == git.Theirs {
		mover = p.Theirs
	}
	return mover.Document.Header().Text(core.HeaderName)
}

// namesDroppedBy lists the packages that another version refers to, and a side does not.
func (in inputs) namesDroppedBy(side git.Stage) (names []string) {
	own, other := in.ours, in.theirs
	if side == git.Theirs {
		own, other = other, own
	}
	if own == nil {
		return nil
	}
	known := map[string]bool{}
	for _, doc := range []*core.Document{own, in.base, other} {
		if doc == nil {
			continue
		}
		for _, d := range codec.Dependencies(doc) {
			if key := strings.ToLower(d.Package); !known[key] {
				if known[key] = true; doc != own {
					names = append(names, d.Package)
				}
			}
		}
	}
	return names
}

// isMistakenRename reports whether Git has paired the base with another asset, which is no move of it.
func (p *Package) isMistakenRename() bool {
	name := func(v Version) core.Name { return v.Document.Object(v.Document.Asset()).Name }
	if p.History == nil || len(p.moves) > 0 || !p.Base.Exists() || name(p.Base) == name(p.Ours) && name(p.Base) == name(p.Theirs) {
		return false
	}
	return p.History.IsMistakenRename(p.Path, func(e git.Entry) bool {
		hash, err := snapshot.Once(func(f *snapshot.File) (lfs.Pointer, error) { return lfs.PointerTo(f.Reader()) })(p.Source.OpenVersion(e))
		return err == nil && p.Base.Holds(hash)
	})
}
