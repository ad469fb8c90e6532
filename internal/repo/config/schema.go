package config

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// SchemaEntry is one [[schema]] table: what a project knows of its own classes.
// Its settings are those of [schema.Entry].
type SchemaEntry struct {
	Owner     string   `toml:"owner"`
	Field     string   `toml:"field"`
	Name      string   `toml:"name"`
	Outer     string   `toml:"outer"`
	Inside    bool     `toml:"inside"`
	Role      string   `toml:"role"`
	Combine   string   `toml:"combine"`
	Key       []string `toml:"key"`
	Sorted    bool     `toml:"sorted"`
	Inherited bool     `toml:"inherited"`
	Identity  bool     `toml:"identity"`
	Has       string   `toml:"has"`
	HeldAt    string   `toml:"held-at"`
	Base      string   `toml:"base"`
	Build     string   `toml:"build"`
	Trait     string   `toml:"trait"`
	Group     []string `toml:"group"`
	Declares  string   `toml:"declares"`
}

// SchemaEntries are the project's additions to the built-in schema.
type SchemaEntries []SchemaEntry

func (e SchemaEntry) entry() (schema.Entry, error) {
	entry := schema.Entry{Owner: e.Owner, Field: e.Field, Name: e.Name, Outer: e.Outer, Inside: e.Inside}
	entry.Sorted, entry.Inherited, entry.Identity = e.Sorted, e.Inherited, e.Identity
	entry.Key, entry.Group = spelled[core.Name](e.Key), spelled[core.Name](e.Group)
	entry.Has, entry.HeldAt, entry.Base, entry.Trait = schema.Route(e.Has), schema.Route(e.HeldAt), e.Base, schema.Trait(e.Trait)
	entry.Build, entry.Built = e.Build, e.Build != ""
	if e.Declares != "" {
		if e.Field == "" || len(e.Key) > 1 {
			return entry, badValue("schema.declares", e.Declares, "needs a field, and for a list the one key that holds each name")
		}
		entry.Declares = schema.Declaration{What: e.Declares, Name: schema.Route(e.Field)}
		if len(e.Key) == 1 {
			entry.Declares = schema.Declaration{What: e.Declares, List: core.Name(e.Field), Key: entry.Key[0], Name: schema.Route(e.Key[0])}
		}
		entry.Field, entry.Key = "", nil
	}
	if e.Role != "" && entry.Role.UnmarshalText([]byte(e.Role)) != nil {
		return entry, badValue("schema.role", e.Role, "is not authored, cosmetic, derived or cache-key")
	}
	if e.Combine != "" && entry.Combine.UnmarshalText([]byte(e.Combine)) != nil {
		return entry, badValue("schema.combine", e.Combine, "is not by-member, whole, set, keyed, ordered, positional, counter or together")
	}
	if err := entry.Check(); err != nil {
		return entry, badValue("schema", cmp.Or(e.Field, e.Owner, e.Name, "[[schema]]"), "is in a faulty entry: "+err.Error())
	}
	return entry, nil
}

func (entries SchemaEntries) validate() error {
	var faults []error
	for _, e := range entries {
		_, err := e.entry()
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// Invariant is one [[invariant]] table: a rule that the project's packages obey.
// Its settings are those of [schema.Invariant].
type Invariant struct {
	Kind      string   `toml:"kind"`
	Owner     string   `toml:"owner"`
	Of        []string `toml:"of"`
	To        []string `toml:"to"`
	Key       string   `toml:"key"`
	Width     string   `toml:"width"`
	Inherited bool     `toml:"inherited"`
	What      string   `toml:"what"`
}

// Invariants are the project's additions to the built-in ones.
type Invariants []Invariant

func (i Invariant) invariant() (schema.Invariant, error) {
	inv := schema.Invariant{
		Owner: i.Owner, Of: spelled[schema.Route](i.Of), To: spelled[schema.Route](i.To),
		Key: core.Name(i.Key), Width: schema.Route(i.Width), Inherited: i.Inherited, What: cmp.Or(i.What, "element"),
	}
	if inv.Kind.UnmarshalText([]byte(i.Kind)) != nil {
		return inv, badValue("invariant.kind", i.Kind, "is not unique, names, indexes, in-step, sorted, no-null, one-owner or no-cycle")
	}
	if err := inv.Check(); err != nil {
		return inv, badValue("invariant", cmp.Or(i.Owner, i.Kind), "is in a faulty entry: "+err.Error())
	}
	return inv, nil
}

func (invariants Invariants) validate() error {
	var faults []error
	for _, i := range invariants {
		_, err := i.invariant()
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func spelled[T ~string](words []string) (typed []T) {
	for _, word := range words {
		typed = append(typed, T(word))
	}
	return typed
}

// Schema returns the built-in schema with the project's entries on top.
func (c *Config) Schema() *schema.Schema {
	c.indexed.Do(func() { c.schema = c.index() })
	return c.schema
}

func (c *Config) index() *schema.Schema {
	entries := make([]schema.Entry, len(c.SchemaEntries))
	for i, e := range c.SchemaEntries {
		// Parse has refused any faulty entry.
		entries[i], _ = e.entry()
	}
	invariants := make([]schema.Invariant, len(c.Invariants))
	for i, inv := range c.Invariants {
		invariants[i], _ = inv.invariant()
	}
	return schema.Default().With(entries...).WithInvariants(invariants...)
}

// SchemaAt returns the schema of the work tree that holds dir, or outside one
// the built-in schema. Outside a submodule it starts no process, since Git's drivers call it.
func SchemaAt(dir string) (*schema.Schema, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for ; !git.HasGitDir(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return schema.Default(), nil
		}
	}
	c, err := Load(snapshot.Folder(dir))
	if err != nil {
		return nil, err
	}
	return c.Schema(), nil
}
