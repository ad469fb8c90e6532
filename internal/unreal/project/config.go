package project

import (
	"slices"
	"strings"
)

// A ConfigFile is an .ini file in one of a project's Config folders.
type ConfigFile struct {
	Path string
	// Plugin is the name of the plugin that it belongs to, and Platform that of the folder which limits it to some builds.
	Plugin, Platform string
	// Branch is the part of the name that says which configuration it adds to, in lower case: "engine" for
	// DefaultEngine.ini and WindowsEngine.ini. It is "" for a file that Unreal does not load, such as a copy.
	Branch string
}

// IsConfig reports whether file has the extension of Unreal's configuration.
func IsConfig(file string) bool { return hasExt(file, ".ini") }

// ConfigFile says what an .ini file is to the project. It is false for one outside its Config folders and its plugins'.
func (p *Project) ConfigFile(file string) (ConfigFile, bool) {
	if !IsConfig(file) {
		return ConfigFile{}, false
	}
	c := ConfigFile{Path: file}
	rest, inside := below(file, p.Dir)
	for _, plugin := range p.Plugins {
		if own, ok := below(file, plugin.Dir); ok && (!inside || len(own) <= len(rest)) {
			c.Plugin, rest, inside = plugin.Name, own, true
		}
	}
	folders := strings.Split(DirOf(rest), "/")
	if len(folders) > 2 && (strings.EqualFold(folders[0], "Platforms") || strings.EqualFold(folders[0], "Restricted")) {
		c.Platform, folders = folders[1], folders[2:]
	}
	if !inside || !strings.EqualFold(folders[0], "Config") {
		return ConfigFile{}, false
	}
	if len(folders) > 1 {
		c.Platform = folders[len(folders)-1]
	}
	c.Branch = p.branchOf(c)
	return c, true
}

func (p *Project) branchOf(c ConfigFile) string {
	name := strings.ToLower(stem(c.Path))
	platform := strings.ToLower(c.Platform)
	// A plugin's own files need no prefix.
	loaded := c.Plugin != "" && platform == ""
	for _, prefix := range [...]string{"default", "base", "user", "generated", "dedicatedserver", "pluginoverride", platform} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && prefix != "" {
			name, loaded = rest, true
		}
	}
	isPlugin := slices.ContainsFunc(p.Plugins, func(plugin Plugin) bool { return strings.EqualFold(plugin.Name, name) })
	if !loaded || !isPlugin && strings.ContainsAny(name, " ._-(") {
		return ""
	}
	return name
}
