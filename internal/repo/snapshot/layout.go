package snapshot

import "github.com/git-nuif/git-nuif/internal/unreal/project"

// Layout finds the snapshot's projects. With an error it is that of the files that could be listed.
func (s *Snapshot) Layout() (*project.Layout, error) {
	entries, err := s.List()
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.Path
	}
	return project.Find(paths, s.ReadText), err
}
