package git

import "strings"

// Change is one file that differs between two sides.
type Change struct {
	// Status is Git's letter: A, D, M, T (changed kind) or U (conflicted). Moves are for package moved to find.
	Status byte
	// Old and New have no Path on a side where the file is absent. A side that
	// has a Path and no ID is the work tree's file.
	Old, New Entry
}

// Path is the file's latest path.
func (c Change) Path() string {
	if c.New.Path != "" {
		return c.New.Path
	}
	return c.Old.Path
}

// Comparison chooses two sides as `git diff` does. The zero value compares the
// index with the work tree.
type Comparison struct {
	Revisions []string // none, one, two, "A..B" or "A...B"
	Staged    bool     // the new side is the index
	Pathspecs []string
}

// Changes lists the files that differ, in the order of their paths.
// It passes over submodules, which [Recursive.Changes] enters.
func (r *Repo) Changes(c Comparison) ([]Change, error) { return r.changes(c, "all") }

func (r *Repo) changes(c Comparison, ignoreSubmodules string) ([]Change, error) {
	args := []string{"diff", "--raw", "-z", "--no-abbrev", "--no-relative", "--no-ext-diff", "--no-textconv", "--ignore-submodules=" + ignoreSubmodules, "--no-renames"}
	if c.Staged {
		args = append(args, "--cached")
	} else if len(c.Revisions) == 0 {
		// Compare a conflicted file with ours, not with all stages in the combined format.
		args = append(args, "--ours")
	}
	args = append(append(args, "--end-of-options"), c.Revisions...)
	out, err := capture(r.userCommand(append(append(args, "--"), c.Pathspecs...)...))
	if err != nil {
		return nil, err
	}
	return parseChanges(splitFields(out)), nil
}

// parseChanges reads the fields of Git's --raw -z output.
func parseChanges(fields []string) []Change {
	var changes []Change
	for len(fields) >= 2 {
		about := strings.Fields(strings.TrimLeft(fields[0], ":\n"))
		path := fields[1]
		fields = fields[2:]
		if len(about) != 5 {
			continue
		}
		status := about[4][0]
		change := Change{Status: status, Old: side(path, about[0], about[2]), New: side(path, about[1], about[3])}
		if status == 'U' {
			change.New.Path = path
		}
		// A conflicted path comes twice: as "U", and as its difference from ours.
		if last := len(changes) - 1; last >= 0 && changes[last].Status == 'U' && changes[last].Path() == path {
			changes[last].Old, changes[last].New = change.Old, change.New
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

func side(path, mode, id string) Entry {
	if IsZero(mode) {
		return Entry{}
	}
	if IsZero(id) {
		id = ""
	}
	return Entry{Path: path, Mode: Mode(mode), ID: id}
}

// ChangesText reports whether a text occurs more or less often in the matching files of one commit than of another.
func (r *Repo) ChangesText(from, to, text, pathspec string) bool {
	out, _ := r.output("diff", "--name-only", "--no-textconv", "--no-renames", "-S"+text, from, to, "--", pathspec)
	return len(out) > 0
}
