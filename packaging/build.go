package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/git-nuif/git-nuif/internal/setup/completion"
)

type target struct{ system, processor string }

type file struct {
	path string
	mode fs.FileMode
	data []byte
}

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

func below(dir string, files []file) []file {
	moved := make([]file, len(files))
	for i, f := range files {
		moved[i] = file{path.Join(dir, f.path), f.mode, f.data}
	}
	return moved
}

// A builder holds what every target's products share.
type builder struct {
	root, scratch string
	withDeb       bool
	// time is that of every packed file. It is fixed, so that one source gives the same bytes twice.
	time time.Time
	docs []file
	// shared are the manual pages and completion scripts, from a prefix such as /usr.
	shared []file
}

func (b *builder) prepare() error {
	b.time = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	if seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
		b.time = time.Unix(seconds, 0).UTC()
	}
	var err error
	if b.docs, err = readFiles(b.root, "README.md", "LICENSE*", "docs/*.*", "docs/*/*.*"); err != nil {
		return err
	}
	host := target{runtime.GOOS, runtime.GOARCH}
	if _, err := b.compile(host, "./cmd/git-nuif", ""); err != nil {
		return err
	}
	if out, err := exec.Command(b.output(host, "./cmd/git-nuif"), "manual", filepath.Join(b.scratch, "share", "man", "man1")).CombinedOutput(); err != nil {
		return fmt.Errorf("write the manual: %w: %s", err, out)
	}
	b.shared, err = readFiles(b.scratch, "share/man/man1/*")
	for _, place := range [][2]string{
		{"bash", "share/bash-completion/completions/git-nuif"},
		{"fish", "share/fish/vendor_completions.d/git-nuif.fish"},
		{"zsh", "share/zsh/site-functions/_git-nuif"},
	} {
		script, _ := completion.Script(place[0])
		b.shared = append(b.shared, file{place[1], plain, script})
	}
	return err
}

func readFiles(root string, patterns ...string) ([]file, error) {
	var files []file
	for _, pattern := range patterns {
		paths, err := fs.Glob(os.DirFS(root), pattern)
		if err != nil {
			return nil, err
		}
		for _, p := range paths {
			data, err := os.ReadFile(filepath.Join(root, p))
			if err != nil {
				return nil, err
			}
			files = append(files, file{p, plain, data})
		}
	}
	return files, nil
}

func (b *builder) output(t target, pkg string) string {
	return filepath.Join(b.scratch, path.Base(pkg)+"-"+t.system+"-"+t.processor+".exe")
}

func (b *builder) compile(t target, pkg, linkerFlags string) ([]byte, error) {
	// The tag leaves out a Markdown parser that would be set up at every start.
	cmd := exec.Command("go", "build", "-tags=urfave_cli_no_docs", "-trimpath", "-ldflags=-s -w "+linkerFlags, "-o", b.output(t, pkg), pkg)
	cmd.Dir = b.root
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor)
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("build %s: %w\n%s", pkg, err, out)
	}
	return os.ReadFile(b.output(t, pkg))
}
