package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/release"
	"github.com/git-nuif/git-nuif/internal/setup/wininstall"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

var withDeb = flag.Bool("deb", false, "also test the Debian package, which takes dpkg-deb and a build of nfpm")

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func needsShell(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds the program, and installs it as on Linux or macOS")
	}
}

// mergesAPackage uses the program below prefix as a new user would, with Git LFS.
func mergesAPackage(t *testing.T, prefix string) {
	t.Setenv("PATH", filepath.Join(prefix, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	repo := gittest.New(t)
	if got := repo.Git("nuif", "--version"); !strings.Contains(got, release.Number) {
		t.Errorf("--version gave %q", got)
	}
	repo.TrackWithLFS()
	repo.Write("Game.uproject", `{"EngineAssociation": "5.4"}`)
	repo.Git("nuif", "init")
	repo.Git("nuif", "install")
	const table = "Content/DT_Weapons.uasset"
	commit := func(edits ...string) {
		fixture.Table.With(t, edits...).Write(t, repo.Abs(table))
		repo.CommitAll("edit")
	}
	commit()
	repo.Git("checkout", "-b", "side")
	commit("Damage = 10", "Damage = 111")
	repo.Git("checkout", "-")
	commit("Damage = 7", "Damage = 222")
	repo.Git("merge", "--no-edit", "side")
	if got := repo.Git("nuif", "text", table); !strings.Contains(got, "111") || !strings.Contains(got, "222") {
		t.Errorf("the merge lost an edit:\n%s", got)
	}
}

func TestInstalledFromAnArchive(t *testing.T) {
	needsShell(t)
	dist, prefix := t.TempDir(), t.TempDir()
	if err := writeRelease("..", dist, []string{runtime.GOOS + "/" + runtime.GOARCH}, *withDeb); err != nil {
		t.Fatal(err)
	}
	archive := fmt.Sprintf("git-nuif_%s_%s_%s.tar.gz", release.Number, runtime.GOOS, runtime.GOARCH)
	data, _ := os.ReadFile(filepath.Join(dist, archive))
	if sums, _ := os.ReadFile(filepath.Join(dist, "SHA256SUMS")); !bytes.Contains(sums, fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(data), archive)) {
		t.Errorf("the checksums lack the archive's:\n%s", sums)
	}
	run(t, dist, "tar", "-xzf", archive, "--strip-components=1", "-C", prefix)
	if _, err := os.Stat(filepath.Join(prefix, "share/man/man1/git-nuif.1")); err != nil {
		t.Error(err)
	}
	if *withDeb {
		root, deb := t.TempDir(), fmt.Sprintf("git-nuif_%s_%s.deb", release.Number, runtime.GOARCH)
		run(t, dist, "dpkg-deb", "--extract", deb, root)
		if got := run(t, dist, "dpkg-deb", "--field", deb, "Version"); !strings.Contains(run(t, root, "usr/bin/git-nuif", "--version"), strings.TrimSpace(got)) {
			t.Errorf("the package says version %q, and its program does not", got)
		}
	}
	mergesAPackage(t, prefix)
}

func TestInstalledFromAGitURL(t *testing.T) {
	needsShell(t)
	// The origin is made of the files as they are now, which need be neither committed nor in a repository.
	origin, clone, prefix := t.TempDir(), t.TempDir(), t.TempDir()
	run(t, origin, "git", "init", "--bare")
	git := []string{"--git-dir", origin, "--work-tree", ".", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false", "-c", "core.hooksPath=" + os.DevNull}
	run(t, "..", "git", append(git, "add", ".")...)
	run(t, "..", "git", append(git, "commit", "-m", "release")...)

	run(t, clone, "git", "clone", "file://"+origin, ".")
	t.Setenv("PREFIX", prefix)
	run(t, clone, "./install.sh")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	mergesAPackage(t, prefix)
}

func TestInstallerHoldsItsFiles(t *testing.T) {
	installer, dir := filepath.Join(t.TempDir(), "setup.exe"), t.TempDir()
	data, err := zipOf([]byte("MZ program"), []file{{"git-nuif.exe", executable, []byte("MZ nuif")}}, time.Now())
	if err == nil {
		err = os.WriteFile(installer, data, executable)
	}
	if err == nil {
		err = wininstall.Unpack(installer, dir)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, "git-nuif.exe")); err != nil || string(got) != "MZ nuif" || !bytes.HasPrefix(data, []byte("MZ program")) {
		t.Errorf("unpacked %q: %v", got, err)
	}
}
