package assets

import "strings"

// currentID applies id redirects and type redirects.
func (s *settings) currentID(id ID) ID {
	if now, err := ParseID(s.ids.Follow(id.String())); err == nil && now != id {
		return ID{s.types.Follow(now.Type), now.Name}
	}
	id.Type = s.types.Follow(id.Type)
	if now, err := ParseID(s.ids.Follow(id.String())); err == nil {
		id = now
	}
	if strings.HasPrefix(id.Name, "/") {
		id.Name = s.paths.Follow(id.Name)
	}
	return id
}
