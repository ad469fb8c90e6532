package lfs_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/git-nuif/git-nuif/lfs"
)

func ExampleOpen() {
	dir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := exec.Command("git", "init", "--template=", dir).Run(); err != nil {
		log.Panic(err)
	}

	store, err := lfs.Open(context.Background(), dir)
	if err != nil {
		log.Panic(err)
	}
	pointer, err := store.Put(strings.NewReader("a texture"))
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(pointer.Size, store.Has(pointer), store.Verify(pointer))
	// Output: 9 true <nil>
}
