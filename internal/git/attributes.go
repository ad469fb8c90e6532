package git

import (
	"errors"
	"os"
	"path"
	"path/filepath"
)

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

// CommittedAttributes is Attributes by the .gitattributes files of a commit, also in a bare repository.
func (r *Repo) CommittedAttributes(commit string, paths []string, names ...string) (found map[string]Attributes, err error) {
	// Before 2.40 Git reads attributes from no tree, only from an index.
	err = r.withIndexOf(commit, func(scratch *Repo) (err error) {
		found, err = scratch.StagedAttributes(paths, names...)
		return err
	})
	return found, err
}

// checkAttr asks each submodule about its own files, to which the outer rules do not apply.
func (r *Repo) checkAttr(paths, args []string) (map[string]Attributes, error) {
	byPath := make(map[string]Attributes, len(paths))
	for holder, inside := range byHolder(r, paths, ownPath) {
		found, err := holder.checkOwnAttr(inside, args)
		if err != nil {
			return nil, err
		}
		folder := ""
		if holder != r {
			folder, _ = r.Rel(holder.Root)
		}
		for name, attributes := range found {
			byPath[path.Join(folder, name)] = attributes
		}
	}
	return byPath, nil
}

func (r *Repo) checkOwnAttr(paths, args []string) (map[string]Attributes, error) {
	byPath := make(map[string]Attributes, len(paths))
	out, err := r.feed(nulSeparated(paths), append([]string{"check-attr", "-z", "--stdin"}, args...)...)
	if err != nil {
		return nil, err
	}
	for f := splitFields(out); len(f) >= 3; f = f[3:] {
		if byPath[f[0]] == nil {
			byPath[f[0]] = Attributes{}
		}
		byPath[f[0]][f[1]] = f[2]
	}
	return byPath, nil
}

// Stranger sees the same work tree through a new, empty Git directory, and so
// none of this clone's or this user's own attributes. The caller removes GitDir.
func (r *Repo) Stranger() (*Repo, error) {
	dir, err := os.MkdirTemp("", "git-nuif-")
	if err != nil {
		return nil, err
	}
	stranger := &Repo{ctx: r.ctx, Root: r.Root, GitDir: dir, CommonDir: dir, foreign: r.foreign, env: []string{
		"GIT_DIR=" + dir, "GIT_COMMON_DIR=" + dir, "GIT_WORK_TREE=" + r.Root, "GIT_INDEX_FILE=" + filepath.Join(dir, "index"),
		"GIT_ATTR_NOSYSTEM=1", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.attributesFile", "GIT_CONFIG_VALUE_0=" + filepath.Join(dir, "none"),
	}}
	// These three are all that makes a folder a Git directory.
	err = errors.Join(
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o666),
		os.Mkdir(filepath.Join(dir, "objects"), 0o777),
		os.Mkdir(filepath.Join(dir, "refs"), 0o777),
	)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return stranger, nil
}
