package merges

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/merging/stale"
)

const (
	stopsVersion = 1
	// mostStops bounds the file. It is far above the conflicts of one merge.
	mostStops = 10_000
)

// stops remembers the conflicts at which a hook has stopped, since it stops at each only once.
type stops struct {
	Version int    `json:"version"`
	Stops   []stop `json:"stops"`

	scope *check.Scope
	added bool
}

type stop struct {
	// Conflict is the path and the ids of both sides.
	Conflict string `json:"conflict"`
	// Attempt is when Git stopped in the merge, which tells it from one that was aborted before.
	Attempt int64 `json:"attempt,omitempty"`
}

func (s *stops) file() string { return filepath.Join(s.scope.Repo.GitDir, "nuif", "stops.json") }

// openStops takes a file that is damaged or too new for an empty one, which costs one more stop.
func openStops(scope *check.Scope) *stops {
	s := &stops{scope: scope}
	if data, err := os.ReadFile(s.file()); err != nil || json.Unmarshal(data, s) != nil || s.Version != stopsVersion {
		s.Version, s.Stops = stopsVersion, nil
	}
	return s
}

// passed reports whether a hook has stopped at a conflict before, and notes that one now does.
func (s *stops) passed(v remerge.Versions) bool {
	now := stop{Conflict: v.Path + " " + v.Ours.ID + " " + v.Theirs.ID}
	if at := s.scope.Repo.StoppedAt(); !at.IsZero() {
		now.Attempt = at.UnixNano()
	}
	if slices.ContainsFunc(s.Stops, func(earlier stop) bool { return earlier == now || now.Attempt == 0 && earlier.Conflict == now.Conflict }) {
		return true
	}
	s.Stops, s.added = append(s.Stops, now), true
	return false
}

// passedStale is passed for a stale save. Each new save stops a commit again. A push
// does not stop at a copy that a commit has stopped at, though a rebase has changed its bytes.
func (s *stops) passedStale(save stale.Save) bool {
	oldCopy := "stale " + save.Path + " " + save.Base.ID + " "
	now := stop{Conflict: oldCopy + save.Saved.ID}
	if slices.ContainsFunc(s.Stops, func(earlier stop) bool {
		return earlier == now || s.scope.Kind == check.InCommits && strings.HasPrefix(earlier.Conflict, oldCopy)
	}) {
		return true
	}
	s.Stops, s.added = append(s.Stops, now), true
	return false
}

// save writes only for a hook, so that running the check by hand uses up no stop.
func (s *stops) save() error {
	if !s.added || !s.scope.Hook {
		return nil
	}
	s.Stops = s.Stops[max(0, len(s.Stops)-mostStops):]
	if err := os.MkdirAll(filepath.Dir(s.file()), 0o777); err != nil {
		return fmt.Errorf("remember the stop: %w", err)
	}
	defer s.scope.Repo.Share(s.file())
	return atomicfile.Write(s.file(), func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}
