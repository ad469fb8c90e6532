package compare

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// OpenInTool shows both text forms of each package in one of Git's difftools, or
// with no name in the user's own. It reports whether any package differs.
func (s *Set) OpenInTool(name string, o Output) (differs bool, err error) {
	folder, err := os.MkdirTemp("", "git-nuif-diff-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(folder)
	s.Screenshots = nil
	return s.shown(o, func(p pair) error {
		var texts [2]string
		for i, v := range [...]version{p.old, p.now} {
			texts[i] = filepath.Join(folder, plainName(p.report.Path)+[...]string{".old.txt", ".new.txt"}[i])
			if err := s.writeText(texts[i], v, !o.Nodes); err != nil {
				return err
			}
		}
		return git.Anywhere().Difftool(name, texts[0], texts[1])
	})
}

// plainName is a file's name without what a difftool's command line could misread.
func plainName(path string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x80 && r != '.' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') {
			return '_'
		}
		return r
	}, filepath.Base(path))
}

func (s *Set) writeText(path string, v version, asCode bool) error {
	var text bytes.Buffer
	switch {
	case v.doc != nil:
		if err := (&snapshot.Package{File: v.file, Document: v.doc}).WriteText(s.enums.Writer(&text), s.rules, asCode); err != nil {
			return err
		}
	case v.unreadable():
		fmt.Fprintf(&text, "cannot be shown: %s [%s]\nfile %s\n", plaintext.Line(v.about.Problem.Message), v.about.Problem.Code, v.about.Hash)
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}
