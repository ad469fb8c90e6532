// Package refs finds and rewrites what one package says of others: object paths,
// and uses of members and actors.
package refs

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
)

// Respell replaces each object path that a value is, or spells as pins, string table
// ids and registry tags do.
func Respell(v core.Value, replace func(core.SoftPath) core.SoftPath) core.Value {
	switch v := v.(type) {
	case core.SoftPath:
		return replace(v)
	case core.String:
		return core.String(respellText(string(v), replace))
	case core.Name:
		return core.Name(respellText(string(v), replace))
	}
	return v
}

// PathsIn lists the paths that Respell would offer.
func PathsIn(v core.Value) (paths []core.SoftPath) {
	Respell(v, func(path core.SoftPath) core.SoftPath {
		paths = append(paths, path)
		return path
	})
	return paths
}

// respellText takes each word of the form /Package.Asset or /Package.Asset:Sub for a path.
func respellText(text string, replace func(core.SoftPath) core.SoftPath) string {
	for done := 0; ; {
		at := strings.IndexByte(text[done:], '/')
		if at < 0 {
			return text
		}
		at += done
		done = endOfName(text, at)
		if at > 0 && isNameByte(text[at-1]) || !strings.HasPrefix(text[done:], ".") {
			continue
		}
		done = endOfName(text, done+1)
		for next := ":"; strings.HasPrefix(text[done:], next); next = "." {
			done = endOfName(text, done+1)
		}
		path := literal.ParseSoftPath(text[at:done])
		if now := replace(path); now != path {
			text, done = text[:at]+now.String()+text[done:], at+len(now.String())
		}
	}
}

func endOfName(text string, at int) int {
	for at < len(text) && isNameByte(text[at]) {
		at++
	}
	return at
}

func isNameByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || strings.IndexByte("_-+/", c) >= 0 || c >= 0x80
}

// Rewrite returns the operations that replace each value of the header and of every
// object, from the inside out.
func Rewrite(doc *core.Document, replace func(core.Value) core.Value) (ops []core.Operation) {
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if old := doc.Object(ref); old.Exists() {
			now := old
			now.Fields, _ = core.RewriteSymbols(old.Fields, replace).(*core.Struct)
			ops = append(ops, core.Replace(old, now)...)
		}
	}
	return ops
}

// RewritePaths is Rewrite with Respell.
func RewritePaths(doc *core.Document, replace func(core.SoftPath) core.SoftPath) []core.Operation {
	return Rewrite(doc, func(v core.Value) core.Value { return Respell(v, replace) })
}

// RenameActors respells every mention of some levels' actors at once. newName is "" for one that keeps its name.
func RenameActors(doc *core.Document, newName func(level string, actor core.Name) core.Name) []core.Operation {
	ops := RewritePaths(doc, func(path core.SoftPath) core.SoftPath {
		from := actorIn(path)
		if to := newName(path.Package.String(), from); to != "" {
			path.Sub = PersistentLevel + "." + to.String() + path.Sub[len(PersistentLevel+".")+len(from):]
		}
		return path
	})
	for old := range doc.Objects() {
		now := old
		if now.Name = newName(PackageOf(doc, old.Ref), old.Name); now.Name != "" && importedActor(doc, old.Ref) == old.Ref {
			ops = append(ops, core.Replace(old, now)...)
		}
	}
	return ops
}
