package check

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

// Shard is one of Count parts of a run, counted from 1. The zero value is the whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(first)
	count, errCount := strconv.Atoi(second)
	if errIndex != nil || errCount != nil || index < 1 || index > count {
		return Shard{}, diag.New(diag.Usage, "%q is not a shard", text).WithRemedy("write it as I/N, from 1/4 to 4/4 for four jobs")
	}
	return Shard{index, count}, nil
}

func (s Shard) String() string { return strconv.Itoa(s.Index) + "/" + strconv.Itoa(s.Count) }

// holds goes by name alone, so that jobs agree even if one has a stray file.
func (s Shard) holds(name string) bool {
	return s.Count == 0 || int(crc32.ChecksumIEEE([]byte(name))>>1)%s.Count == s.Index-1
}

// task is the checks of one file, or with no file one Whole check.
type task struct {
	file   *File
	checks []int
}

// plan puts Whole checks first, since a long task that starts last keeps the others waiting.
func plan(scope *Scope, checks []Check, shard Shard) []task {
	var tasks []task
	for i := range checks {
		if c := &checks[i]; c.Whole != nil && shard.holds(c.Name) && (scope.Complete() || c.Merges && len(scope.Parents) > 1 ||
			slices.ContainsFunc(scope.Unread, func(e *diag.Error) bool { return c.selects(e.File) }) ||
			slices.ContainsFunc(scope.Files, func(f *File) bool { return c.selects(f.Path) }) ||
			slices.ContainsFunc(scope.Removed, func(e snapshot.Entry) bool { return c.selects(e.Path) })) {
			tasks = append(tasks, task{checks: []int{i}})
		}
	}
	for _, f := range scope.Files {
		t := task{file: f}
		for i := range checks {
			if c := &checks[i]; c.File != nil && (!f.Moved || c.Moves) && c.selects(f.Path) {
				t.checks = append(t.checks, i)
			}
		}
		if len(t.checks) > 0 && shard.holds(f.Path) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// prefetch downloads the packages of the tasks in one batch. What fails is reported when it is opened.
func prefetch(scope *Scope, tasks []task) {
	if scope.Network == snapshot.Offline {
		return
	}
	pointers := map[string]lfs.Pointer{}
	for _, t := range tasks {
		if f := t.file; f != nil && project.IsPackage(f.Path) && (f.ID != "" || f.Size < lfs.MaxPointerSize) {
			pointers[f.Path], _ = scope.Source.Peek(git.Entry{Path: f.Path, ID: f.ID})
		}
	}
	scope.Source.FetchFor(pointers)
}
