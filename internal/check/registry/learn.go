package registry

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// A Package is a file and the versions that its summary states.
type Package struct {
	Path     string
	Versions core.Versions
}

// A Source is a custom version as C++ registers it.
type Source struct {
	ID     core.GUID
	Name   string
	Latest int32
}

// A Newer is a package that the team's editor cannot load.
type Newer struct {
	Path string `json:"path"`
	// Reason is its most telling version that is too high.
	Reason string `json:"reason"`
}

// Learn raises r to what the C++ registers, and to what those packages use that
// the team's own release can have written. It returns the other packages, from which it takes nothing.
//
// fromSource says that the team builds the engine, whose file versions the tables then do not bound.
func (r *Registry) Learn(sources []Source, packages []Package, fromSource bool) []Newer {
	inCpp := map[core.GUID]bool{}
	for _, s := range sources {
		r.Raise(s.ID, s.Name, s.Latest)
		inCpp[s.ID] = true
	}
	known, fixedFiles := r.Clone(), !fromSource && r.Engine.Known()
	var newer []Newer
	for _, p := range packages {
		excesses := known.Excesses(p.Versions)
		if len(excesses) == 0 {
			continue
		}
		i := slices.IndexFunc(excesses, func(e Excess) bool {
			switch e.Kind {
			case Engine:
				return true
			case Changelist:
				// A hotfix may raise it, and a package of the same release cannot say whether the team has that hotfix.
				return false
			case CustomVersion:
				return inCpp[e.ID] || !r.Engine.IsZero() && !NamesEngine(p.Versions) && isSubsystem(e.ID) && ReleaseOf(p.Versions).Compare(r.Engine) > 0
			default:
				return fixedFiles || !r.Engine.IsZero() && !NamesEngine(p.Versions) && ReleaseOf(p.Versions).Compare(r.Engine) > 0
			}
		})
		if i >= 0 {
			newer = append(newer, Newer{p.Path, known.Describe(excesses[i])})
		} else {
			r.AdmitBuild(p.Versions)
		}
	}
	return newer
}

// AdmitBuild is Admit, and also allows the package's changelist if it is of the team's release.
func (r *Registry) AdmitBuild(v core.Versions) {
	r.Admit(v)
	with := v.CompatibleWith
	if r.Changelist != 0 && r.Engine == (Release{with.Major, with.Minor}) && with.Changelist&licenseeBit == 0 {
		r.Changelist = max(r.Changelist, with.Changelist)
	}
}

// ReleaseOf returns the oldest release that can have saved a package. For one that names no engine, that is
// the last release whose new file version or new numbers it uses. It is zero if nothing tells.
func ReleaseOf(v core.Versions) Release {
	if with := v.CompatibleWith; !with.IsZero() {
		return Release{with.Major, with.Minor}
	}
	var oldest Release
	var before core.Versions
	for _, engine := range versions.Engines() {
		now := engine.Versions()
		switch {
		case v.UE4 < now.UE4 || v.UE5 < now.UE5:
		case now.UE4 != before.UE4 || now.UE5 != before.UE5 || usesNewNumber(v, before, now):
			oldest = releaseOf(engine)
		}
		before = now
	}
	return oldest
}

// usesNewNumber looks only at the subsystems that nearly every project uses, for which the tables are exact.
func usesNewNumber(v, before, now core.Versions) bool {
	for s := range versions.Subsystems {
		if number := now.CustomNumber(s.ID()); number > before.CustomNumber(s.ID()) && v.CustomNumber(s.ID()) >= number {
			return true
		}
	}
	return false
}

func isSubsystem(id core.GUID) bool {
	for s := range versions.Subsystems {
		if s.ID() == id {
			return true
		}
	}
	return false
}

// newestRelease returns the newest release among packages.
func newestRelease(packages []Package) Release {
	var newest Release
	for _, p := range packages {
		if release := ReleaseOf(p.Versions); release.Compare(newest) > 0 {
			newest = release
		}
	}
	return newest
}
