package registry

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// An Edit is a registry as a command leaves it, and what the command found on the way.
type Edit struct {
	*File
	Created bool `json:"created"`
	// EngineFrom says what named the engine of a new registry.
	EngineFrom string   `json:"engineFrom,omitempty"`
	Changes    []Change `json:"changes,omitempty"`
	// Newer are the packages that stay refused.
	Newer []Newer  `json:"newer,omitempty"`
	Notes []string `json:"notes,omitempty"`

	before *Registry
}

func startEdit(f *File) *Edit { return &Edit{File: &File{f.Path, f.Clone()}, before: f.Registry} }

func (e *Edit) done() *Edit {
	if e.before != nil {
		e.Changes = Changes(e.before, e.Registry)
	}
	return e
}

func (e *Edit) note(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// Altered reports whether the file's text differs from what it was.
func (e *Edit) Altered() bool { return e.before == nil || e.before.Format() != e.Format() }

func (e *Edit) write(repo *git.Repo, tx *journal.Transaction) error {
	return tx.WriteInside(e.Path, journal.Bytes([]byte(e.Format())))
}

// Update runs a command that changes registries as one transaction, which undo takes back.
// It also stages them, since hooks judge by the staged ones.
func Update(repo *git.Repo, command string, change func(*Workspace) ([]*Edit, error)) ([]*Edit, error) {
	tx, err := journal.BeginIn(repo, command)
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	w, err := Open(repo, "")
	if err != nil {
		return nil, err
	}
	edits, err := change(w)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		tx.Stage(edit.Path)
		if edit.Altered() {
			if err := edit.write(repo, tx); err != nil {
				return nil, err
			}
		}
	}
	return edits, tx.Commit()
}

// Scan raises a registry to what the C++ registers, and to what the team's release wrote in the packages on disk.
func (w *Workspace) Scan(f *File) (*Edit, error) {
	edit := startEdit(f)
	entries, err := w.packagesOf(w.files, f.Dir())
	if err != nil {
		return nil, err
	}
	stated, _, err := w.statedRelease(f.Dir())
	if err != nil {
		return nil, err
	}
	packages, unread := Survey(w.files, entries)
	if edit.Engine.IsZero() {
		edit.SetEngine(newestRelease(packages))
	}
	return edit, w.learn(edit, packages, unread, stated.IsZero())
}

func (w *Workspace) learn(edit *Edit, packages []Package, unread []Unread, fromSource bool) error {
	sources, unsure, err := w.sources(edit.Dir())
	if err != nil {
		return err
	}
	edit.Newer = edit.Learn(sources, packages, fromSource)
	for _, r := range unsure {
		edit.note("%s:%d: a registration was passed over: %v; `git nuif versions register` adds it by hand", r.File, r.Line, r.Err)
	}
	edit.Notes = append(edit.Notes, describeUnread(unread)...)
	edit.done()
	return nil
}

func describeUnread(unread []Unread) []string {
	var notes []string
	missing := 0
	for _, u := range unread {
		if diag.Is(u.Err, snapshot.ContentMissing) {
			missing++
		} else {
			notes = append(notes, fmt.Sprintf("%s was not read: %s", u.Path, diag.From(u.Err).Message))
		}
	}
	if missing > 0 {
		notes = append(notes, fmt.Sprintf("the LFS content of %s is not in this clone; run `git lfs pull`, then `git nuif versions scan`", plaintext.Count(missing, "package")))
	}
	return notes
}

// Upgrade moves a registry to a later engine release.
func (w *Workspace) Upgrade(f *File, to Release) (*Edit, error) {
	if to.Compare(f.Engine) < 0 {
		return nil, diag.Refuse(Decrease, "has engine %s, which is newer than %s", f.Engine, to).In(f.Path).
			WithRemedy("to go back, `git revert` the upgrade and every package saved since")
	}
	edit := startEdit(f)
	edit.SetEngine(to)
	if !to.Known() {
		edit.note("the built-in tables lack %s; once it has saved a package, run `git nuif versions scan`", to)
	}
	if stated, descriptor, err := w.statedRelease(f.Dir()); err == nil && !stated.IsZero() && stated != to {
		edit.note("%s still names %s; switch it to %s in the same commit", descriptor, stated, to)
	}
	return edit.done(), nil
}

// Register sets one version. which is a GUID, the name of a custom version, or ue4, ue5, licensee or changelist.
// name, if given, is what to call a custom version.
func Register(f *File, which, number, name string) (*Edit, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(number), 10, 32)
	if err != nil {
		return nil, diag.New(diag.Usage, "%q is not a version's number", number)
	}
	edit := startEdit(f)
	switch kind := Kind(strings.ToLower(which)); kind {
	case UE4:
		edit.UE4 = int32(n)
	case UE5:
		edit.UE5 = int32(n)
	case Licensee:
		edit.Licensee = int32(n)
	case Changelist:
		edit.Changelist = uint32(max(n, 0))
	default:
		id, err := f.idOf(which)
		if err != nil {
			return nil, err
		}
		if name == "" {
			name = f.Name(id)
		}
		edit.Custom[id] = Custom{Name: name, Latest: int32(n)}
	}
	for _, c := range edit.done().Changes {
		if c.Lowered {
			return nil, diag.Refuse(Decrease, "has %s at %s, and a registered number never decreases", c.Title, c.From).In(f.Path).
				WithRemedy("to go back, `git revert` the commit that raised it and every package saved since")
		}
	}
	return edit, nil
}

func (r *Registry) idOf(which string) (core.GUID, error) {
	// Unreal's logs also spell a GUID as four words with hyphens between them.
	if id, err := core.ParseGUID(strings.NewReplacer("-", "", "{", "", "}", "").Replace(strings.TrimSpace(which))); err == nil {
		return id, nil
	}
	var named []core.GUID
	for id, custom := range r.Custom {
		if which != "" && strings.EqualFold(custom.Name, which) {
			named = append(named, id)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	if id, ok := versions.CustomNamed(which); ok && len(named) == 0 {
		return id, nil
	}
	return core.GUID{}, diag.New(diag.Usage, "%q names no single version", which).WithRemedy("give its GUID, as `git nuif versions` lists it")
}

// RegisterPackages raises a registry to all that the named packages use, unless one needs a newer engine.
func (w *Workspace) RegisterPackages(f *File, names []string) (*Edit, error) {
	edit := startEdit(f)
	for _, name := range names {
		content, err := w.files.OpenArgument(name)
		if err != nil {
			return nil, err
		}
		p, err := ReadPackage(name, content)
		if _ = content.Close(); err != nil {
			return nil, diag.From(err).In(name)
		}
		if excesses := f.Excesses(p.Versions); len(excesses) > 0 && excesses[0].Kind == Engine {
			return nil, diag.Refuse(NewerEngine, "has %s", f.Describe(excesses[0])).In(p.Path).
				WithRemedy("if the whole team is moving, run `git nuif versions upgrade %s`", excesses[0].Found)
		}
		edit.AdmitBuild(p.Versions)
	}
	return edit.done(), nil
}
