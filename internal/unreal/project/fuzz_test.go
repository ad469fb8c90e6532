package project

import (
	"strings"
	"testing"
)

func FuzzFind(f *testing.F) {
	f.Add("Game.uproject\nExtra/A/A.uplugin\nExtra/A/Config/Mac/MacEngine.ini\nx/Content/T.uasset", `{"AdditionalPluginDirectories": ["Extra"],}`)
	f.Fuzz(func(t *testing.T, files, descriptor string) {
		paths := strings.Split(files, "\n")
		layout := Find(paths, func(string) (string, error) { return descriptor, nil })
		for _, path := range paths {
			for _, p := range layout.Projects {
				if file, ok := p.ConfigFile(path); ok && !IsConfig(file.Path) {
					t.Errorf("%q is taken for configuration", path)
				}
			}
			if _, name, ok := layout.PackageName(path); ok && !strings.HasPrefix(name, "/") {
				t.Errorf("%q is the package %q", path, name)
			}
		}
	})
}
