package registry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Standing says how the packages stand to a registered version.
type Standing string

// The standings.
const (
	Allowed      Standing = "allowed"
	Above        Standing = "above"
	Unregistered Standing = "unregistered"
)

// A Row is one version: what is registered, and what packages use.
type Row struct {
	Key
	Name       string `json:"name"`
	Registered string `json:"registered"`
	// Used is the highest in any package.
	Used     string   `json:"used"`
	Packages int      `json:"packages"`
	Standing Standing `json:"standing"`
	// Refused are the packages that the version keeps out.
	Refused []string `json:"refused,omitempty"`
}

// A Listing sets a registry beside its packages.
type Listing struct {
	Path     string   `json:"path"`
	Packages int      `json:"packages"`
	Rows     []Row    `json:"versions"`
	Notes    []string `json:"notes,omitempty"`
}

// List reads the summary of each package that a registry governs.
func (w *Workspace) List(f *File) (*Listing, error) {
	entries, err := w.packagesOf(w.files, f.Dir())
	if err != nil {
		return nil, err
	}
	packages, unread := Survey(w.files, entries)
	used, users, refused := New(), map[core.GUID]int{}, map[Key][]string{}
	used.Engine = newestRelease(packages)
	for _, p := range packages {
		used.Admit(p.Versions)
		if with := p.Versions.CompatibleWith; with.Changelist&licenseeBit == 0 && f.Engine == (Release{with.Major, with.Minor}) {
			used.Changelist = max(used.Changelist, with.Changelist)
		}
		for _, custom := range p.Versions.Custom {
			users[custom.ID]++
		}
		for _, e := range f.Excesses(p.Versions) {
			refused[e.Key] = append(refused[e.Key], p.Path)
		}
	}

	l := &Listing{Path: f.Path, Packages: len(packages), Notes: describeUnread(unread)}
	add := func(key Key, name, registered, highest string, n int) {
		row := Row{Key: key, Name: name, Registered: registered, Packages: n, Standing: Allowed, Refused: refused[key]}
		if n > 0 {
			row.Used = highest
		}
		if registered == "" {
			row.Standing = Unregistered
		} else if len(row.Refused) > 0 {
			row.Standing = Above
		}
		l.Rows = append(l.Rows, row)
	}
	plain := func(kind Kind, registered, highest string) {
		add(Key{Kind: kind}, f.Title(Key{Kind: kind}), registered, highest, len(packages))
	}
	plain(Engine, f.Engine.String(), used.Engine.String())
	plain(Changelist, itoa(int64(f.Changelist)), itoa(int64(used.Changelist)))
	plain(UE4, itoa(int64(f.UE4)), itoa(int64(used.UE4)))
	plain(UE5, itoa(int64(f.UE5)), itoa(int64(used.UE5)))
	plain(Licensee, itoa(int64(f.Licensee)), itoa(int64(used.Licensee)))
	ids := union(f.Registry, used).IDs()
	// "~" sorts those with no name last.
	sortName := func(id core.GUID) string { return strings.ToLower(cmp.Or(f.Name(id), "~")) }
	slices.SortStableFunc(ids, func(a, b core.GUID) int { return cmp.Compare(sortName(a), sortName(b)) })
	for _, id := range ids {
		registered := ""
		if custom, ok := f.Custom[id]; ok {
			registered = itoa(int64(custom.Latest))
		}
		add(Key{CustomVersion, id}, f.Name(id), registered, itoa(int64(used.Custom[id].Latest)), users[id])
	}
	return l, nil
}
