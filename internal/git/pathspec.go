package git

import (
	"slices"
	"strings"
)

// MayMatchBelow reports whether pathspecs can match a file in a folder. It is false only where they are plain paths that lead elsewhere.
func (r *Repo) MayMatchBelow(folder string, pathspecs []string) bool {
	return len(pathspecs) == 0 || slices.ContainsFunc(pathspecs, func(spec string) bool {
		path, err := r.Rel(spec)
		return strings.ContainsAny(spec, ":*?[") || err == nil && (path == "." || strings.HasPrefix(path+"/", folder+"/") || strings.HasPrefix(folder, path+"/"))
	})
}

// matching has Git say which of some paths the user's pathspecs match, through an index that holds just those.
func (r *Repo) matching(paths, pathspecs []string) (map[string]bool, error) {
	anyID, err := r.EmptyTree()
	if err != nil {
		return nil, err
	}
	lines := make([]string, len(paths))
	for i, path := range paths {
		lines[i] = "100644 " + anyID + "\t" + path
	}
	matches := map[string]bool{}
	return matches, r.withScratchIndex(func(scratch *Repo) error {
		if _, err := scratch.feed(nulSeparated(lines), append(plainIndex(), "update-index", "-z", "--index-info")...); err != nil {
			return err
		}
		matched, err := scratch.lsFiles([]string{"--cached"}, pathspecs)
		for _, path := range matched {
			matches[path] = true
		}
		return err
	})
}
