package redirect

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

// A Step leads from one name to another.
type Step struct {
	From, To string
	Source   ini.Pos
}

// A Map holds steps between whole names, whatever their letter case. The zero value is empty.
type Map map[string]Step

// Add replaces any step from the same name.
func (r *Map) Add(from, to string, source ini.Pos) {
	if *r == nil {
		*r = Map{}
	}
	(*r)[strings.ToLower(from)] = Step{from, to, source}
}

// Follow returns the name that name has now. A name that leads into a cycle stays as it is.
func (r Map) Follow(name string) string {
	if len(r) == 0 {
		return name
	}
	now := name
	for range len(r) + 1 {
		next, ok := r[strings.ToLower(now)]
		if !ok {
			return now
		}
		now = next.To
	}
	return name
}

// Cycles returns each loop once.
func (r Map) Cycles() [][]Step {
	var found [][]Step
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(r)) {
		var path []Step
		for step, ok := r[key]; ok && !seen[key]; step, ok = r[key] {
			seen[key] = true
			path = append(path, step)
			key = strings.ToLower(step.To)
		}
		if i := slices.IndexFunc(path, func(step Step) bool { return strings.ToLower(step.From) == key }); i >= 0 {
			found = append(found, path[i:])
		}
	}
	return found
}
