package resolve

import (
	"context"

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
		at   int
		size int64
		err  error
	}
	ctx, stop := context.WithCancel(set.Source.Context())
	defer stop()
	room := semaphore.NewWeighted(mostAhead)
	turns := func(yield func(turn) bool) {
		for at, stages := range set.Packages {
			t := turn{at: at, size: min(sizeOf(set, stages), mostAhead)}
			if t.err = room.Acquire(ctx, t.size); !yield(t) || t.err != nil {
				return
			}
		}
	}
	// open holds each case until it has been visited.
	open := make([]*Case, len(set.Packages))
	defer func() {
		for _, c := range open {
			if c != nil {
				c.Close()
			}
		}
	}()
	for t := range pipeline.InOrder(turns, stop, func(t turn) turn {
		if t.err == nil {
			open[t.at], t.err = Open(set, set.Packages[t.at], moves)
		}
		if t.err == nil {
			t.err = prepare(open[t.at])
		}
		return t
	}) {
		if t.err != nil {
			return t.err
		}
		if err := visit(open[t.at]); err != nil {
			return err
		}
		open[t.at].Close()
		open[t.at] = nil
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
