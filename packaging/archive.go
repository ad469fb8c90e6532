package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/release"
)

// zipOf returns a zip archive that follows prefix, as an installer's follows its program.
func zipOf(prefix []byte, files []file, modified time.Time) ([]byte, error) {
	out := bytes.NewBuffer(slices.Clone(prefix))
	archive := zip.NewWriter(out)
	archive.SetOffset(int64(len(prefix)))
	for _, f := range files {
		header := &zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// tarOf returns a compressed archive. It lists each folder too, since dpkg makes none by itself.
func tarOf(files []file, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	var errs []error
	add := func(kind byte, f file) {
		header := &tar.Header{Typeflag: kind, Name: f.path, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: modified, Uname: "root", Gname: "root", Format: tar.FormatGNU}
		err := archive.WriteHeader(header)
		if err == nil {
			_, err = archive.Write(f.data)
		}
		errs = append(errs, err)
	}
	listed := map[string]bool{}
	for _, f := range files {
		for i, c := range f.path {
			if dir := f.path[:i+1]; c == '/' && !listed[dir] {
				listed[dir] = true
				add(tar.TypeDir, file{path: dir, mode: executable})
			}
		}
		add(tar.TypeReg, f)
	}
	err := errors.Join(append(errs, archive.Close(), compressed.Close())...)
	return out.Bytes(), err
}

const control = `Package: git-nuif
Version: %s
Architecture: %s
Maintainer: The git-nuif project
Installed-Size: %d
Depends: git (>= 1:2.31)
Recommends: git-lfs
Section: vcs
Priority: optional
Description: diff and merge Unreal Engine packages like source code
 A Git extension that shows, merges and checks .uasset and .umap files
 with no Unreal Engine installed.
`

// debOf returns a Debian package that installs files below /usr: an ar archive of three members.
func debOf(processor string, files []file, modified time.Time) ([]byte, error) {
	size := 0
	installed := make([]file, len(files))
	for i, f := range files {
		size += len(f.data)
		installed[i] = file{"./usr/" + strings.Replace(f.path, "zsh/site-functions", "zsh/vendor-completions", 1), f.mode, f.data}
	}
	about, err := tarOf([]file{{"./control", plain, fmt.Appendf(nil, control, release.Number, processor, size/1024)}}, modified)
	if err != nil {
		return nil, err
	}
	data, err := tarOf(installed, modified)
	out := []byte("!<arch>\n")
	for _, member := range []file{{"debian-binary", plain, []byte("2.0\n")}, {"control.tar.gz", plain, about}, {"data.tar.gz", plain, data}} {
		out = fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8s%-10d`\n", member.path, modified.Unix(), 0, 0, "100644", len(member.data))
		if out = append(out, member.data...); len(out)%2 == 1 {
			out = append(out, '\n')
		}
	}
	return out, err
}
