package hooks_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/git-nuif/git-nuif/hooks"
)

func ExampleInstall() {
	dir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := exec.Command("git", "init", "--template=", dir).Run(); err != nil {
		log.Panic(err)
	}
	// The user's own configuration may send every repository's hooks to one shared folder.
	if err := exec.Command("git", "-C", dir, "config", "core.hooksPath", ".git/hooks").Run(); err != nil {
		log.Panic(err)
	}

	statuses, err := hooks.Install(context.Background(), dir, "/usr/bin/git-nuif")
	if err != nil {
		log.Panic(err)
	}
	for _, status := range statuses {
		fmt.Println(status.Hook, status.Active())
	}
	// Output:
	// pre-commit true
	// pre-merge-commit true
	// pre-push true
}

func ExampleRunIn() {
	dir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := exec.Command("git", "init", "--template=", dir).Run(); err != nil {
		log.Panic(err)
	}
	err = errors.Join(os.WriteFile(filepath.Join(dir, "Empty.uasset"), nil, 0o666), exec.Command("git", "-C", dir, "add", ".").Run())
	if err != nil {
		log.Panic(err)
	}

	refused, err := hooks.RunIn(context.Background(), dir, hooks.Call{Hook: hooks.PreCommit}, io.Discard)
	fmt.Println(refused, err)
	// Output: true <nil>
}
