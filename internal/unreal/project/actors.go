package project

import (
	"path"
	"strings"
)

// A one-file-per-actor level Content/Maps/Hub.umap keeps each actor as
// Content/__ExternalActors__/Maps/Hub/X/YY/ID.uasset, and its folders and data
// layers alike under __ExternalObjects__.
var externalFolders = [...]string{"__ExternalActors__", "__ExternalObjects__"}

// ActorFolders returns the folders that may hold a level's actors. They are none
// for a file that is no level. Those of a level in a folder of its name lie inside them.
func ActorFolders(level string) []string {
	if !IsLevel(level) {
		return nil
	}
	parts := strings.Split(strings.TrimSuffix(level, path.Ext(level)), "/")
	var folders []string
	for i, part := range parts[:len(parts)-1] {
		if strings.EqualFold(part, "Content") {
			for _, external := range externalFolders {
				folders = append(folders, path.Join(path.Join(parts[:i+1]...), external, path.Join(parts[i+1:]...)))
			}
		}
	}
	return folders
}

// LevelOf returns the file of the level that an external actor's file belongs to, or "" for any other file.
func LevelOf(file string) string {
	for _, external := range externalFolders {
		content, rest, found := strings.Cut(file, external+"/")
		if !found {
			continue
		}
		parts := strings.Split(rest, "/")
		// A plugin's actors for a level of the game have a kind and an id in front.
		if len(parts) > 5 && (parts[0] == "ContentBundle" || parts[0] == "EDL") {
			if game, _, inPlugin := strings.Cut("/"+content, "/Plugins/"); inPlugin {
				content = strings.TrimPrefix(game+"/Content/", "/")
			}
			parts = parts[2:]
		}
		const hashedParts = 3
		return content + path.Join(parts[:max(1, len(parts)-hashedParts)]...) + ".umap"
	}
	return ""
}

// ActorPathIn returns where an external actor's file would be in another level, or "". It keeps
// the hashed part of the path.
func ActorPathIn(level, actor string) string {
	for _, from := range ActorFolders(LevelOf(actor)) {
		rest, inside := strings.CutPrefix(actor, from+"/")
		for _, to := range ActorFolders(level) {
			if inside && strings.Contains(from, externalFolders[0]) == strings.Contains(to, externalFolders[0]) {
				return to + "/" + rest
			}
		}
	}
	return ""
}
