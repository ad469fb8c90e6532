package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Share gives files in the Git directory, with the folders that lead to them, the permissions that
// core.sharedRepository asks for. What another user owns already has them.
func (r *Repo) Share(names ...string) {
	settings, _ := r.Config()
	add, exact := sharedMode(settings["core.sharedrepository"])
	if add == 0 {
		return
	}
	done := map[string]bool{}
	for _, name := range names {
		for ; len(name) > len(r.CommonDir) && strings.HasPrefix(name, r.CommonDir) && !done[name]; name = filepath.Dir(name) {
			done[name] = true
			info, err := os.Lstat(name)
			if err != nil || info.Mode()&fs.ModeSymlink != 0 {
				continue
			}
			mode := add
			if !exact {
				mode |= info.Mode().Perm()
			}
			if info.IsDir() {
				mode |= mode&0o444>>2 | fs.ModeSetgid
			}
			_ = os.Chmod(name, mode)
		}
	}
}

// sharedMode reads core.sharedRepository. A number gives a file's exact permissions, and a word those to add.
func sharedMode(setting string) (mode fs.FileMode, exact bool) {
	switch strings.ToLower(setting) {
	case "group", "true", "yes", "on", "1":
		return 0o660, false
	case "all", "world", "everybody", "2":
		return 0o664, false
	}
	number, _ := strconv.ParseUint(setting, 8, 9)
	return fs.FileMode(number) & 0o666, true
}
