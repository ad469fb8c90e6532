package report

import (
	"slices"
)

// ClassImage is the class of a screenshot.
const ClassImage = "Image"

// nounFor is what to call files: packages, unless images are among them.
func nounFor(files []*File) string {
	if slices.ContainsFunc(files, func(f *File) bool { return f.Class == ClassImage }) {
		return "file"
	}
	return "package"
}
