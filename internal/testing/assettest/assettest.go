// Package assettest makes a project's packages from one line each, for tests:
//
//	Content/Maps/Arena.umap hard=/Game/Rock,/Game/Tree soft=/Game/Music
//	Content/Items/Axe.uasset class=/Script/Game.Item id=Item:Axe bundle.UI=/Game/Icon
//
// A line is a file and then words:
//
//	class=PATH                  the asset's class; by default World or Texture2D
//	hard= soft= editor= editorsoft=  packages that it refers to
//	parent=PATH                 makes it a Blueprint of that class
//	id=TYPE:NAME, bundle.NAME=  the Asset Manager's tags; a bundle's packages are soft references too
//	tag.NAME=TEXT               any other tag
//	rules=Priority=1,ChunkId=2  makes it a label; explicit= and the word directory say what it covers
//	redirect=PACKAGE            makes it a redirector
//	streams                     gives it a streaming level
//	pad=N                       makes it about N bytes larger
package assettest

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// Write saves the package of each line below dir.
func Write(dir, lines string) error {
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		file := filepath.Join(dir, filepath.FromSlash(words[0]))
		data, err := Text(line).Build()
		if err == nil {
			err = os.MkdirAll(filepath.Dir(file), 0o777)
		}
		if err == nil {
			err = os.WriteFile(file, data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", words[0], err)
		}
	}
	return nil
}

type draft struct {
	class                                string
	tags, soft, imports, bundles, fields []string
}

// Text returns the package of one line.
func Text(line string) fixture.Text {
	words := strings.Fields(line)
	name := strings.TrimSuffix(path.Base(words[0]), path.Ext(words[0]))
	var d draft
	if path.Ext(words[0]) == ".umap" {
		d.class = "/Script/Engine.World"
	}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		d.add(key, value)
	}
	if d.bundles != nil {
		d.tag("AssetBundleData", "(Bundles=("+strings.Join(d.bundles, ",")+"))")
	}
	class := cmp.Or(d.class, "/Script/Engine.Texture2D")
	return fixture.Text(fmt.Sprintf(`nuif 1
engine 5.4
package %q
  Assets = [Asset{Object = %q, Class = %q, Tags = map[%s]}]
  SoftPackages = [%s]
%s
object Asset: DataAsset
  %s
`, savedName(words[0]), name, class, strings.Join(d.tags, ", "), strings.Join(d.soft, ", "), strings.Join(d.imports, "\n"),
		strings.Join(append([]string{fmt.Sprintf("Title = %q", name)}, d.fields...), "\n  ")))
}

// savedName is the name that a file has in the game or in a plugin.
func savedName(file string) string {
	before, inside, found := strings.Cut(strings.TrimSuffix(file, path.Ext(file)), "Content/")
	switch {
	case !found:
		return "/Game/" + before
	case strings.Contains(before, "Plugins/"):
		return "/" + path.Base(before) + "/" + inside
	}
	return "/Game/" + inside
}

func (d *draft) tag(key, value string) { d.tags = append(d.tags, fmt.Sprintf("%q => %q", key, value)) }

func (d *draft) add(key, value string) {
	kind, name, _ := strings.Cut(key, ".")
	each := func(format string) (all []string) {
		for pkg := range strings.SplitSeq(value, ",") {
			all = append(all, strings.NewReplacer("PACKAGE", pkg, "OBJECT", path.Base(pkg)).Replace(format))
		}
		return all
	}
	switch kind {
	case "class":
		d.class = value
	case "hard":
		d.imports = append(d.imports, each("import PACKAGE: /Script/CoreUObject.Package")...)
	case "editor":
		d.imports = append(d.imports, each("import PACKAGE: /Script/CoreUObject.Package\n  $EditorOnly = true")...)
	case "soft":
		d.soft = append(d.soft, each("SoftPackage{Package = PACKAGE}")...)
	case "editorsoft":
		d.soft = append(d.soft, each("SoftPackage{Package = PACKAGE, EditorOnly = true}")...)
	case "parent":
		d.class = "/Script/Engine.Blueprint"
		d.tag("ParentClass", "/Script/CoreUObject.Class'"+value+"'")
	case "id":
		kind, name, _ := strings.Cut(value, ":")
		d.tag("PrimaryAssetType", kind)
		d.tag("PrimaryAssetName", name)
	case "bundle":
		d.bundles = append(d.bundles, fmt.Sprintf("(BundleName=%q,AssetPaths=(%s))", name, strings.Join(each("PACKAGE.OBJECT"), ",")))
		d.add("soft", value)
	case "tag":
		d.tag(name, value)
	case "rules":
		d.class = "/Script/Engine.PrimaryAssetLabel"
		spaced := strings.NewReplacer("CookRule=", "CookRule = EPrimaryAssetCookRule::", "=", " = ", ",", ", ")
		d.fields = append(d.fields, "Rules = PrimaryAssetRules{"+spaced.Replace(value)+"}")
	case "explicit":
		d.fields = append(d.fields, "ExplicitAssets = ["+strings.Join(each(`soft"PACKAGE.OBJECT"`), ", ")+"]")
	case "directory":
		d.fields = append(d.fields, "bLabelAssetsInMyDirectory = true")
	case "redirect":
		d.class = "/Script/CoreUObject.ObjectRedirector"
		d.add("hard", value)
	case "streams":
		d.imports = append(d.imports, "import /Script/Engine.LevelStreamingDynamic: Class")
		d.fields = append(d.fields, "object Streaming: /Script/Engine.LevelStreamingDynamic")
	case "pad":
		n, _ := strconv.Atoi(value)
		d.fields = append(d.fields, fmt.Sprintf("Padding = %q", strings.Repeat("x", n)))
	default:
		panic("assettest: unknown word " + key)
	}
}
