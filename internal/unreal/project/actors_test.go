package project

import (
	"slices"
	"testing"
)

func TestLevelsAndTheirActors(t *testing.T) {
	for file, want := range map[string]string{
		"Game/Content/__ExternalActors__/Maps/Hub/A/BC/ID.uasset":                  "Game/Content/Maps/Hub.umap",
		"Content/__ExternalObjects__/Maps/Hub/Cave/A/BC/ID.uasset":                 "Content/Maps/Hub/Cave.umap",
		"Plugins/Snow/Content/__ExternalActors__/EDL/12AB/Maps/Hub/A/BC/ID.uasset": "Content/Maps/Hub.umap",
		"Content/Maps/Hub.umap": "",
	} {
		if got := LevelOf(file); got != want {
			t.Errorf("LevelOf(%s) = %q, want %q", file, got, want)
		}
	}
	want := []string{"Game/Content/__ExternalActors__/Maps/Hub", "Game/Content/__ExternalObjects__/Maps/Hub"}
	if got := ActorFolders("Game/Content/Maps/Hub.umap"); !slices.Equal(got, want) {
		t.Errorf("ActorFolders = %q", got)
	}
	if got := ActorFolders("Content/Door.uasset"); got != nil {
		t.Errorf("an asset has the folders %q", got)
	}
}
