package screenshot

import (
	"cmp"
	"os"
	"path"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// The folders that are used in each project unless the configuration names others.
const (
	defaultApproved = "Test/Screenshots"
	defaultIncoming = "Saved/Automation/Incoming"
)

// Suite is a repository's folder of ground truths, and the one that its captures arrive in.
type Suite struct {
	// Approved and Incoming are paths from the repository's root.
	Approved, Incoming string
}

// Suites returns the configured suite, or else one for each project among files.
func Suites(settings config.Screenshots, files []snapshot.Entry) []Suite {
	var projects []string
	for _, e := range files {
		if dir := path.Dir(e.Path); strings.EqualFold(path.Ext(e.Path), ".uproject") && (len(projects) == 0 || projects[len(projects)-1] != dir) {
			projects = append(projects, dir)
		}
	}
	if len(projects) == 0 {
		projects = []string{"."}
	}
	if settings != (config.Screenshots{}) {
		projects = projects[:1]
	}
	suites := make([]Suite, len(projects))
	for i, dir := range projects {
		suites[i] = Suite{
			Approved: path.Clean(cmp.Or(string(settings.Approved), path.Join(dir, defaultApproved))),
			Incoming: path.Clean(cmp.Or(string(settings.Incoming), path.Join(dir, defaultIncoming))),
		}
	}
	return suites
}

// Holds reports whether a path is one of the suite's ground truths.
func (s Suite) Holds(file string) bool {
	return strings.HasPrefix(file, s.Approved+"/") && IsShot(file)
}

// Pairs matches the ground truths in a snapshot with the captures in the work
// tree at root, which Git usually ignores. captured is whether there are any.
func (s Suite) Pairs(truth *snapshot.Snapshot, root string) (pairs []Pair, captured bool, err error) {
	files, err := truth.List()
	if err != nil {
		return nil, false, err
	}
	var truths, captures []string
	for _, e := range files {
		if s.Holds(e.Path) {
			truths = append(truths, strings.TrimPrefix(e.Path, s.Approved+"/"))
		}
	}
	if root != "" {
		// A committed symbolic link must not lead out of the work tree.
		tree, err := os.OpenRoot(root)
		if err != nil {
			return nil, false, err
		}
		defer tree.Close()
		if captures, err = list(tree.FS(), s.Incoming); err != nil {
			return nil, false, diag.From(err).In(s.Incoming)
		}
	}
	pairs = match(Location{truth.Open, s.Approved}, Location{snapshot.Folder(root).Open, s.Incoming}, truths, captures)
	return pairs, len(captures) > 0, nil
}
