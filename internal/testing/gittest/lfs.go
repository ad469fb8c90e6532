package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

const lfsVersion = "v3.7.0"

// ProvideLFS makes sure that git-lfs is on this process's PATH. On a machine
// without it, the first call builds it with Go into the user's cache folder.
func ProvideLFS() error {
	dir, err := lfsDir()
	if err != nil {
		return fmt.Errorf("provide git-lfs: %w", err)
	}
	if _, err := exec.LookPath("git-lfs"); err == nil {
		return nil
	}
	return os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+dir)
}

var lfsDir = sync.OnceValues(func() (string, error) {
	if path, err := exec.LookPath("git-lfs"); err == nil {
		return filepath.Dir(path), nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir := filepath.Join(cache, "git-nuif-tests", "git-lfs-"+lfsVersion)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	return dir, buildLFS(dir)
})

// buildLFS renames a finished build into place, since several test processes may get here at once.
func buildLFS(dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(filepath.Dir(dir), "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	build := exec.Command("go", "install", "github.com/git-lfs/git-lfs/v3@"+lfsVersion)
	build.Dir = temp
	build.Env = append(os.Environ(), "GOBIN="+temp, "GOFLAGS=", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	if err := os.Rename(temp, dir); err != nil {
		if _, builtByAnother := os.Stat(dir); builtByAnother != nil {
			return err
		}
	}
	return nil
}
