// Package enums gives the enumerators of user-defined enums the names that people typed.
// A package that uses one stores only E_State::NewEnumerator3; that this is "Dead" is in
// the enum's own package.
package enums

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Names reads each enum when a text first mentions it. It is safe for parallel use, and
// a nil *Names knows none.
type Names struct {
	source *snapshot.Source
	// revision is "" for the work tree.
	revision string
	// folder stands in where there is no repository.
	folder string

	mu    sync.Mutex
	files *snapshot.Snapshot
	known map[string]map[string]string
}

// In takes the enums from a revision or, for "", from the work tree and else from HEAD.
func In(source *snapshot.Source, revision string) *Names {
	return &Names{source: source, revision: revision, known: map[string]map[string]string{}}
}

// Near is [In] for a file that the user named, which may be in a project but in no repository.
func Near(source *snapshot.Source, file string) *Names {
	n := In(source, "")
	if path, err := filepath.Abs(file); err == nil {
		if project, _, found := strings.Cut(filepath.ToSlash(path), "/Content/"); found {
			n.folder = filepath.Join(project, "Content")
		}
	}
	return n
}

const marker = "::" + typed.EnumeratorPrefix

// Replace returns text with a display name for each enumerator whose enum is at hand.
func (n *Names) Replace(text []byte) []byte {
	var out []byte
	for n != nil {
		at := bytes.Index(text, []byte(marker))
		if at < 0 {
			break
		}
		start := len(bytes.TrimRightFunc(text[:at], func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
		end := len(text) - len(bytes.TrimLeftFunc(text[at+len(marker):], unicode.IsDigit))
		if name := n.of(string(text[start:at]))[string(text[at+len("::"):end])]; name != "" {
			out = literal.AppendName(append(out, text[:at+len("::")]...), core.Name(name))
		} else {
			out = append(out, text[:end]...)
		}
		text = text[end:]
	}
	if out == nil {
		return text
	}
	return append(out, text...)
}

// String is Replace for a string.
func (n *Names) String(text string) string {
	if !strings.Contains(text, marker) {
		return text
	}
	return string(n.Replace([]byte(text)))
}

// Writer passes on what is written to it through Replace. Each write must be whole lines.
func (n *Names) Writer(w io.Writer) io.Writer { return writer{n, w} }

type writer struct {
	names *Names
	out   io.Writer
}

func (w writer) Write(p []byte) (int, error) {
	_, err := w.out.Write(w.names.Replace(p))
	return len(p), err
}

// of returns an enum's display names. A value names only the enum and not its folder, so
// namesakes that disagree give none.
func (n *Names) of(enum string) map[string]string {
	n.mu.Lock()
	defer n.mu.Unlock()
	names, known := n.known[enum]
	if known {
		return names
	}
	for _, open := range n.candidates(enum + ".uasset") {
		pkg, err := snapshot.From(open())
		if err != nil {
			continue
		}
		asset := typed.Of(pkg.Document, pkg.Document.Asset())
		found := asset.DisplayNames()
		_ = pkg.Close()
		if !asset.IsUserEnum() {
			continue
		}
		if names != nil && !maps.Equal(names, found) {
			names = nil
			break
		}
		names = found
	}
	n.known[enum] = names
	return names
}

// candidates returns the openers of the files that have a name.
func (n *Names) candidates(name string) (openers []func() (*snapshot.File, error)) {
	switch repo, err := n.source.Repo(); {
	case n.files != nil:
	case err != nil && n.folder != "":
		n.files = snapshot.Folder(n.folder)
	case err != nil:
	case n.revision != "" || repo.Root == "":
		n.files, _ = n.source.Revision(cmp.Or(n.revision, "HEAD"))
	default:
		// Git starts textconv once for each file, so this lists no more than it must.
		pathspec := ":(top,glob)**/" + name
		entries, _ := repo.Recursively().ListIndex(pathspec)
		if len(entries) == 0 {
			untracked, _ := repo.ListUntracked(pathspec)
			for _, path := range untracked {
				entries = append(entries, git.Entry{Path: path})
			}
		}
		for _, e := range entries {
			if !e.Sparse {
				e.ID = ""
			}
			openers = append(openers, func() (*snapshot.File, error) { return n.source.OpenVersion(e) })
		}
	}
	if n.files == nil {
		return openers
	}
	entries, _ := n.files.List()
	for _, e := range entries {
		if strings.HasSuffix(e.Path, name) && path.Base(e.Path) == name {
			openers = append(openers, func() (*snapshot.File, error) { return n.files.OpenEntry(e) })
		}
	}
	return openers
}
