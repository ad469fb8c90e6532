// Package editor finds the user's Unreal Editor, and has it load, compile and save packages with no window.
package editor

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Codes of this package's errors.
const (
	NotFound diag.Code = "editor.not-found"
	Crashed  diag.Code = "editor.crashed"
	Hung     diag.Code = "editor.hung"
)

// Key is the personal Git setting that names the editor's program, or the engine's folder.
const Key = "nuif.editor"

const setItYourself = "name the engine's folder or its UnrealEditor-Cmd with `git config " + Key + " PATH`"

// At returns the editor's program, given that or the folder of its engine.
func At(path string) (string, error) {
	if isFile(path) {
		return path, nil
	}
	platform, suffix := "Linux", ""
	switch runtime.GOOS {
	case "windows":
		platform, suffix = "Win64", ".exe"
	case "darwin":
		platform = "Mac"
	}
	// On Windows only the -Cmd programs have a standard output.
	for _, name := range []string{"UnrealEditor-Cmd", "UE4Editor-Cmd", "UnrealEditor", "UE4Editor"} {
		for _, engine := range []string{filepath.Join(path, "Engine"), path} {
			if program := filepath.Join(engine, "Binaries", platform, name+suffix); isFile(program) {
				return program, nil
			}
		}
	}
	return "", diag.New(NotFound, "there is no Unreal Editor at %s", path).WithRemedy(setItYourself)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// For returns the editor of a project's EngineAssociation. That is committed text, so it only
// chooses among the engines that this machine has registered, and is never taken for a path.
func For(association string) (program string, err error) {
	err = diag.New(NotFound, "this machine has no registered engine %q", association).WithRemedy("install it, or " + setItYourself)
	if association == "" {
		return "", diag.New(NotFound, "names no engine").WithRemedy(setItYourself)
	}
	for _, engine := range slices.Concat(registered(), launched()) {
		if spelling(engine.association) == spelling(association) {
			if program, err = At(filepath.Clean(engine.folder)); err == nil {
				break
			}
		}
	}
	return program, err
}

type installation struct{ association, folder string }

// spelling hides that lists give a GUID with or without braces, and a release with or without "UE_".
func spelling(association string) string {
	return strings.TrimPrefix(strings.Trim(strings.ToUpper(association), "{}"), "UE_")
}

// launched lists what the Epic Games Launcher has installed.
func launched() (engines []installation) {
	var list struct {
		InstallationList []struct{ AppName, InstallLocation string }
	}
	_ = json.Unmarshal([]byte(readList(sharedFolder(), "UnrealEngineLauncher", "LauncherInstalled.dat")), &list)
	for _, app := range list.InstallationList {
		if strings.HasPrefix(app.AppName, "UE_") {
			engines = append(engines, installation{app.AppName, app.InstallLocation})
		}
	}
	return engines
}

func sharedFolder() string {
	if runtime.GOOS == "windows" {
		return os.Getenv("ProgramData")
	}
	dir, _ := os.UserConfigDir()
	return dir
}

// readList returns "" for a list that is not there. With no folder it would be read from the work tree.
func readList(folder, program, name string) string {
	if !filepath.IsAbs(folder) {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(folder, "Epic", program, name))
	text, _ := plaintext.Decode(data)
	return text
}
