package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

const coreModule = "/Script/CoreUObject"

// reference finds an export by its readable path, or an import by Unreal's.
func (s *setter) reference(text string) (core.Value, error) {
	var path literal.ObjectPath
	if !strings.HasPrefix(text, "/") {
		if target, err := s.titles.Find(text, s.batch.Schema); err == nil && len(target.Rest) == 0 && len(target.Path) == 0 {
			return target.Object, nil
		}
	} else if !strings.Contains(text, ".") {
		// The Content Browser calls an asset by its package alone.
		text += "." + text[strings.LastIndexByte(text, '/')+1:]
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == ':' }) {
		path = append(path, literal.Segment{Name: core.Name(name)})
	}
	return s.resolve(path)
}

// resolve returns the object at a path. One in another package becomes an import.
func (s *setter) resolve(path literal.ObjectPath) (core.Ref, error) {
	if len(path) == 0 {
		return core.None, errors.New("expected the path of an object, or null")
	}
	ref, err := literal.NewRefs(s.doc).Resolve(path)
	if err == nil || !strings.HasPrefix(string(path[0].Name), "/") {
		return ref, err
	}
	outer, class := core.None, coreModule+".Package"
	if len(path) > 1 {
		if class, err = s.classOf(path); err != nil {
			return core.None, err
		}
		if outer, err = s.resolve(path[:len(path)-1]); err != nil {
			return core.None, err
		}
	}
	module, name, _ := strings.Cut(class, ".")
	ref = s.doc.Limit()
	return ref, s.doc.Apply(core.Operation{
		Kind: core.OpInsert, Object: ref, Place: core.Place{Outer: outer, Name: path[len(path)-1].Name, Import: true},
		New: core.NewStruct("", core.Field{Name: core.FieldClassPackage, Value: core.Name(module)}, core.Field{Name: core.FieldClassName, Value: core.Name(name)}),
	})
}

// classOf returns the path of the class of an object in another package. The
// engine refuses an import of the wrong class, so that is never guessed.
func (s *setter) classOf(path literal.ObjectPath) (string, error) {
	switch {
	case strings.Contains(s.Class, "."):
		return s.Class, nil
	case s.Class == "Class" || s.Class == "ScriptStruct" || s.Class == "Enum":
		return coreModule + "." + s.Class, nil
	case s.Class != "":
		return "/Script/Engine." + s.Class, nil
	}
	names := make([]string, len(path)-1)
	for i, segment := range path[1:] {
		names[i] = segment.Name.String()
	}
	exports := s.exportsOf(path[0].Name.String())
	at := slices.IndexFunc(exports, func(e codec.Entry) bool { return strings.EqualFold(e.Path, strings.Join(names, ".")) })
	switch {
	case at >= 0 && strings.HasPrefix(exports[at].ClassPath, "/"):
		return exports[at].ClassPath, nil
	case at >= 0:
		return path[0].Name.String() + "." + exports[at].Class, nil
	case exports != nil:
		return "", fmt.Errorf("%s has no object %s", path[0].Name, strings.Join(names, "."))
	}
	return "", fmt.Errorf("no file of the project tells the class of %s: give --class, such as --class StaticMesh", path)
}

// exportsOf returns the exports of a package of the edited file's project, or nil.
func (s *setter) exportsOf(name string) []codec.Entry {
	if s.batch.Repo == nil {
		return nil
	}
	files, err := snapshot.NewSource(s.batch.Repo, snapshot.Download).WorkTree()
	if err != nil {
		return nil
	}
	files, folder := files.InProject()
	layout, _ := files.Layout()
	owner := layout.Owner(folder + s.batch.pathOf(s.File))
	if owner == nil {
		return nil
	}
	for _, path := range owner.Files(name) {
		f, err := files.Open(path)
		if err != nil {
			continue
		}
		header, err := snapshot.ReadHeader(f)
		if _ = f.Close(); err == nil {
			return header.Exports
		}
	}
	return nil
}
