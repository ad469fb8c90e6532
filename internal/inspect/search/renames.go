package search

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// Redirect is the code for a redirect that cannot be read, so that uses under its old name may be missed.
const Redirect diag.Code = "search.redirect"

// withRenames returns a query and one for each other name that the projects' redirects give the same thing.
// A package keeps the old name until it is saved again. Each renamed owner joins classes under both names.
func (l *Library) withRenames(q query, texts []file, classes family) (queries []query, faults []*diag.Error) {
	byPath := map[string]file{}
	for _, f := range texts {
		byPath[f.Path] = f
	}
	read := func(path string) (string, error) {
		if f, listed := byPath[path]; listed {
			return l.readText(f)
		}
		return "", fs.ErrNotExist
	}
	paths := slices.Sorted(maps.Keys(byPath))
	queries = []query{q}
	for _, p := range project.Find(paths, read).Projects {
		table := redirect.Read(p, slices.Values(paths), read)
		for _, fault := range table.Faults {
			faults = append(faults, diag.New(Redirect, "a redirect is not followed: %s", fault.Reason).In(l.repo.Display(fault.File)).At(fault.Line, 0))
		}
		owners := []string{q.owner, classOf(q.owner)}
		member := strings.TrimLeft(strings.TrimPrefix(q.name, q.owner), ".:")
		for _, r := range slices.Concat(table.Renames(member, fold), table.Renames(classOf(member), fold)) {
			for _, name := range [...]string{r.From, r.To} {
				if r.Owner != "" {
					name, owners = r.Owner+"."+name, append(owners, r.Owner)
				} else if q.owner != "" {
					name = q.owner + "." + name
				}
				queries = append(queries, parseQuery(name))
			}
		}
		for _, owner := range owners {
			for _, r := range table.Renames(owner, fold) {
				from, to := fold(r.From), fold(r.To)
				classes[from], classes[to] = append(classes[from], to), append(classes[to], from)
			}
		}
	}
	return queries, faults
}

// admits reports whether a redirect's name is about the class that the query keeps to.
func (q query) admits(other query, classes family) bool {
	owner := fold(other.owner)
	return q.owner == "" || slices.ContainsFunc([]string{fold(q.owner), fold(classOf(q.owner))}, func(class string) bool {
		return classes.descends(class, owner) || classes.descends(owner, class)
	})
}
