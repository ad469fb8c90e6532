package project

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

type tree map[string]string

func (t tree) paths() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) read(path string) (string, error) {
	text, ok := t[path]
	if !ok {
		return "", fs.ErrNotExist
	}
	return text, nil
}

func TestPackageNames(t *testing.T) {
	files := tree{
		"Game/Game.uproject":                                 `{"AdditionalPluginDirectories": ["..\\Shared",],}`,
		"Game/Plugins/GameFeatures/Shooter/Guns.uplugin":     "{}",
		"Game/Plugins/Ui/Ui.uplugin":                         "{}",
		"Game/Plugins/Ui/Host/Host.uproject":                 "{}",
		"Game/Plugins/Ui/Host/Plugins/Screen/Screen.uplugin": "{}",
		"Shared/Audio/Audio.uplugin":                         "{}",
		"Lone/Lone.uplugin":                                  "{}",
		"Art/Content/Rock.uasset":                            "",
	}
	layout := Find(files.paths(), files.read)
	for _, tt := range []struct{ file, project, name string }{
		{"Game/Content/Maps/Arena.umap", "Game", "/Game/Maps/Arena"},
		{"game/content/扉.UASSET", "Game", "/Game/扉"},
		{"Game/Plugins/GameFeatures/Shooter/Content/Rifle.uasset", "Game", "/Guns/Rifle"},
		{"Game/Plugins/Ui/Host/Plugins/Screen/Content/W.uasset", "Host", "/Screen/W"},
		{"Shared/Audio/Content/Beep.uasset", "Game", "/Audio/Beep"},
		{"Lone/Content/A.uasset", "Lone", "/Lone/A"},
		{"Art/Content/Rock.uasset", "Art", "/Game/Rock"},
		{"Game/Saved/Autosaves/A.uasset", "", ""},
		{"Game/Content/notes.txt", "", ""},
		{"Elsewhere/A.uasset", "", ""},
	} {
		owner, name, ok := layout.PackageName(tt.file)
		if name != tt.name || ok != (tt.name != "") || ok && owner.Name != tt.project {
			t.Errorf("%s: got %+v %q, want %s %q", tt.file, owner, name, tt.project, tt.name)
			continue
		}
		if ok && !slices.ContainsFunc(owner.Files(name), func(f string) bool { return strings.EqualFold(f, tt.file) }) {
			t.Errorf("Files(%s) = %v, want %s among them", name, owner.Files(name), tt.file)
		}
	}
}

func TestPathStaysInsideItsMount(t *testing.T) {
	game := Find([]string{"A.uproject"}, nil).Projects[0]
	for name, want := range map[string]string{
		"/Game": "Content", "/Game/Maps/": "Content/Maps", "/Game/../../x": "Content/x", "/Engine/Cube": "", "/Gameplay/A": "",
	} {
		if got, _ := game.Path(name); got != want {
			t.Errorf("Path(%s) = %q, want %q", name, got, want)
		}
	}
}

func TestBrokenDescriptorNamesFileAndLine(t *testing.T) {
	_, err := ReadDescriptor("A.uproject", tree{"A.uproject": "{\r\n<<<<<<< HEAD\r\n}"}.read)
	if err == nil || !strings.Contains(err.Error(), "A.uproject") || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
