package redirect

import "strings"

// ObjectPath takes the path out of Class'/Game/Door.Door' and Class'"/Game/Door.Door"'.
func ObjectPath(text string) string {
	if _, inside, ok := strings.Cut(text, "'"); ok && strings.HasSuffix(text, "'") {
		text = strings.TrimSuffix(inside, "'")
	}
	return strings.Trim(text, `" `)
}

// PackageOf returns the package of an object, or "" for none.
func PackageOf(text string) string {
	name, _, _ := strings.Cut(ObjectPath(text), ".")
	if name == "None" {
		return ""
	}
	return name
}

// ClassKey is a Blueprint class's package, or else a class's bare name, in lower case.
// Packages saved before 5.1 name a class without its module.
func ClassKey(text string) string {
	path := strings.ToLower(ObjectPath(text))
	pkg, name, qualified := strings.Cut(path, ".")
	if qualified && isScript(pkg) {
		return name
	}
	return pkg
}

func isScript(name string) bool { return strings.HasPrefix(strings.ToLower(name), "/script/") }
