package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Inside is Abs for a path that a commit, the index or a patch gave, and that is
// about to be read or written. See [Below].
func (r *Repo) Inside(path string) (string, error) { return Below(r.Root, path) }

// Below joins an untrusted path to a folder. Like Git's own checkout, it refuses
// one that leads out, into a Git directory, or through a symbolic link.
func Below(root, path string) (string, error) {
	outside := diag.New(OutsideWorkTree, "is not a path inside the work tree").In(path)
	if !filepath.IsLocal(path) {
		return "", outside
	}
	file := root
	for part := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		if part == ".." || IsGitDirName(part) {
			return "", outside
		}
		file = filepath.Join(file, part)
		if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return "", diag.New(OutsideWorkTree, "is a symbolic link, or lies behind one").In(path)
		}
	}
	return file, nil
}

// IsGitDirName reports whether some file system takes a name for ".git". Windows
// drops dots and spaces at the end, and also has a short name for it.
func IsGitDirName(name string) bool {
	name = strings.TrimRight(name, ". ")
	return strings.EqualFold(name, ".git") || strings.EqualFold(name, "git~1")
}
