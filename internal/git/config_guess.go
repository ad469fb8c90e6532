package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MayHaveSetting is false when a key is surely set neither on Git's command line
// nor in the configuration of the user or of the work tree around dir. It starts
// no process, and so cannot know where the system's configuration is.
func MayHaveSetting(dir, key string) bool {
	name := strings.ToLower(key[strings.LastIndexByte(key, '.')+1:])
	suspect := func(text string) bool {
		text = strings.ToLower(text)
		return strings.Contains(text, name) || strings.Contains(text, "include")
	}
	if slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_CONFIG") && suspect(variable) }) {
		return true
	}
	gitDir, home := cmp.Or(os.Getenv("GIT_DIR"), GuessDir(dir)), os.Getenv("HOME")
	if gitDir == "" {
		gitDir = dir // It may be a bare repository.
	}
	if home == "" {
		return true
	}
	common, _ := os.ReadFile(filepath.Join(gitDir, "commondir"))
	commonDir := cmp.Or(os.Getenv("GIT_COMMON_DIR"), strings.TrimSpace(string(common)))
	if !filepath.IsAbs(commonDir) {
		commonDir = filepath.Join(gitDir, commonDir)
	}
	return slices.ContainsFunc([]string{
		filepath.Join(commonDir, "config"), filepath.Join(gitDir, "config.worktree"), filepath.Join(home, ".gitconfig"),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config"),
		os.Getenv("GIT_CONFIG_GLOBAL"), os.Getenv("GIT_CONFIG_SYSTEM"),
	}, func(path string) bool {
		text, _ := os.ReadFile(path)
		return suspect(string(text))
	})
}
