package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// BudgetKey is the Git setting that bounds the journal's size in bytes.
const BudgetKey = "nuif.undoBudget"

const defaultBudget = 512 << 20

func (j *Journal) budget() int64 {
	// The settings are at hand already. Only a number's units take another run of Git.
	if settings, _ := j.repo.Config(); settings[strings.ToLower(BudgetKey)] == "" {
		return defaultBudget
	}
	if budget, err := strconv.ParseInt(j.repo.TypedSetting("int", BudgetKey), 10, 64); err == nil {
		return budget
	}
	return defaultBudget
}

// maxRecords bounds the time that each command takes to read the records.
const maxRecords = 1000

// trim drops the oldest records until the rest fit the budget, and then all
// that no record needs. The latest stays whatever its size, so that the last
// command can always be undone. What cannot be removed now goes another time.
func (j *Journal) trim() {
	if _, err := os.Stat(j.pendingPath()); err == nil {
		return
	}
	records, err := j.Records()
	if err != nil {
		return
	}
	slices.SortFunc(records, func(a, b Record) int { return b.Turn - a.Turn })
	needed := map[string]bool{}
	left := j.budget()
	for i, r := range records {
		paths := []string{j.recordPath(r.Number)}
		for _, c := range r.contents() {
			if c != "" && !needed[j.contentPath(c)] {
				paths = append(paths, j.contentPath(c))
			}
		}
		slices.Sort(paths)
		for _, path := range slices.Compact(slices.Clone(paths)) {
			if info, err := os.Stat(path); err == nil {
				left -= info.Size()
			}
		}
		if i > 0 && left < 0 || i == maxRecords {
			break
		}
		for _, path := range paths {
			needed[path] = true
		}
	}
	// Records go first, so that none outlives its content.
	for _, dir := range []string{j.recordsPath(), j.contentPath("")} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); !needed[path] {
				_ = os.Remove(path)
			}
		}
	}
}
