package git

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Mode is an entry's kind as Git spells it, such as "100644".
type Mode string

// Regular reports whether the entry is a file, and not a symbolic link or a submodule.
func (m Mode) Regular() bool { return strings.HasPrefix(string(m), "100") }

// Link reports whether the entry is a symbolic link.
func (m Mode) Link() bool { return m == "120000" }

// Stage says which version of a path an index entry holds.
type Stage int

// The stages of the index. All but the first exist only during a conflict.
const (
	Merged Stage = iota
	Base
	Ours
	Theirs
)

// Entry is a file of a tree or of the index.
type Entry struct {
	Path    string `json:"path"`
	Mode    Mode   `json:"mode"`
	ID      string `json:"id"`
	Stage   Stage  `json:"stage"`
	Sparse  bool   `json:"sparse,omitempty"` // a sparse checkout leaves it out of the work tree
	Assumed bool   `json:"-"`                // Git was told to take the work tree's file for unchanged
}

// listMatching is ListTree for pathspecs as the user typed them.
func (r *Repo) listMatching(tree string, pathspecs []string) ([]Entry, error) {
	empty, err := r.EmptyTree()
	if err != nil {
		return nil, err
	}
	changes, err := r.changes(Comparison{Revisions: []string{empty, tree}, Pathspecs: pathspecs}, "dirty")
	entries := make([]Entry, len(changes))
	for i, c := range changes {
		entries[i] = c.New
	}
	return entries, err
}

// ListTree returns every file of a commit or tree, or those at or below the given paths.
func (r *Repo) ListTree(tree string, paths ...string) ([]Entry, error) {
	args := []string{"--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", tree}
	out, err := r.output(append(args, paths...)...)
	if err != nil {
		return nil, err
	}
	lines := splitFields(out)
	entries := make([]Entry, len(lines))
	for i, l := range lines {
		about, path, _ := strings.Cut(l, "\t")
		mode, about, _ := strings.Cut(about, " ")
		_, id, _ := strings.Cut(about, " ")
		entries[i] = Entry{Path: path, Mode: Mode(mode), ID: id}
	}
	return entries, nil
}

// ListIndex returns the index's entries that match the pathspecs, or all of them.
func (r *Repo) ListIndex(pathspecs ...string) ([]Entry, error) {
	return r.listFiles("--stage", pathspecs)
}

// LeftOut returns the staged entries, among those that match, which the commit under way leaves out
// because it names other files. Outside a hook of such a commit there are none.
func (r *Repo) LeftOut(pathspecs ...string) ([]Entry, error) {
	// Git builds such a commit in an index of this name.
	if !strings.HasPrefix(filepath.Base(os.Getenv("GIT_INDEX_FILE")), "next-index-") {
		return nil, nil
	}
	usual := &Repo{ctx: r.ctx, dir: r.dir, Root: r.Root, foreign: r.foreign, env: append(slices.Clip(r.env), "GIT_INDEX_FILE="+filepath.Join(r.GitDir, "index"))}
	staged, err := usual.ListIndex(pathspecs...)
	if err != nil {
		return nil, err
	}
	committing, err := r.Changes(Comparison{Staged: true, Pathspecs: pathspecs})
	if err != nil {
		return nil, err
	}
	included, err := r.ListIndex(pathspecs...)
	return slices.DeleteFunc(staged, func(e Entry) bool {
		return slices.Contains(included, e) || slices.ContainsFunc(committing, func(c Change) bool { return c.Path() == e.Path })
	}), err
}

// ListUnmerged returns the stages of conflicted paths.
func (r *Repo) ListUnmerged(pathspecs ...string) ([]Entry, error) {
	return r.listFiles("--unmerged", pathspecs)
}

// ListResolved returns the stages that paths had before their conflicts were resolved.
func (r *Repo) ListResolved(pathspecs ...string) ([]Entry, error) {
	return r.listFiles("--resolve-undo", pathspecs)
}

func (r *Repo) listFiles(which string, pathspecs []string) ([]Entry, error) {
	lines, err := r.lsFiles([]string{"-v", which}, pathspecs)
	entries := make([]Entry, len(lines))
	for i, l := range lines {
		tag, staged, _ := strings.Cut(l, " ")
		entries[i] = parseStaged(staged)
		entries[i].Sparse = strings.EqualFold(tag, "S")
		entries[i].Assumed = tag != strings.ToUpper(tag)
	}
	return entries, err
}

// parseStaged reads "MODE ID STAGE\tPATH".
func parseStaged(line string) Entry {
	about, path, _ := strings.Cut(line, "\t")
	mode, about, _ := strings.Cut(about, " ")
	id, stage, _ := strings.Cut(about, " ")
	return Entry{Path: path, Mode: Mode(mode), ID: id, Stage: Stage(stage[0] - '0')}
}

// ListUntracked returns the files that Git neither tracks nor ignores.
func (r *Repo) ListUntracked(pathspecs ...string) ([]string, error) {
	return r.lsFiles([]string{"--others", "--exclude-standard"}, pathspecs)
}

// ListUnstaged returns the untracked files and those that differ from the index.
func (r *Repo) ListUnstaged(pathspecs ...string) ([]string, error) {
	return r.lsFiles([]string{"--modified", "--others", "--exclude-standard"}, pathspecs)
}

// CheckedOut reports whether the index has a blob at path, and Git finds the work tree's file unchanged from it.
func (r *Repo) CheckedOut(path, id string) bool {
	r, path = r.Holding(path)
	// A modified file has a second line, and one that Git is told not to look at another tag.
	lines, err := r.lsFiles([]string{"-v", "--stage", "--cached", "--modified"}, []string{Literal(path)})
	return err == nil && len(lines) == 1 && strings.HasPrefix(lines[0], "H ") && strings.HasSuffix(lines[0], " "+id+" 0\t"+path)
}

func (r *Repo) lsFiles(flags, pathspecs []string) ([]string, error) {
	args := append(append([]string{"ls-files", "-z", "--full-name"}, flags...), "--")
	cmd := r.command(args...)
	if len(pathspecs) > 0 {
		cmd = r.userCommand(append(args, pathspecs...)...)
	}
	out, err := capture(cmd)
	if err != nil {
		return nil, err
	}
	return splitFields(out), nil
}

// Add stages the work tree's state of paths: new, changed or deleted. It ends any conflict on them.
// Like SetIndex and Refresh, it goes to the index of the submodule that holds a path.
func (r *Repo) Add(paths ...string) error {
	for holder, paths := range byHolder(r, paths, ownPath) {
		if _, err := holder.feed(nulSeparated(paths), "update-index", "--add", "--remove", "-z", "--stdin"); err != nil {
			return err
		}
	}
	return nil
}

// SetIndex replaces all that the index holds for paths with entries.
func (r *Repo) SetIndex(paths []string, entries []Entry) error {
	pathsOf, entriesOf := byHolder(r, paths, ownPath), byHolder(r, entries, entryPath)
	for holder := range entriesOf {
		pathsOf[holder] = append([]string{}, pathsOf[holder]...)
	}
	for holder, paths := range pathsOf {
		if err := holder.setOwnIndex(paths, entriesOf[holder]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) setOwnIndex(paths []string, entries []Entry) error {
	// Mode 0 removes every stage of a path; the id only has to be well formed.
	anyID, err := r.EmptyTree()
	if err != nil {
		return err
	}
	lines := make([]string, 0, len(paths)+len(entries))
	for _, path := range paths {
		lines = append(lines, "0 "+anyID+"\t"+path)
	}
	for _, e := range entries {
		lines = append(lines, fmt.Sprintf("%s %s %d\t%s", e.Mode, e.ID, e.Stage, e.Path))
	}
	_, err = r.feed(nulSeparated(lines), "update-index", "-z", "--index-info")
	return err
}

// Refresh makes Git look at staged files again. It takes a file whose size changed
// for modified without reading it, unless the entry is new; so each is entered again.
func (r *Repo) Refresh(entries []Entry) error {
	for holder, entries := range byHolder(r, entries, entryPath) {
		if err := holder.setOwnIndex(nil, entries); err != nil {
			return err
		}
		if err := holder.run("update-index", "-q", "--unmerged", "--refresh"); err != nil {
			return err
		}
	}
	return nil
}

// WriteBlob stores content as it is, through no filter, and returns its id.
func (r *Repo) WriteBlob(content io.Reader) (string, error) {
	return line(r.feed(content, "hash-object", "-w", "--no-filters", "--stdin"))
}
