package guard

import (
	"iter"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/check"
)

// judgeCase finds new packages whose path, or a folder on it, is also spelled another way.
// Windows and macOS then have one file or folder where Git has two.
func judgeCase(p *check.Pass) error {
	added := slices.DeleteFunc(slices.Clone(p.Files), func(f *check.File) bool { return !isAdded(f) })
	if len(added) == 0 {
		return nil
	}
	after, err := p.After()
	if err != nil {
		return err
	}
	entries, err := after.List()
	if err != nil {
		return err
	}
	spellings := map[string][]string{}
	previous := ""
	for _, e := range entries {
		for prefix := range prefixes(e.Path) {
			// The list is sorted, so a folder's files are together.
			if !strings.HasPrefix(previous, prefix) || prefix == e.Path {
				key := strings.ToLower(prefix)
				spellings[key] = append(spellings[key], prefix)
			}
		}
		previous = e.Path
	}
	for _, f := range added {
		for prefix := range prefixes(f.Path) {
			if all := spellings[strings.ToLower(prefix)]; len(all) > 1 {
				p.Report(check.Finding{Code: LetterCase, Severity: check.Warning, File: f.Path,
					Message: strings.Join(all, " and ") + " differ only in letter case, which Windows and Unreal ignore", Remedy: "keep one spelling, with `git mv`"})
				break
			}
		}
	}
	return nil
}

// prefixes yields "a/", "a/b/" and "a/b/c" for a/b/c.
func prefixes(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(path) {
			if path[i] == '/' && !yield(path[:i+1]) {
				return
			}
		}
		yield(path)
	}
}

// judgeSavedName finds a package that was moved or copied outside the editor, which leaves no redirector and updates no referrer.
func judgeSavedName(p *check.Pass, f *check.File) error {
	if !p.Complete() && !isAdded(f) {
		return nil
	}
	// Before 5.1 a package does not hold its name.
	header, err := f.Header()
	if err != nil || !strings.HasPrefix(header.Name, "/") || strings.HasPrefix(header.Name, "/Temp/") {
		return nil
	}
	s, err := settingOf(p.Scope)
	if err != nil {
		return err
	}
	owner, own, mounted := s.packageName(f.Path)
	if !mounted || strings.EqualFold(own, header.Name) {
		return nil
	}
	if _, redirected := s.redirectsOf(owner).Package(header.Name, func(name string) bool { return strings.EqualFold(name, own) }); !redirected {
		p.Report(check.Finding{Code: SavedName, Severity: check.Warning, Detail: "saved as " + header.Name,
			Message: "was moved or copied outside the editor, so references to its old name do not lead here",
			Remedy:  "put it back and move it in the editor, or add a package redirect; if nothing needs the old name, save it again"})
	}
	return nil
}
