package ancestry

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Move is a package that one side moved or renamed.
type Move struct {
	// By is git.Ours or git.Theirs.
	By git.Stage
	// From is the base's version, and To the mover's.
	From, To git.Entry
	// Certain is false for a guess, which a person has to confirm.
	Certain bool
}

// Moved returns where a side has certainly put a package of the base, or nil. An external
// actor goes with its level.
func (h *History) Moved(side git.Stage, file string) *Move {
	return h.Work(side).moves.Get(file, func() *Move { return h.findCertainMove(side, file) })
}

func (h *History) findCertainMove(side git.Stage, file string) *Move {
	w := h.Work(side)
	var to git.Entry
	c, _ := w.Change(file)
	if d, left := h.departure(c); !left {
		return nil
	} else if level := project.LevelOf(file); level == "" {
		to, _ = h.detector.FindCertain(d, w.Added)
	} else if m := h.Moved(side, level); m != nil {
		to = h.actorIn(w, m.To.Path, c.Old)
	}
	if to.Path == "" {
		return nil
	}
	return &Move{By: side, From: c.Old, To: to, Certain: true}
}

func (h *History) departure(c git.Change) (moved.Departure, bool) {
	if c.Old.Path == "" {
		return moved.Departure{}, false
	}
	return h.detector.Departure(c)
}

// actorIn finds an actor among those that a side added to a level. Its file's name is a
// hash that changes with the level's, and its own name stays.
func (h *History) actorIn(w *Work, level string, actor git.Entry) git.Entry {
	byName := w.actors.Get(level, func() map[string][]git.Entry {
		var added []git.Entry
		for _, e := range w.Added {
			if project.LevelOf(e.Path) == level {
				added = append(added, e)
			}
		}
		h.Source.Expect(added...)
		byName := map[string][]git.Entry{}
		for _, e := range added {
			name := h.detector.ActorName(e)
			byName[name] = append(byName[name], e)
		}
		return byName
	})
	if same := byName[h.detector.ActorName(actor)]; len(same) == 1 {
		return same[0]
	}
	return git.Entry{}
}

// Left reports whether a side deleted a package of the base, or left a redirector in its place.
func (h *History) Left(side git.Stage, file string) bool {
	c, _ := h.Work(side).Change(file)
	_, left := h.departure(c)
	return left
}

// FindMove is Moved for a package that one side took from its path while the other kept
// it there. It also guesses at a rename.
func (h *History) FindMove(file string) *Move {
	by := git.Ours
	if h.Left(git.Theirs, file) {
		by = git.Theirs
	}
	if !h.Left(by, file) || h.Left(Other(by), file) {
		return nil
	}
	if m := h.Moved(by, file); m != nil || project.LevelOf(file) != "" {
		return m
	}
	c, _ := h.Work(by).Change(file)
	d, _ := h.departure(c)
	h.Source.Expect(h.Work(by).Added...)
	if to, _, found := h.detector.Find(d, h.Work(by).Added); found {
		return &Move{By: by, From: c.Old, To: to}
	}
	return nil
}

// MoveTo takes a person's word for a move: to is the new path, from the root.
func (h *History) MoveTo(file, to string) (*Move, error) {
	for _, by := range []git.Stage{git.Ours, git.Theirs} {
		w := h.Work(by)
		if arrival, changed := w.Change(to); changed && arrival.Old.Path == "" && h.Left(by, file) {
			m := &Move{By: by, From: w.byPath[file].Old, To: arrival.New, Certain: true}
			w.moves.Set(file, m)
			return m, nil
		}
	}
	return nil, diag.New(diag.FileNotFound, "%w among the packages added by a side that removed %s", fs.ErrNotExist, file).In(to)
}

// Origin returns the move by which a side's new package came, or nil.
func (h *History) Origin(side git.Stage, file string) *Move {
	for _, c := range h.Work(side).Changes {
		if _, both := h.Work(Other(side)).Change(c.Path()); both && (project.LevelOf(c.Path()) == "") == (project.LevelOf(file) == "") {
			if m := h.Moved(side, c.Path()); m != nil && m.To.Path == file {
				return m
			}
		}
	}
	return nil
}

// Renamings returns moves as other packages spell them. It leaves out a package that the
// sides moved to different places.
func (h *History) Renamings(moves ...*Move) (all []migrate.Move) {
	for _, m := range moves {
		if rival := h.Moved(Other(m.By), m.From.Path); rival != nil && rival.To.Path != m.To.Path {
			continue
		}
		if r := (migrate.Move{From: h.NameOf(git.Base, m.From.Path), To: h.NameOf(m.By, m.To.Path)}); r.From != "" && r.To != "" && !slices.Contains(all, r) {
			all = append(all, r)
		}
	}
	return all
}

// NameOf returns the name of the package at a path in a stage's project, or "".
func (h *History) NameOf(stage git.Stage, file string) string {
	files := h.Files(h.Commit(stage))
	if files == nil {
		return ""
	}
	layout, _ := files.Layout()
	_, name, _ := layout.PackageName(file)
	return name
}

// MovedByName is Moved for the package that a name such as /Game/Doors/BP_Door means.
func (h *History) MovedByName(side git.Stage, name string) *Move {
	for _, c := range h.Work(side).byStem[strings.ToLower(path.Base(name))] {
		if strings.EqualFold(h.NameOf(git.Base, c), name) {
			return h.Moved(side, c)
		}
	}
	return nil
}

// Redirected returns the move that a redirector of the base stands for. The editor puts the
// new name into each package that it saves. from is the package that spells the name.
func (h *History) Redirected(from, name string) (m migrate.Move, found bool) {
	files := h.Files(h.Commit(git.Base))
	if files == nil {
		return m, false
	}
	layout, _ := files.Layout()
	owner := layout.Owner(from)
	if owner == nil {
		return m, false
	}
	for _, file := range owner.Files(name) {
		if e := h.At(h.Commit(git.Base), file); e.Path == "" || !h.detector.IsRedirector(e) {
			continue
		}
		if to := moved.Destination(h.Source, h.Commit(git.Base), file); to != file {
			return migrate.Move{From: name, To: h.NameOf(git.Base, to)}, true
		}
	}
	return m, false
}
