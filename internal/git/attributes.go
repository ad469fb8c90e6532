package git

// Attributes are a path's Git attributes by name. A value is a string or one of
// the three states below.
type Attributes map[string]string

// The states of an attribute that has no value.
const (
	AttributeSet         = "set"
	AttributeUnset       = "unset"
	AttributeUnspecified = "unspecified"
)

// LFS reports whether Git LFS stores the path. The "filter" attribute must have been asked for.
func (a Attributes) LFS() bool { return a["filter"] == "lfs" }

// Attributes returns the named attributes of each path, by the work tree's rules.
func (r *Repo) Attributes(paths []string, names ...string) (map[string]Attributes, error) {
	return r.checkAttr(paths, names)
}

// StagedAttributes is Attributes by the .gitattributes files in the index.
func (r *Repo) StagedAttributes(paths []string, names ...string) (map[string]Attributes, error) {
	return r.checkAttr(paths, append([]string{"--cached"}, names...))
}

func (r *Repo) checkAttr(paths, args []string) (map[string]Attributes, error) {
	byPath := make(map[string]Attributes, len(paths))
	if len(paths) == 0 {
		return byPath, nil
	}
	out, err := r.Feed(nulSeparated(paths), append([]string{"check-attr", "-z", "--stdin"}, args...)...)
	if err != nil {
		return nil, err
	}
	for f := Fields(out); len(f) >= 3; f = f[3:] {
		if byPath[f[0]] == nil {
			byPath[f[0]] = Attributes{}
		}
		byPath[f[0]][f[1]] = f[2]
	}
	return byPath, nil
}
