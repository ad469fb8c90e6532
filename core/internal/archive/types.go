package archive

import "github.com/git-nuif/git-nuif/core"

// A package has thousands of tags and few types, so a reader makes each once.
type typeCache struct {
	byBytes map[string]*core.Type
	byParts map[typeParts]*core.Type
	params  map[[2]core.Name][]*core.Type
}

// typeParts is a Type whose parameters, which are shared, count by address.
type typeParts struct {
	name                 core.Name
	params               **core.Type
	structID, propertyID core.GUID
	native               bool
	extension            string
}

// TypeName passes a complete type name: a tree in which each name is followed
// by the number of its parameters.
func (a *Archive) TypeName(t *core.Type) *core.Type {
	if a.Writing() {
		a.Name(t.Head())
		a.I32(len(t.Params))
		for _, param := range t.Params {
			a.TypeName(param)
		}
		return t
	}
	const mostNames = 64
	start := a.at
	for names, missing := 0, 1; missing > 0 && a.OK(); names++ {
		// The type may be known from a guess that failed, and whose names no longer count as read.
		if index := a.U32(0); uint(index) < uint(len(a.source.Names)) {
			a.source.NamesReached = max(a.source.NamesReached, int(index)+1)
		}
		a.Take(4)
		missing += a.Count(0) - 1
		a.Expect(names+missing < mostNames, "a type name")
	}
	if !a.OK() {
		return nil
	}
	raw := a.Since(start)
	if t = a.types.byBytes[string(raw)]; t == nil {
		a.at = start
		if t = a.readTypeName(); a.OK() {
			put(&a.types.byBytes, string(raw), t)
		}
	}
	return t
}

func (a *Archive) readTypeName() *core.Type {
	t := core.NewType(a.Name(""))
	for range a.Count(0) {
		t.Params = append(t.Params, a.readTypeName())
	}
	return t
}

// Intern returns a shared type that equals t, whose Params must be shared too.
func (a *Archive) Intern(t core.Type) *core.Type {
	parts := typeParts{t.Name, nil, t.StructID, t.PropertyID, t.Native, t.Extension}
	if len(t.Params) > 0 {
		parts.params = &t.Params[0]
	}
	shared := a.types.byParts[parts]
	if shared == nil {
		shared = new(t)
		put(&a.types.byParts, parts, shared)
	}
	return shared
}

// InternParams returns shared parameters with the first count of the names.
func (a *Archive) InternParams(names [2]core.Name, count int) []*core.Type {
	if count == 0 {
		return nil
	}
	params := a.types.params[names]
	if params == nil {
		for _, name := range names[:count] {
			params = append(params, core.NewType(name))
		}
		put(&a.types.params, names, params)
	}
	return params
}

func put[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}
