package resolve

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
)

// Each visits the cases of a set in order, and closes each after visit.
func Each(set *unmerged.Set, moves Moves, visit func(*Case) error) error {
	return eachPrepared(set, moves, func(*Case) error { return nil }, visit)
}

// mostAhead bounds the size of the packages that are open at once. A larger one is open alone.
const mostAhead = 8 << 20

// eachPrepared is Each, and opens and prepares the next cases on other cores.
func eachPrepared(set *unmerged.Set, moves Moves, prepare, visit func(*Case) error) error {
	type turn struct {
		stages git.Stages
		size   int64
		opened *Case
		err    error
	}
	ctx, stop := context.WithCancel(set.Source.Context())
	defer stop()
	room := semaphore.NewWeighted(mostAhead)
	turns := func(yield func(turn) bool) {
		for _, stages := range set.Packages {
			t := turn{stages: stages, size: min(sizeOf(set, stages), mostAhead)}
			if t.err = room.Acquire(ctx, t.size); !yield(t) || t.err != nil {
				return
			}
		}
	}
	var unvisited sync.Map
	defer unvisited.Range(func(key, _ any) bool {
		c, _ := key.(*Case)
		c.Close()
		return true
	})
	for t := range pipeline.InOrder(turns, stop, func(t turn) turn {
		if t.err == nil {
			t.opened, t.err = Open(set, t.stages, moves)
		}
		if t.err == nil {
			unvisited.Store(t.opened, nil)
			t.err = prepare(t.opened)
		}
		return t
	}) {
		if t.err != nil {
			return t.err
		}
		if err := visit(t.opened); err != nil {
			return err
		}
		t.opened.Close()
		unvisited.Delete(t.opened)
		room.Release(t.size)
	}
	return nil
}

// sizeOf is that of the larger side of a package.
func sizeOf(set *unmerged.Set, stages git.Stages) int64 {
	_, ours := set.Source.Peek(stages.Ours)
	_, theirs := set.Source.Peek(stages.Theirs)
	return max(ours, theirs)
}
