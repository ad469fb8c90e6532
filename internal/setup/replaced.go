package setup

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// replacedPrefix goes before the key under which a setting waits for Uninstall, in the same file.
const replacedPrefix = "nuif-replaced."

func sectionOf(key string) string { return key[:strings.LastIndexByte(key, '.')+1] }

// keepReplaced saves each section that Install is about to take over from the user or from another program.
func (t Target) keepReplaced(current git.Config) error {
	all := settings()
	for _, command := range all {
		if _, ours := command.programIn(current[command.key]); command.arguments == "" || ours || isOurDriver(current[command.key]) {
			continue
		}
		for key, value := range current {
			if sectionOf(key) != sectionOf(command.key) || slices.Contains(all, setting{key: key, value: value}) {
				continue
			}
			if err := t.Repo.SetConfig(t.Scope, replacedPrefix+key, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// restoreReplaced leaves a setting that someone has set again since.
func (t Target) restoreReplaced(done []string) ([]string, error) {
	current, err := t.Repo.ConfigIn(t.Scope)
	if err != nil {
		return done, err
	}
	// In this order a driver comes before the keys that are fatal without one.
	for _, kept := range slices.Sorted(maps.Keys(current)) {
		key, wasReplaced := strings.CutPrefix(kept, replacedPrefix)
		if !wasReplaced {
			continue
		}
		if _, set := current[key]; !set {
			if err := t.Repo.SetConfig(t.Scope, key, current[kept]); err != nil {
				return done, err
			}
			done = append(done, "Put back "+key)
		}
		if err := t.Repo.UnsetConfig(t.Scope, kept); err != nil {
			return done, err
		}
	}
	return done, nil
}
