package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows/registry"

	"github.com/git-nuif/git-nuif/internal/base/release"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

var programs = flag.String("programs", "", "test the installer with the git-nuif.exe and setup.exe of this `folder`, which changes your registry")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func userValue(path, name string) (string, error) {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer key.Close()
	value, _, err := key.GetStringValue(name)
	return value, err
}

func TestInstallerRegistersAndRemovesItself(t *testing.T) {
	const listing, usualPath = `Software\Microsoft\Windows\CurrentVersion\Uninstall\git-nuif`, `%USERPROFILE%\bin;C:\Tools`
	if *programs == "" {
		t.Skip("needs -programs")
	}
	home := filepath.Join(t.TempDir(), "Zoë Ann")
	variables, err := gittest.Environment(home)
	must(t, err)
	for name, value := range variables {
		t.Setenv(name, value)
	}
	environment, _, err := registry.CreateKey(registry.CURRENT_USER, "Environment", registry.SET_VALUE)
	must(t, err)
	ownPath, _ := userValue("Environment", "Path")
	t.Cleanup(func() { must(t, errors.Join(environment.SetExpandStringValue("Path", ownPath), environment.Close())) })
	must(t, environment.SetExpandStringValue("Path", usualPath))

	setup, setupErr := os.ReadFile(filepath.Join(*programs, "setup.exe"))
	program, programErr := os.ReadFile(filepath.Join(*programs, "git-nuif.exe"))
	data, err := zipOf(setup, []file{{"git-nuif.exe", executable, program}}, time.Now())
	installer, dir := filepath.Join(home, "Download.exe"), filepath.Join(variables["LOCALAPPDATA"], "Programs", "git-nuif")
	must(t, errors.Join(setupErr, programErr, err, os.WriteFile(installer, data, executable)))

	// The second time is an update.
	_, noGit := exec.LookPath("git")
	for range 2 {
		out, err := exec.Command(installer, "-quiet").CombinedOutput()
		if (err != nil) != (noGit != nil) || noGit != nil && !strings.Contains(string(out), "Install Git for Windows") {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	if got := run(t, home, filepath.Join(dir, "git-nuif.exe"), "--version"); !strings.Contains(got, release.Number) {
		t.Errorf("--version gave %q", got)
	}
	hasDriver := func() bool {
		settings, _ := os.ReadFile(filepath.Join(home, ".gitconfig"))
		return strings.Contains(string(settings), "merge-driver")
	}
	uninstaller := filepath.Join(dir, "uninstall.exe")
	path, _ := userValue("Environment", "Path")
	version, _ := userValue(listing, "DisplayVersion")
	remove, _ := userValue(listing, "QuietUninstallString")
	if path != usualPath+";"+dir || version != release.Number || remove != `"`+uninstaller+`" -uninstall -quiet` || hasDriver() != (noGit == nil) {
		t.Errorf("PATH is %s, version %s is removed by %s, and Git has the driver: %t", path, version, remove, hasDriver())
	}

	run(t, home, uninstaller, "-uninstall", "-quiet")
	path, _ = userValue("Environment", "Path")
	_, listed := userValue(listing, "DisplayName")
	if _, err := os.Stat(dir); err == nil || path != usualPath || !errors.Is(listed, registry.ErrNotExist) || hasDriver() {
		t.Errorf("left the folder (%v), PATH %s, the listing (%v) or the driver", err, path, listed)
	}
}
