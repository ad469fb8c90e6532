package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

const replayVariable = "NUIF_TEST_EDITOR_LOG"

// TestMain lets this program stand in for an editor, which prints its arguments and a given log.
func TestMain(m *testing.M) {
	if log := os.Getenv(replayVariable); log != "" {
		fmt.Printf("%q\n%s", os.Args[1:], log)
		os.Exit(1)
	}
	m.Run()
}

func TestMessagesGoToTheirPackages(t *testing.T) {
	t.Setenv(replayVariable, strings.ReplaceAll(`[2025.03.04-10.00.00:001][  0]LogObj: Error: a setting of the project is wrong
[2025.03.04-10.00.00:002][  0]LogBlueprint: Error: [AssetLog] D:\My Game\Plugins\Kit\Content\Door.uasset: [Compiler] Pin Key is gone
LogPython: git-nuif-verify begin 0
LogBlueprint: Error: [AssetLog] D:\My Game\Content\Other.uasset: [Compiler] No target
LogBlueprint: Warning: [AssetLog] /Game/Door.Door: [Compiler] A node is pruned
LogPython: git-nuif-verify end 0
LogPython: git-nuif-verify begin 1
LogBlueprint: Error: [AssetLog] D:\My Game\Plugins\Kit\Content\Door.uasset: [Compiler] Pin Key is gone
LoadErrors: Warning: While trying to load package /Kit/Door, a dependent package /Kit/Key was not available.
LogPython: git-nuif-verify failed 1 it does not compile
LogPython: git-nuif-verify end 1
LogInit: Display: LogObj: Error: a setting of the project is wrong
LogExit: Error: something at shutdown`, "\n", "\r\n"))
	dir := filepath.Join(t.TempDir(), "My Game")
	program, err := os.Executable()
	if err := errors.Join(err, os.Mkdir(dir, 0o777)); err != nil {
		t.Fatal(err)
	}
	game, kit := &Target{Name: "/Game/Door", File: "Content/Door.uasset"}, &Target{Name: "/Kit/Door", File: "Plugins/Kit/Content/Door.uasset"}
	job := Job{Program: program, Project: filepath.Join(dir, "Game.uproject"), Script: filepath.Join(dir, "a.py"), Targets: []*Target{game, kit}, Timeout: time.Minute}
	var log strings.Builder
	if err := job.Run(t.Context(), &log); err != nil || !strings.HasPrefix(log.String(), fmt.Sprintf("%q", job.Command()[1:])) {
		t.Fatalf("%v\n%s", err, &log)
	}
	if !game.Done || len(game.Errors) != 0 || len(game.Warnings) != 2 || game.Warnings[1] != "[Compiler] A node is pruned" {
		t.Errorf("%+v", game)
	}
	if !slices.Equal(kit.Errors, []string{"[Compiler] Pin Key is gone", "While trying to load package /Kit/Door, a dependent package /Kit/Key was not available."}) {
		t.Errorf("%+v", kit)
	}
}

// install makes an engine's folder, and returns it with its editor.
func install(t *testing.T) (folder, program string) {
	folder = t.TempDir()
	below := map[string]string{"linux": "Linux/UnrealEditor-Cmd", "darwin": "Mac/UnrealEditor-Cmd", "windows": "Win64/UnrealEditor-Cmd.exe"}[runtime.GOOS]
	program = filepath.Join(folder, "Engine", "Binaries", below)
	write(t, program, "")
	return folder, program
}

func write(t *testing.T, file, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestAnAssociationChoosesOnlyARegisteredEngine(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "ProgramData"} {
		t.Setenv(name, t.TempDir())
	}
	released, releasedEditor := install(t)
	quoted, _ := json.Marshal(released)
	write(t, filepath.Join(sharedFolder(), "Epic", "UnrealEngineLauncher", "LauncherInstalled.dat"),
		"\ufeff"+`{"InstallationList": [{"AppName": "UE_5.3", "InstallLocation": "/gone"}, {"AppName": "UE_5.4", "InstallLocation": `+string(quoted)+`}]}`)
	built, builtEditor := install(t)
	register(t, "{0A1B2C3D-0000-0000-0000-00000000TEST}", built)
	for association, want := range map[string]string{
		"5.4": releasedEditor, "0a1b2c3d-0000-0000-0000-00000000test": builtEditor, "5.3": "", "5": "", "": "", built: "", builtEditor: "",
	} {
		if got, err := For(association); got != want || diag.Is(err, NotFound) != (want == "") {
			t.Errorf("%q gives %q, %v", association, got, err)
		}
	}
}
