package registry

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
)

// Kind is a kind of version.
type Kind string

// The kinds of version, from the most telling.
const (
	Engine        Kind = "engine"
	Changelist    Kind = "changelist"
	UE4           Kind = "ue4"
	UE5           Kind = "ue5"
	Licensee      Kind = "licensee"
	CustomVersion Kind = "custom"
)

// A Key names one version of a registry.
type Key struct {
	Kind Kind      `json:"kind"`
	ID   core.GUID `json:"guid,omitzero"`
}

// Title returns a version's name and GUID, as messages give them.
func (r *Registry) Title(key Key) string {
	switch key.Kind {
	case Engine:
		return "engine"
	case Changelist:
		return "compatible changelist"
	case UE4:
		return "UE4 file version"
	case UE5:
		return "UE5 file version"
	case Licensee:
		return "licensee version"
	default:
		return fmt.Sprintf("custom version %s (%s)", cmp.Or(r.Name(key.ID), "with no known name"), key.ID)
	}
}

// An Excess is a version of a package that a registry does not allow.
type Excess struct {
	Key
	Found string `json:"found"`
	// Allowed is empty for a custom version that is not registered.
	Allowed string `json:"allowed"`
}

// Describe gives an excess as "UE5 file version 1012, where 1009 is allowed".
func (r *Registry) Describe(e Excess) string {
	title := r.Title(e.Key)
	if e.Kind == CustomVersion {
		title += " at"
	}
	if e.Allowed == "" {
		return title + " " + e.Found + ", which is not registered"
	}
	return title + " " + e.Found + ", where " + e.Allowed + " is allowed"
}

// licenseeBit marks a changelist of a studio's own depot, which cannot be compared with Epic's.
const licenseeBit = 1 << 31

// NamesEngine reports whether a package says which engines can load it. The
// engine takes one with no changelist for compatible with everything.
func NamesEngine(v core.Versions) bool { return v.CompatibleWith.Changelist&^licenseeBit != 0 }

// Excesses returns each version of a package that r does not allow, the most telling first.
func (r *Registry) Excesses(v core.Versions) []Excess {
	var all []Excess
	above := func(key Key, found, allowed int64) {
		if found > allowed {
			all = append(all, Excess{key, itoa(found), itoa(allowed)})
		}
	}
	if with := v.CompatibleWith; NamesEngine(v) && !r.Engine.IsZero() {
		release := Release{with.Major, with.Minor}
		if order := release.Compare(r.Engine); order > 0 {
			all = append(all, Excess{Key{Kind: Engine}, release.String(), r.Engine.String()})
		} else if order == 0 && r.Changelist != 0 && with.Changelist&licenseeBit == 0 {
			above(Key{Kind: Changelist}, int64(with.Changelist), int64(r.Changelist))
		}
	}
	above(Key{Kind: UE4}, int64(v.UE4), int64(r.UE4))
	above(Key{Kind: UE5}, int64(v.UE5), int64(r.UE5))
	above(Key{Kind: Licensee}, int64(v.Licensee), int64(r.Licensee))
	for _, custom := range v.Custom {
		key := Key{CustomVersion, custom.ID}
		if registered, ok := r.Custom[custom.ID]; ok {
			above(key, int64(custom.Number), int64(registered.Latest))
		} else {
			all = append(all, Excess{Key: key, Found: itoa(int64(custom.Number))})
		}
	}
	return all
}

// A Change is one version that differs between two registries. A side that lacks it is empty.
type Change struct {
	Key
	Title   string `json:"title"`
	From    string `json:"from"`
	To      string `json:"to"`
	Lowered bool   `json:"lowered,omitempty"`
}

// Changes lists how after differs from before.
func Changes(before, after *Registry) []Change {
	var all []Change
	number := func(kind Kind, from, to int64, lowered bool) {
		if from != to {
			all = append(all, Change{Key{Kind: kind}, after.Title(Key{Kind: kind}), itoa(from), itoa(to), lowered})
		}
	}
	if key := (Key{Kind: Engine}); before.Engine != after.Engine {
		lowered := !after.Engine.IsZero() && after.Engine.Compare(before.Engine) < 0
		all = append(all, Change{key, after.Title(key), before.Engine.String(), after.Engine.String(), lowered})
	}
	number(Changelist, int64(before.Changelist), int64(after.Changelist), after.Changelist != 0 && after.Changelist < before.Changelist)
	number(UE4, int64(before.UE4), int64(after.UE4), after.UE4 < before.UE4)
	number(UE5, int64(before.UE5), int64(after.UE5), after.UE5 < before.UE5)
	number(Licensee, int64(before.Licensee), int64(after.Licensee), after.Licensee < before.Licensee)

	both := union(after, before)
	for _, id := range both.IDs() {
		from, had := before.Custom[id]
		to, has := after.Custom[id]
		if had == has && from.Latest == to.Latest {
			continue
		}
		c := Change{Key: Key{CustomVersion, id}, Lowered: had && (!has || to.Latest < from.Latest)}
		c.Title = both.Title(c.Key)
		if had {
			c.From = itoa(int64(from.Latest))
		}
		if has {
			c.To = itoa(int64(to.Latest))
		}
		all = append(all, c)
	}
	return all
}

// union has the custom versions of both, under a's names where both have one.
func union(a, b *Registry) *Registry {
	both := a.Clone()
	for id, custom := range b.Custom {
		both.Raise(id, custom.Name, custom.Latest)
	}
	return both
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }
