package report

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/screenshot"
)

const classImage = "Image"

// Screenshot returns the report on an image. result is nil when a side has a Problem.
func Screenshot(path string, old, now *Side, result *screenshot.Result) *File {
	f := Unread(path, old, now)
	f.Class, f.Screenshot = classImage, result
	switch {
	case result == nil:
	case result.Problem != nil:
		f.Summary += "; not shown: " + result.Problem.Error()
	case old == nil || now == nil:
		f.Summary += ", " + cmp.Or(result.Approved, result.Incoming).Size()
	default:
		f.Summary = result.Headline()
		for _, line := range result.Details() {
			f.Entries = append(f.Entries, &Entry{Status: graphdiff.Unchanged, Kind: KindNote, Title: line})
		}
	}
	return f
}

// nounFor is what to call files: packages, unless images are among them.
func nounFor(files []*File) string {
	if slices.ContainsFunc(files, func(f *File) bool { return f.Class == classImage }) {
		return "file"
	}
	return "package"
}
