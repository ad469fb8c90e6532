package assets

import "strings"

// objectPath takes the path out of Class'/Game/Door.Door' and Class'"/Game/Door.Door"'.
func objectPath(text string) string {
	if _, inside, ok := strings.Cut(text, "'"); ok && strings.HasSuffix(text, "'") {
		text = strings.TrimSuffix(inside, "'")
	}
	return strings.Trim(text, `" `)
}

// packageOf returns the package of an object, or "" for none.
func packageOf(text string) string {
	name, _, _ := strings.Cut(objectPath(text), ".")
	if isNone(name) {
		return ""
	}
	return name
}

// contentPath reads a folder or package from a setting, where one without a mount point is below /Game.
func contentPath(text string) string {
	path := strings.TrimRight(packageOf(strings.ReplaceAll(text, `\`, "/")), "/")
	if path != "" && path[0] != '/' {
		return "/Game/" + path
	}
	return path
}

// classKey is a Blueprint class's package, or else a class's bare name, in lower case.
// Packages saved before 5.1 name a class without its module.
func classKey(text string) string {
	path := strings.ToLower(objectPath(text))
	pkg, name, qualified := strings.Cut(path, ".")
	if qualified && isScript(pkg) {
		return name
	}
	return pkg
}

func isNone(text string) bool { return text == "" || text == "None" }

func isScript(name string) bool { return within(name, "/Script") }

// within reports whether name is dir or lies below it.
func within(name, dir string) bool {
	return len(name) >= len(dir) && (len(name) == len(dir) || name[len(dir)] == '/') && strings.EqualFold(name[:len(dir)], dir)
}

func baseName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func folderOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
