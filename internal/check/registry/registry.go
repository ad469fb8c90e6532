// Package registry is the committed record of which versions a team's packages
// may use: the engine release, the file versions and each custom version's
// latest number.
//
// A registry lies beside a .uproject, or a .uplugin that no project holds, and
// governs the packages below its folder that no nearer one does.
package registry

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// FileName is the name of a registry's file.
const FileName = ".gitnuif-versions.toml"

// A Registry holds the highest versions that every teammate's editor can load.
type Registry struct {
	Engine Release `json:"engine"`
	// Changelist is the release's compatible changelist. Zero allows any.
	Changelist uint32               `json:"changelist"`
	UE4        int32                `json:"ue4"`
	UE5        int32                `json:"ue5"`
	Licensee   int32                `json:"licensee"`
	Custom     map[core.GUID]Custom `json:"-"`

	// comments holds the comment lines that stand above each key, so that rewriting the file keeps them.
	comments map[string][]string
}

// Custom is a registered custom version.
type Custom struct {
	Name   string
	Latest int32
}

// New returns a registry that allows nothing.
func New() *Registry { return &Registry{Custom: map[core.GUID]Custom{}} }

// Clone returns a registry that can be changed without changing r.
func (r *Registry) Clone() *Registry {
	c := *r
	c.Custom = maps.Clone(r.Custom)
	return &c
}

// IDs returns the GUIDs of the custom versions, in order.
func (r *Registry) IDs() []core.GUID { return slices.SortedFunc(maps.Keys(r.Custom), compareIDs) }

func compareIDs(a, b core.GUID) int { return slices.Compare(a[:], b[:]) }

// Name returns what a custom version is called, or "" if nobody knows.
func (r *Registry) Name(id core.GUID) string {
	return cmp.Or(r.Custom[id].Name, versions.CustomName(id))
}

// Raise registers a custom version, or lifts its number. It lowers none, and keeps a name that is there.
func (r *Registry) Raise(id core.GUID, name string, latest int32) {
	if old, ok := r.Custom[id]; ok {
		latest = max(latest, old.Latest)
	}
	r.Custom[id] = Custom{Name: cmp.Or(r.Name(id), name), Latest: latest}
}

// Admit raises the file and custom versions to those of a package.
func (r *Registry) Admit(v core.Versions) {
	r.UE4, r.UE5, r.Licensee = max(r.UE4, v.UE4), max(r.UE5, v.UE5), max(r.Licensee, v.Licensee)
	for _, custom := range v.Custom {
		if old, ok := r.Custom[custom.ID]; !ok || old.Latest < custom.Number {
			r.Raise(custom.ID, "", custom.Number)
		}
	}
}

// SetEngine names the team's release, and raises the other versions to what it is
// known to write. A release that the tables lack writes at least what the one before it did.
func (r *Registry) SetEngine(release Release) {
	if r.Engine != release {
		r.Engine, r.Changelist = release, 0
	}
	for _, known := range slices.Backward(versions.Engines()) {
		if order := releaseOf(known).Compare(release); order <= 0 {
			r.Admit(known.Versions())
			if order == 0 {
				r.Changelist = max(r.Changelist, known.Changelist)
			}
			return
		}
	}
}

// Release is an engine release such as 5.4. Zero means that it is not known.
type Release struct{ Major, Minor uint16 }

// ParseRelease reads "5.4" or "5.4.2".
func ParseRelease(name string) (Release, bool) {
	major, minor, ok := versions.ParseRelease(name)
	if !ok {
		return Release{}, false
	}
	return Release{major, minor}, true
}

func releaseOf(e versions.Engine) Release { return Release{e.Major, e.Minor} }

// IsZero reports whether the release is not known.
func (r Release) IsZero() bool { return r == Release{} }

// Known reports whether the built-in tables have the release.
func (r Release) Known() bool {
	_, ok := versions.EngineNamed(r.String())
	return ok
}

// Compare orders releases by age.
func (r Release) Compare(other Release) int {
	return cmp.Or(cmp.Compare(r.Major, other.Major), cmp.Compare(r.Minor, other.Minor))
}

const unknownRelease = "unknown"

func (r Release) String() string {
	if r.IsZero() {
		return unknownRelease
	}
	return strconv.Itoa(int(r.Major)) + "." + strconv.Itoa(int(r.Minor))
}

// MarshalText implements encoding.TextMarshaler.
func (r Release) MarshalText() ([]byte, error) { return []byte(r.String()), nil }
