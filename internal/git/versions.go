package git

import (
	"slices"
	"strconv"
	"strings"
)

// FileVersion is the content that a commit gave a file.
type FileVersion struct {
	Commit string
	Entry
}

// FileVersions lists what some commits made of a file, the newest first. A merge counts
// if it differs from any parent. It reads no blob, and is empty where Git cannot say.
func (r *Repo) FileVersions(path string, revisions ...string) (versions []FileVersion) {
	r.fileLog([]string{Literal(path)}, []string{"-m", "--full-history", "--topo-order"}, revisions, func(commit string, c Change) {
		if c.New.Path != "" {
			versions = append(versions, FileVersion{commit, c.New})
		}
	})
	return slices.Compact(versions)
}

// LastEdits lists the changes to some files in the last commits that edited any and are no merges, the newest first.
func (r *Repo) LastEdits(pathspecs []string, most int, commits ...string) (edits []Change) {
	r.fileLog(pathspecs, []string{"--no-merges", "-" + strconv.Itoa(most)}, commits, func(_ string, c Change) {
		if c.Status == 'M' {
			edits = append(edits, c)
		}
	})
	return edits
}

func (r *Repo) fileLog(pathspecs, options, revisions []string, visit func(commit string, c Change)) {
	out, _ := r.output(slices.Concat(
		[]string{"-c", "log.diffMerges=separate", "log", "-z", "--format=%H", "--raw", "--root", "--no-abbrev", "--no-renames", "--no-relative", "--no-follow", "--no-show-signature"},
		options, []string{"--end-of-options"}, revisions, []string{"--"}, pathspecs)...)
	commit := ""
	for fields := splitFields(out); len(fields) > 0; fields = fields[1:] {
		if !strings.HasPrefix(strings.TrimPrefix(fields[0], "\n"), ":") {
			commit = fields[0]
		} else if len(fields) > 1 {
			for _, c := range parseChanges(fields[:2]) {
				visit(commit, c)
			}
			fields = fields[1:]
		}
	}
}
