// Package edit changes packages in the work tree: one value at a time, or by a
// patch. Every result is validated and read back before it replaces a file.
package edit

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Codes of this package's errors.
const (
	NoSuchPath   diag.Code = "edit.no-such-path"
	BadValue     diag.Code = "edit.bad-value"
	Inconsistent diag.Code = "edit.inconsistent"
	BadPatch     diag.Code = "patch.invalid"
	PatchFails   diag.Code = "patch.does-not-apply"
)

// Batch is one command's changes to any number of packages, which land together
// on Commit. Its methods are safe for parallel use.
type Batch struct {
	// Repo is the work tree, or nil outside one.
	Repo   *git.Repo
	Schema *schema.Schema

	// tx is nil in a trial, which writes nothing.
	tx   *journal.Transaction
	lock sync.Mutex
	undo map[string][]byte
}

// Begin starts a batch in the work tree that holds a file or a folder. The command
// is what the undo listing shows. A trial checks everything and writes nothing.
func Begin(ctx context.Context, name, command string, trial bool) (*Batch, error) {
	// Outside a work tree the batch still lands whole, and keeps no record.
	repo, err := journal.WorkTreeFor(ctx, name)
	if err != nil {
		return nil, err
	}
	return BeginIn(repo, command, trial)
}

// BeginIn is Begin for a work tree that is already open, or nil.
func BeginIn(repo *git.Repo, command string, trial bool) (b *Batch, err error) {
	b = &Batch{Repo: repo, Schema: schema.Default(), undo: map[string][]byte{}}
	if repo != nil {
		if b.Schema, err = config.SchemaAt(repo.Root); err != nil {
			return nil, err
		}
	}
	if !trial {
		b.tx, err = journal.BeginIn(b.Repo, command)
	}
	return b, err
}

// Close cancels what was not committed.
func (b *Batch) Close() {
	if b.tx != nil {
		b.tx.Close()
	}
}

// pathOf returns the path under which a patch names a file.
func (b *Batch) pathOf(file string) string {
	if abs, err := filepath.Abs(file); err == nil && b.Repo != nil {
		if path, err := b.Repo.Rel(abs); err == nil {
			return path
		}
	}
	return filepath.ToSlash(file)
}

// Save makes after, an edited copy of before, the content of a file. It refuses
// an edit that leaves the package in contradiction with itself.
func (b *Batch) Save(file string, before, after *core.Document) error {
	if broken := graphdiff.NewViolations(after, b.Schema, before); len(broken) > 0 {
		site := broken[0].Sites[0]
		return diag.Refuse(Inconsistent, "the edit would break %s: %s", title.New(after).Path(site.Object, site.Path), broken[0].Message).In(file)
	}
	encoded, err := snapshot.Spool(file, snapshot.Encoded(after, file))
	if err != nil {
		return err
	}
	defer encoded.Close()
	saved, err := snapshot.Decode(encoded)
	if err != nil {
		return err
	}
	if len(codec.Fidelity(saved)) > len(codec.Fidelity(after)) {
		return diag.Refuse(Inconsistent, "the result would not read back as it was written").In(file)
	}
	if b.tx == nil {
		return nil
	}
	content := core.NewPayload(encoded, 0, encoded.Size())
	ops, _ := graphdiff.Operations(saved, before, b.Schema)
	inverse, err := patch.Of(b.pathOf(file), content, saved, ops, b.Schema)
	if err != nil {
		return err
	}
	return b.write(file, content, inverse)
}

// Violations returns a warning for each rule of the editor's that a package breaks.
func Violations(file string, doc *core.Document, s *schema.Schema) (warnings []error) {
	titles := title.New(doc)
	for _, v := range graphdiff.Validate(doc, s) {
		warnings = append(warnings, diag.New(diag.Code("graph."+v.Kind), "warning: %s: %s", titles.Path(v.Sites[0].Object, v.Sites[0].Path), v.Message).In(file))
	}
	return warnings
}

// Swap replaces a file's content, whatever it is. Nil is no file.
func (b *Batch) Swap(file string, before, after *core.Payload) error {
	if b.tx == nil {
		return nil
	}
	return b.write(file, after, patch.Replacement(b.pathOf(file), after, before))
}

func (b *Batch) write(file string, content *core.Payload, inverse *patch.Change) error {
	var text bytes.Buffer
	if err := patch.NewWriter(&text).Write(inverse); err != nil {
		return err
	}
	b.lock.Lock()
	b.undo[inverse.Path] = text.Bytes()
	b.lock.Unlock()
	if content == nil {
		return b.tx.Remove(file)
	}
	return b.tx.Write(file, func(w io.Writer) error { _, err := content.WriteTo(w); return err })
}

// Stage makes Commit also stage a path, given from the work tree's root.
func (b *Batch) Stage(path string) {
	if b.tx != nil {
		b.tx.Stage(path)
	}
}

// Commit lands every change or none. The files that were read must be closed.
func (b *Batch) Commit() error {
	if b.tx == nil {
		return nil
	}
	var parts [][]byte
	for _, path := range slices.Sorted(maps.Keys(b.undo)) {
		parts = append(parts, b.undo[path])
	}
	if inverse := patch.Join(parts...); len(inverse) > 0 {
		if err := b.tx.SetPatch(inverse); err != nil {
			return err
		}
	}
	return b.tx.Commit()
}

// destination returns the file that the result of editing source goes to.
func destination(source, output string) (string, error) {
	if output == "-" || output == "" && (source == "-" || snapshot.NamesRevision(source)) {
		return "", diag.New(diag.Usage, "the result needs a file to go to").WithRemedy("give --output FILE")
	}
	return cmp.Or(output, source), nil
}
