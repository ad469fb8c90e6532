package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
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
}

// SchemaEntries are the project's additions to the built-in schema.
type SchemaEntries []SchemaEntry

func (e SchemaEntry) entry() (schema.Entry, error) {
	entry := schema.Entry{Owner: e.Owner, Field: e.Field, Name: e.Name, Outer: e.Outer, Inside: e.Inside}
	entry.Sorted, entry.Inherited, entry.Identity = e.Sorted, e.Inherited, e.Identity
	for _, member := range e.Key {
		entry.Key = append(entry.Key, core.Name(member))
	}
	if e.Role != "" && entry.Role.UnmarshalText([]byte(e.Role)) != nil {
		return entry, badValue("schema.role", e.Role, "is not authored, cosmetic, derived or cache-key")
	}
	if e.Combine != "" && entry.Combine.UnmarshalText([]byte(e.Combine)) != nil {
		return entry, badValue("schema.combine", e.Combine, "is not by-member, whole, set, keyed, ordered, positional or counter")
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

// Schema returns the built-in schema with the project's entries on top.
func (c *Config) Schema() *schema.Schema {
	entries := make([]schema.Entry, len(c.SchemaEntries))
	for i, e := range c.SchemaEntries {
		// Parse has refused any faulty entry.
		entries[i], _ = e.entry()
	}
	return schema.Default().With(entries...)
}

// SchemaAt returns the schema of the work tree that holds dir, or outside one
// the built-in schema. It starts no process, since Git's drivers call it.
func SchemaAt(dir string) (*schema.Schema, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for ; !holdsGitDir(dir); dir = filepath.Dir(dir) {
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

func holdsGitDir(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}
