package assets

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

type redirect struct {
	from, to string
	source   ini.Pos
}

// redirects are keyed by the old name in lower case.
type redirects map[string]redirect

func (r *redirects) add(from, to string, source ini.Pos) {
	if *r == nil {
		*r = redirects{}
	}
	(*r)[strings.ToLower(from)] = redirect{from, to, source}
}

// follow returns the name that name has now. A name that leads into a cycle stays as it is.
func (r redirects) follow(name string) string {
	if len(r) == 0 {
		return name
	}
	now := name
	for range len(r) + 1 {
		next, ok := r[strings.ToLower(now)]
		if !ok {
			return now
		}
		now = next.to
	}
	return name
}

// cycles returns each loop once.
func (r redirects) cycles() [][]redirect {
	var found [][]redirect
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(r)) {
		var path []redirect
		for step, ok := r[key]; ok && !seen[key]; step, ok = r[key] {
			seen[key] = true
			path = append(path, step)
			key = strings.ToLower(step.to)
		}
		if i := slices.IndexFunc(path, func(step redirect) bool { return strings.ToLower(step.from) == key }); i >= 0 {
			found = append(found, path[i:])
		}
	}
	return found
}

// currentID applies id redirects and type redirects.
func (s *settings) currentID(id ID) ID {
	if now, err := ParseID(s.ids.follow(id.String())); err == nil && now != id {
		return ID{s.types.follow(now.Type), now.Name}
	}
	id.Type = s.types.follow(id.Type)
	if now, err := ParseID(s.ids.follow(id.String())); err == nil {
		id = now
	}
	if strings.HasPrefix(id.Name, "/") {
		id.Name = s.paths.follow(id.Name)
	}
	return id
}
