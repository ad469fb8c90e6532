package redirect

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

// A Table is the redirects of one project. Once read it is safe for parallel use.
type Table struct {
	All []Redirect
	// Faults are the files and lines that could not be read, and so are not applied.
	Faults []*ini.Error

	// moves lead from a package to the one that some object of it went to.
	packages, moves, classes Map
	removed                  map[string]bool
	patterns                 []Redirect
}

func (t *Table) add(r Redirect) {
	t.All = append(t.All, r)
	from, to := PackageOf(r.From), PackageOf(r.To)
	switch {
	case r.Kind == Function || r.Kind == Property:
		return
	case r.match != whole:
		t.patterns = append(t.patterns, r)
		return
	case r.To == "":
		if t.removed == nil {
			t.removed = map[string]bool{}
		}
		t.removed[strings.ToLower(from)] = true
		return
	case strings.EqualFold(from, to):
	case r.Kind == Package:
		t.packages.Add(from, to, r.Source)
	case strings.HasPrefix(to, "/"):
		t.moves.Add(strings.TrimSuffix(from, "_C"), to, r.Source)
	}
	if from, to := ClassKey(r.From), ClassKey(r.To); r.Kind == Class && from != to {
		t.classes.Add(from, to, r.Source)
	}
}

// replace applies a redirect that matches part of a name.
func (r Redirect) replace(name string) (string, bool) {
	for at := 0; at+len(r.From) <= len(name); at++ {
		end := at + len(r.From)
		if (r.match != prefix || at == 0) && (r.match != suffix || end == len(name)) && strings.EqualFold(name[at:end], r.From) {
			return name[:at] + r.To + name[end:], true
		}
	}
	return name, false
}

// longestChain ends a search that leads in a circle.
const longestChain = 64

// Package returns the name that the engine loads for a saved one: the last on its way through the redirects for which exists is true.
// It is false if there is none.
func (t *Table) Package(name string, exists func(name string) bool) (now string, found bool) {
	if now, found = name, exists(name); len(t.All) == 0 {
		return now, found
	}
	// A pattern may match what it made, as /Game/Old does in /Game/Older.
	used := make([]bool, len(t.patterns))
	for range longestChain {
		next, ok := t.step(name, used, found)
		if !ok || strings.EqualFold(next, now) {
			break
		}
		if name = next; exists(name) {
			now, found = name, true
		}
	}
	return now, found
}

// step follows an object out of its package only if no package has been found.
func (t *Table) step(name string, used []bool, found bool) (string, bool) {
	key := strings.ToLower(name)
	if step, ok := t.packages[key]; ok {
		return step.To, true
	}
	for i, r := range t.patterns {
		if next, ok := r.replace(name); ok && !used[i] && r.To != "" && (r.Kind == Package || !found) {
			used[i] = true
			return next, true
		}
	}
	for _, key := range [...]string{key, path.Base(key)} {
		if step, ok := t.moves[key]; ok && !found {
			return step.To, true
		}
	}
	return "", false
}

// Retired reports whether a redirect says that a package is meant to be gone.
func (t *Table) Retired(name string) bool {
	return t.removed[strings.ToLower(name)] || slices.ContainsFunc(t.patterns, func(r Redirect) bool {
		_, matches := r.replace(name)
		return matches && r.To == ""
	})
}

// Class returns what a class is called now. Both are spelled as [ClassKey] does.
func (t *Table) Class(key string) string {
	key = t.classes.Follow(key)
	for _, r := range t.patterns {
		if next, ok := r.replace(key); ok && r.Kind == Class && r.To != "" && !strings.Contains(key, strings.ToLower(r.To)) {
			key = strings.ToLower(next)
		}
	}
	return key
}

// Cycles returns each chain of redirects that leads back to its start.
func (t *Table) Cycles() [][]Step { return slices.Concat(t.packages.Cycles(), t.classes.Cycles()) }

// Targets returns the redirects that lead to one whole package of content, or to something in it.
func (t *Table) Targets() (targets []Redirect) {
	for _, r := range t.All {
		if r.match == whole && strings.HasPrefix(r.To, "/") && !isScript(r.To) {
			targets = append(targets, r)
		}
	}
	return targets
}

// A Rename is a redirect in the short names that code and the editor use.
type Rename struct {
	// Owner is the class or the struct of a member, where the redirect names it.
	Owner, From, To string
}

// Renames returns what the redirects say of a short name, and of the names that those lead to and from.
// Names are the same if fold makes them so.
func (t *Table) Renames(name string, fold func(string) string) (renames []Rename) {
	names, seen := []string{name}, map[Rename]bool{}
	for i := 0; i < len(names) && i < longestChain; i++ {
		for _, r := range t.All {
			rename := r.short()
			if r.match != whole && r.Kind != Package && !strings.Contains(r.From, "/") {
				rename = r.around(names[i])
			}
			if rename.To == "" || fold(rename.From) == fold(rename.To) || seen[rename] || fold(rename.From) != fold(names[i]) && fold(rename.To) != fold(names[i]) {
				continue
			}
			if seen[rename], renames = true, append(renames, rename); r.match == whole {
				names = append(names, rename.From, rename.To)
			}
		}
	}
	return renames
}

func (r Redirect) short() Rename {
	split := func(name string) (owner, last string) {
		parts := strings.FieldsFunc(name, func(c rune) bool { return c == '.' || c == ':' || c == '/' })
		parts = append([]string{"", ""}, parts...)
		return strings.TrimSuffix(parts[len(parts)-2], "_C"), strings.TrimSuffix(parts[len(parts)-1], "_C")
	}
	if r.match != whole || r.Kind == Package && isScript(r.From) {
		return Rename{}
	}
	owner, from := split(r.From)
	_, to := split(r.To)
	if r.Kind != Function && r.Kind != Property {
		owner = ""
	}
	return Rename{owner, from, to}
}

// around returns the rename that a pattern makes of a name, or that made it.
func (r Redirect) around(name string) Rename {
	if r.To == "" {
		return Rename{}
	}
	if before, ok := (Redirect{Step: Step{From: r.To, To: r.From}, match: r.match}).replace(name); ok {
		return Rename{From: before, To: name}
	}
	now, _ := r.replace(name)
	return Rename{From: name, To: now}
}
