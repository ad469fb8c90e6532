package snapshot

import (
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// Layout finds the snapshot's projects. With an error it is that of the files that could be listed.
func (s *Snapshot) Layout() (*project.Layout, error) {
	entries, err := s.List()
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.Path
	}
	return project.Find(paths, s.ReadText), err
}

// Redirects reads a project's CoreRedirects.
func (s *Snapshot) Redirects(p *project.Project) *redirect.Table {
	entries, _ := s.List()
	return redirect.Read(p, func(yield func(string) bool) {
		for _, e := range entries {
			if project.IsConfig(e.Path) && !yield(e.Path) {
				return
			}
		}
	}, s.ReadText)
}
