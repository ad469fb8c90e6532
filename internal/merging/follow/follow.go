// Package follow makes one side's new work follow the other side's moves. Git merges such
// files without a word, since only one side changed them.
package follow

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Rewrite is a package of a merge's result that has to follow a move. Its JSON form is part of the program's interface.
type Rewrite struct {
	Path string `json:"path"`
	// MovedTo is the new path of an external actor whose level was moved.
	MovedTo string `json:"movedTo,omitempty"`
	// Follows are the new names of the moved packages that it refers to.
	Follows []string `json:"follows"`
	// Problem is why it cannot be rewritten.
	Problem *diag.Error `json:"problem,omitempty"`

	content *snapshot.File
}

// Account says what happens, after the name of the file.
func (r Rewrite) Account() string {
	names := strings.Join(r.Follows, ", ")
	switch {
	case r.Problem != nil:
		return "cannot follow the move to " + names + ": " + r.Problem.In("").Summary()
	case r.MovedTo != "":
		return "goes with its level to " + r.MovedTo
	}
	return "follows the move to " + names
}

// Target takes the files of a result.
type Target interface {
	// Put writes a file, or for nil removes it.
	Put(path string, content *snapshot.File) error
}

// Moves rewrites each package that a side changed, if in the result it refers to a name that
// the other side's move left empty, or is an actor of a level that the other side moved. It
// passes over the paths in skip. With no target it only lists them.
func Moves(h *ancestry.History, rules *schema.Schema, result *snapshot.Snapshot, skip map[string]bool, to Target) (done []Rewrite, err error) {
	// The sides whose moves each path has not seen.
	unseen := map[string][]git.Stage{}
	for _, mover := range []git.Stage{git.Ours, git.Theirs} {
		if !hasMoved(h, mover) {
			continue
		}
		for _, c := range h.Work(ancestry.Other(mover)).Changes {
			file := c.Path()
			if m := h.Moved(mover, file); m != nil {
				file = m.To.Path
			}
			if c.New.Path != "" && !skip[file] && !skip[c.Path()] {
				unseen[file] = append(unseen[file], mover)
			}
		}
	}
	f := follower{h, rules, result}
	for _, file := range slices.Sorted(maps.Keys(unseen)) {
		r := f.rewrite(file, unseen[file])
		if r == nil {
			continue
		}
		if done = append(done, *r); r.Problem == nil {
			if err := r.put(to); err != nil {
				return nil, err
			}
		}
	}
	return done, nil
}

// hasMoved reports whether a side moved a level, or a package without leaving a redirector.
func hasMoved(h *ancestry.History, side git.Stage) bool {
	return len(h.Work(side).Added) > 0 && slices.ContainsFunc(h.Work(side).Changes, func(c git.Change) bool {
		return (c.New.Path == "" || project.IsLevel(c.Old.Path)) && h.Moved(side, c.Path()) != nil
	})
}

func (r *Rewrite) put(to Target) error {
	defer r.content.Close()
	if to == nil {
		return nil
	} else if r.MovedTo == "" {
		return to.Put(r.Path, r.content)
	}
	if err := to.Put(r.Path, nil); err != nil {
		return err
	}
	return to.Put(r.MovedTo, r.content)
}

type follower struct {
	*ancestry.History
	rules  *schema.Schema
	result *snapshot.Snapshot
}

func (f follower) has(file string) bool {
	_, err := f.result.Stat(file)
	return err == nil
}

// rewrite is nil for a package that has nothing to follow, or cannot be read.
func (f follower) rewrite(file string, movers []git.Stage) *Rewrite {
	header, err := snapshot.Once(snapshot.ReadHeader)(f.result.Open(file))
	if err != nil {
		return nil
	}
	r := &Rewrite{Path: file}
	var moves []*ancestry.Move
	var name string
	for _, mover := range movers {
		if m := f.Moved(mover, project.LevelOf(file)); m != nil && f.has(m.To.Path) && len(f.Renamings(m)) > 0 {
			if r.MovedTo = project.ActorPathIn(m.To.Path, file); r.MovedTo != "" {
				moves, name = append(moves, m), f.NameOf(mover, r.MovedTo)
			}
		}
		for _, d := range header.Dependencies {
			// A redirector leads there by itself.
			if m := f.MovedByName(mover, d.Package); m != nil && !f.has(m.From.Path) && f.has(m.To.Path) {
				moves = append(moves, m)
			}
		}
	}
	renamings := f.Renamings(moves...)
	for _, each := range renamings {
		r.Follows = append(r.Follows, each.To)
	}
	if len(renamings) == 0 {
		return nil
	}
	if r.MovedTo != "" && f.has(r.MovedTo) {
		err = diag.New(migrate.Skipped, "the level has a file %s already", path.Base(r.MovedTo))
	} else {
		r.content, err = f.rewritten(file, name, renamings)
	}
	if err != nil {
		r.Problem = diag.From(err)
	} else if r.content == nil {
		return nil
	}
	return r
}

// rewritten returns a package after the moves, under a new name unless that is "". It is nil if nothing changes.
func (f follower) rewritten(file, name string, moves []migrate.Move) (*snapshot.File, error) {
	p, err := snapshot.From(f.result.Open(file))
	if err != nil {
		return nil, err
	}
	defer p.Close()
	doc, err := migrate.Follow(p.Document, f.rules, moves...)
	if err != nil || doc == p.Document {
		return nil, err
	}
	if name != "" {
		if doc, err = migrate.Named(doc, name); err != nil {
			return nil, err
		}
	}
	content, err := snapshot.Spool(file, snapshot.Encoded(doc, file))
	if err != nil {
		return nil, err
	}
	if _, err := snapshot.Decode(content); err != nil {
		_ = content.Close()
		return nil, err
	}
	return content, nil
}
