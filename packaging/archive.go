package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/release"
)

// tree is files as the standard library's archivers take them.
func tree(files []file, modified time.Time) fs.FS {
	all := fstest.MapFS{}
	for _, f := range files {
		all[f.path] = &fstest.MapFile{Data: f.data, Mode: f.mode, ModTime: modified}
		for dir := path.Dir(f.path); dir != "."; dir = path.Dir(dir) {
			all[dir] = &fstest.MapFile{Mode: fs.ModeDir | executable, ModTime: modified}
		}
	}
	return all
}

// zipOf returns a zip archive that follows prefix, as an installer's follows its program.
func zipOf(prefix []byte, files []file, modified time.Time) ([]byte, error) {
	out := bytes.NewBuffer(slices.Clone(prefix))
	archive := zip.NewWriter(out)
	archive.SetOffset(int64(len(prefix)))
	err := errors.Join(archive.AddFS(tree(files, modified)), archive.Close())
	return out.Bytes(), err
}

func tarOf(files []file, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	err := errors.Join(archive.AddFS(tree(files, modified)), archive.Close(), compressed.Close())
	return out.Bytes(), err
}

// deb has nfpm pack files below /usr. nfpm is run by its version, which keeps its
// many dependencies out of go.mod.
func (b *builder) deb(processor string, files []file) ([]byte, error) {
	usr := filepath.Join(b.scratch, "usr-"+processor)
	for _, f := range files {
		name := filepath.Join(usr, strings.Replace(f.path, "zsh/site-functions", "zsh/vendor-completions", 1))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), executable), os.WriteFile(name, f.data, f.mode)); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command("go", "run", nfpm, "package", "--config", "packaging/nfpm.yaml", "--target", usr+".deb")
	cmd.Dir = b.root
	cmd.Env = append(os.Environ(), "VERSION="+release.Number, "ARCH="+processor, "USR="+usr, fmt.Sprint("SOURCE_DATE_EPOCH=", b.time.Unix()))
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("nfpm: %w\n%s", err, out)
	}
	return os.ReadFile(usr + ".deb")
}

const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"
