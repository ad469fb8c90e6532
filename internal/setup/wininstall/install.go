// Package wininstall is the Windows installer. It writes only below the user's own
// folders and registry keys, so it needs no administrator.
//
// The installer's file is a small program followed by a zip archive of what it installs.
package wininstall

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
)

// Unpack writes the archive that ends the file installer into dir, over what an earlier release left.
func Unpack(installer, dir string) error {
	archive, err := zip.OpenReader(installer)
	if err != nil {
		return err
	}
	defer archive.Close()
	return fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		}
		return copyFile(archive, name, target)
	})
}

func copyFile(from fs.FS, name, target string) error {
	source, err := from.Open(name)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomicfile.Write(target, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

// WithFolder returns a Windows PATH that has dir once, and otherwise the same entries.
func WithFolder(list, dir string) string {
	if list = WithoutFolder(list, dir); list == "" {
		return dir
	}
	return list + ";" + dir
}

// WithoutFolder returns a Windows PATH that lacks dir.
func WithoutFolder(list, dir string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(list, ";"), func(entry string) bool {
		return strings.EqualFold(strings.TrimRight(strings.Trim(entry, `"`), `\`), dir)
	}), ";")
}
