package assets

import (
	"strings"

	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// contentPath reads a folder or package from a setting, where one without a mount point is below /Game.
func contentPath(text string) string {
	path := strings.TrimRight(redirect.PackageOf(strings.ReplaceAll(text, `\`, "/")), "/")
	if path != "" && path[0] != '/' {
		return "/Game/" + path
	}
	return path
}

func isNone(text string) bool { return text == "" || text == "None" }

func isScript(name string) bool { return within(name, "/Script") }

// within reports whether name is dir or lies below it.
func within(name, dir string) bool {
	return len(name) >= len(dir) && (len(name) == len(dir) || name[len(dir)] == '/') && strings.EqualFold(name[:len(dir)], dir)
}

func baseName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func folderOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
