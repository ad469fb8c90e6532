// Package search finds text and uses in all the packages of a revision, the index or the
// work tree. What it learns of a package is cached by the package's content, under the Git directory.
package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/textform"
)

// Library gives the text and the uses of packages. It is safe for parallel use.
type Library struct {
	source *snapshot.Source
	repo   *git.Repo
	schema *schema.Schema
	enums  *enums.Names
	cache  *cache
	opened time.Time
	spare  sync.Pool
	// listed is how many packages the search is over.
	listed int
}

// Open takes display names from a revision or, for "", from the work tree. Close the Library after use.
func Open(source *snapshot.Source, repo *git.Repo, settings *config.Config, revision string) *Library {
	writer, _ := json.Marshal(settings.SchemaEntries)
	if program, err := os.Executable(); err == nil {
		if info, err := os.Stat(program); err == nil {
			writer = fmt.Append(writer, info.Size(), info.ModTime().UnixNano())
		}
	}
	return &Library{
		source: source, repo: repo, schema: settings.Schema(), enums: enums.In(source, revision), opened: time.Now(),
		cache: openCache(filepath.Join(repo.CommonDir, "nuif"), string(writer)), spare: sync.Pool{New: func() any { return new(buffers) }},
	}
}

// Close ends the use of the cache.
func (l *Library) Close() {
	if l.cache.created {
		l.repo.Share(l.cache.file.Name())
	}
	l.cache.close(l.listed)
}

// Scope chooses packages as `git grep` does. The zero Scope is the work tree, new files included.
type Scope struct {
	Revision  string
	Staged    bool
	Pathspecs []string
}

// file is a package to search. Without an ID it is a file on disk that Git does not have.
type file struct {
	git.Entry
	// onDisk says that the work tree has the content that the ID stands for, where it is quicker to read.
	onDisk bool
}

// list returns the packages of a scope in the order of their paths, the C++ headers with the project's own files, and
// an error for each submodule that cannot be read.
func (l *Library) list(s Scope) (packages, texts []file, unread []*diag.Error, err error) {
	var entries []git.Entry
	var changes []git.FileState
	lister := l.repo.Recursively()
	inWorkTree := s.Revision == "" && !s.Staged && l.repo.Root != ""
	switch {
	case inWorkTree:
		listed := ahead.Start(func() (err error) {
			changes, err = lister.WorkTreeChanges(s.Pathspecs...)
			return err
		})
		entries, err = lister.ListIndex(s.Pathspecs...)
		err = cmp.Or(listed(), err)
	case s.Staged:
		entries, err = lister.ListIndex(s.Pathspecs...)
	default:
		var tree string
		if tree, err = l.repo.Tree(cmp.Or(s.Revision, "HEAD")); err == nil {
			entries, err = lister.ListMatching(tree, s.Pathspecs...)
		}
	}
	files := make(map[string]file, len(entries))
	for _, e := range entries {
		if e.Stage == git.Merged || e.Stage == git.Ours {
			files[e.Path] = file{e, inWorkTree && !e.Sparse && !e.Assumed}
		}
	}
	for _, c := range changes {
		if c.Work.Path == "" && !c.Conflicted {
			delete(files, c.Path)
		} else if c.Work.ID == "" || c.Conflicted {
			files[c.Path] = file{git.Entry{Path: c.Path, Mode: c.Work.Mode}, true}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		switch f := files[path]; {
		case f.Mode != "" && !f.Mode.Regular():
		case project.IsPackage(path):
			packages = append(packages, f)
		case strings.HasSuffix(path, ".h") || project.IsConfig(path) || project.IsDescriptor(path):
			texts = append(texts, f)
		}
	}
	for _, e := range lister.Unread() {
		unread = append(unread, diag.New(e.Code, "%s", e.Message).In(l.repo.Display(e.File)).WithRemedy("%s", e.Remedy))
	}
	l.listed = max(l.listed, len(packages))
	return packages, texts, unread, err
}

// product is something that is made from a package, and cached.
type product struct {
	name string
	make func(w *bytes.Buffer, doc *core.Document, s *schema.Schema) error
}

var codeText = product{"text", func(w *bytes.Buffer, doc *core.Document, s *schema.Schema) error {
	return textform.Code(w, doc, s, nil)
}}

// expect tells the source which packages the cache lacks, so that LFS objects come in batches.
func (l *Library) expect(p product, files []file) {
	for _, f := range files {
		if !f.onDisk && !l.cache.has(keyOf(p.name, f.ID)) {
			l.source.Expect(f.Entry)
		}
	}
}

func (l *Library) open(f file) (*snapshot.File, error) {
	if f.onDisk {
		f.ID = ""
	}
	return l.source.OpenVersion(f.Entry)
}

// with hands use a package's product, which lasts only for the call.
func (l *Library) with(p product, f file, use func(data []byte, b *buffers)) (err error) {
	defer diag.Recover(&err)
	b, _ := l.spare.Get().(*buffers)
	defer l.spare.Put(b)
	if data, found := l.cache.get(keyOf(p.name, f.ID), b); found {
		use(data, b)
		return nil
	}
	content, err := l.open(f)
	if err != nil {
		return err
	}
	defer content.Close()
	id := f.ID
	if id == "" {
		hash, err := core.NewPayload(content, 0, content.Size()).Hash()
		if err != nil {
			return err
		}
		id = string(hash[:])
		if data, found := l.cache.get(keyOf(p.name, id), b); found {
			use(data, b)
			return nil
		}
	}
	doc, err := snapshot.Decode(content)
	if err != nil {
		return err
	}
	made := bytes.NewBuffer(b.data[:0])
	if err := p.make(made, doc, l.schema); err != nil {
		return err
	}
	if b.data = made.Bytes(); !f.onDisk || !l.savedMeanwhile(f.Path) {
		l.cache.put(keyOf(p.name, id), b.data, b)
	}
	use(b.data, b)
	return nil
}

// savedMeanwhile reports whether a file may no longer be what Git said it was when the search began.
func (l *Library) savedMeanwhile(path string) bool {
	info, err := os.Lstat(l.repo.Abs(path))
	return err != nil || info.ModTime().After(l.opened) && info.ModTime().Before(time.Now())
}

// unreadable names the file in an error about it.
func (l *Library) unreadable(f file, err error) *diag.Error {
	return diag.From(err).In(l.repo.Display(f.Path))
}

// batches parts files so that a worker's turn is worth handing over.
func batches(files []file) iter.Seq[[]file] { return slices.Chunk(files, 16) }

func (l *Library) readText(f file) (string, error) {
	return snapshot.Once((*snapshot.File).Text)(l.open(f))
}
