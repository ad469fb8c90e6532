package index

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

// A reader takes from files what the index keeps. It is safe for parallel use.
type reader struct {
	snap  *snapshot.Snapshot
	table table
}

// arrived reports whether content that was missing is now in the store.
func (r *reader) arrived(pkg *Package, path string) bool {
	if pkg.State != Missing {
		return false
	}
	store, err := r.snap.Holding(path).Store()
	return err == nil && store.Has(pkg.Pointer())
}

// read fails only when Git does, since then every other file would fail too.
func (r *reader) read(e snapshot.Entry) (Package, error) {
	pkg := Package{Size: e.Size}
	err := r.fill(&pkg, e)
	switch {
	case err == nil:
	case errors.Is(err, lfs.ErrMissing), diag.Is(err, git.ObjectMissing):
		pkg.State = Missing
	case diag.Is(err, git.CommandFailed):
		return pkg, err
	default:
		pkg.State, pkg.Problem = Unreadable, diag.From(err).Message
	}
	return pkg, nil
}

func (r *reader) fill(pkg *Package, e snapshot.Entry) error {
	f, err := r.snap.OpenRaw(e)
	if err != nil {
		return err
	}
	defer f.Close()
	pkg.Size = f.Size()
	pointer, err := f.AsPointer()
	if errors.Is(err, lfs.ErrNotPointer) {
		return r.takeHeader(pkg, f)
	} else if err != nil {
		return err
	}
	pkg.OID, pkg.Size = pointer.OID, pointer.Size
	store, err := r.snap.HomeOf(f).Store()
	if err != nil {
		return lfs.ErrMissing
	}
	content, err := store.Open(pointer)
	if err != nil {
		return err
	}
	defer content.Close()
	return r.takeHeader(pkg, content)
}

func (r *reader) takeHeader(pkg *Package, file io.ReaderAt) error {
	header, err := codec.ReadHeader(file, pkg.Size)
	if err != nil {
		return err
	}
	pkg.Asset = assetOf(header)
	for _, field := range pkg.fields() {
		// A part of a longer string would keep all of that in memory.
		*field = strings.Clone(*field)
	}
	for _, export := range header.Exports {
		pkg.Streams = pkg.Streams || typed.LoadsLevels(export.Class)
	}
	pkg.references = r.table.references(header.Dependencies)
	return nil
}

// assetOf chooses a Blueprint before its generated class, which the registry may list too.
func assetOf(header *codec.Header) Asset {
	var main Asset
	for _, a := range header.Assets {
		if main.Object == "" || typed.IsGeneratedClass(main.Class) && !typed.IsGeneratedClass(a.Class) {
			main.Object, main.Class = a.Object, a.Class
		}
		main.Parent = cmp.Or(main.Parent, a.Tags[typed.TagParent])
		main.NativeParent = cmp.Or(main.NativeParent, a.Tags[typed.TagNativeParent])
		main.PrimaryType = cmp.Or(main.PrimaryType, a.Tags[typed.TagPrimaryType])
		main.PrimaryName = cmp.Or(main.PrimaryName, a.Tags[typed.TagPrimaryName])
		if bundles := a.Tags[typed.TagBundles]; len(bundles) > len(main.Bundles) {
			main.Bundles = bundles
		}
	}
	for _, export := range header.Exports {
		if main.Object == "" && export.Path == export.Name && export.Class != string(typed.ClassMetaData) {
			main.Object, main.Class = export.Name, export.ClassPath
		}
	}
	return main
}

// A table gives each name that packages refer to one place, however many do.
type table struct {
	mu      sync.Mutex
	strings []string
	places  map[string]uint32
}

// references leaves out the packages of C++, which have no files.
func (t *table) references(dependencies []codec.Dependency) []reference {
	refs := make([]reference, 0, len(dependencies))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.places == nil {
		t.places = make(map[string]uint32, len(t.strings))
		for i, name := range t.strings {
			t.places[name] = uint32(i)
		}
	}
	for _, d := range dependencies {
		if !strings.HasPrefix(d.Package, "/") || strings.HasPrefix(d.Package, "/Script/") {
			continue
		}
		place, ok := t.places[d.Package]
		if !ok {
			place = uint32(len(t.strings))
			t.strings = append(t.strings, strings.Clone(d.Package))
			t.places[t.strings[place]] = place
		}
		refs = append(refs, newReference(place, kindOf(d)))
	}
	return refs
}

func kindOf(d codec.Dependency) Kind {
	switch {
	case d.EditorOnly && d.Soft:
		return EditorSoft
	case d.EditorOnly:
		return EditorHard
	case d.Soft:
		return Soft
	}
	return Hard
}
