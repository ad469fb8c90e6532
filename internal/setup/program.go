package setup

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Program is the absolute path by which Git should start this program, since a
// GUI brings its own PATH. It has forward slashes, for Git's shell on Windows.
func Program() (string, error) {
	running, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("find this program: %w", err)
	}
	// A package manager's link outlives the versioned folder that it points into.
	if link, err := exec.LookPath("git-nuif"); err == nil && filepath.IsAbs(link) && sameFile(link, running) {
		running = link
	}
	return filepath.ToSlash(running), nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
