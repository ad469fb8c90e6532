package moved

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// RedirectorClass is the class of what the editor leaves at a package's old path.
const RedirectorClass = "ObjectRedirector"

// Targets returns the packages that a redirector names, and whether h is one.
func Targets(h *codec.Header) (targets []string, isRedirector bool) {
	if h == nil || assetClass(h) != RedirectorClass {
		return nil, false
	}
	for _, d := range h.Dependencies {
		targets = append(targets, d.Package)
	}
	return targets, true
}

// IsRedirector reports whether a package only leads to another.
func IsRedirector(doc *core.Document) bool {
	return doc != nil && typed.Of(doc, doc.Asset()).IsRedirector()
}

// maxRedirects ends a cycle of redirectors.
const maxRedirects = 32

// Destination returns the file of a commit to which the redirector at a path
// finally leads, or the path itself.
func Destination(source *snapshot.Source, commit, file string) string {
	files, err := source.Revision(commit)
	if err != nil {
		return file
	}
	layout, _ := files.Layout()
	at, _ := files.Stat(file)
	for range maxRedirects {
		owner := layout.Owner(at.Path)
		if at.Path == "" || owner == nil {
			break
		}
		targets, isRedirector := Targets(source.Header(git.Entry{Path: at.Path, ID: at.ID}))
		if !isRedirector {
			return at.Path
		}
		at = snapshot.Entry{}
		for _, target := range targets {
			for _, candidate := range owner.Files(target) {
				if e, err := files.Stat(candidate); err == nil {
					at = e
				}
			}
		}
	}
	return file
}
