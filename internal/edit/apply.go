package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Application is a request to apply a patch.
type Application struct {
	// Source opens the files that are named.
	Source *snapshot.Source
	// Patch is a path, "-" or REV:PATH.
	Patch string
	// File, if set, is the package to change, in place of those that the patch names.
	File string
	// Output, if set, is where the result goes.
	Output         string
	Check, Reverse bool
}

// Applied is what became of one file of a patch.
type Applied struct {
	File       string `json:"file"`
	Operations int    `json:"operations"`
	// MovedOn means that the file is not the one that the patch was made from.
	MovedOn bool         `json:"movedOn"`
	Failed  []patch.Miss `json:"failed"`
	Skipped []patch.Miss `json:"skipped"`
}

// Summary words the result for people. checked means that nothing was written.
func (r Applied) Summary(checked bool) string {
	s := "applied"
	if checked {
		s = "applies"
	}
	if r.MovedOn {
		s += ", though the package has moved on"
	}
	if len(r.Skipped) > 0 {
		s += fmt.Sprintf(" (skipped %d of %d operations, all on cosmetic or derived data)", len(r.Skipped), r.Operations)
	}
	return s
}

// Run applies the patch. When any operation fails it changes nothing, and returns
// the results together with an error of code PatchFails.
func (a Application) Run() ([]Applied, error) {
	changes, err := a.read()
	if err != nil {
		return nil, err
	}
	dir := a.Source.Dir
	if a.File != "" {
		target, err := destination(a.File, a.Output)
		if err != nil && !a.Check {
			return nil, err
		}
		dir = target
	}
	batch, err := Begin(a.Source.Context(), dir, "apply "+a.Patch, a.Check)
	if err != nil {
		return nil, err
	}
	defer batch.Close()
	results, failures := make([]Applied, len(changes)), 0
	for i, change := range changes {
		if results[i], err = a.apply(batch, change); err != nil {
			return nil, err
		}
		failures += len(results[i].Failed)
	}
	if failures > 0 {
		return results, diag.Refuse(PatchFails, "does not apply, and nothing was changed").In(a.Patch).
			WithRemedy("delete or correct the operations that fail, or make those changes in Unreal Editor")
	}
	return results, batch.Commit()
}

func (a Application) read() ([]*patch.Change, error) {
	f, err := a.Source.OpenArgument(a.Patch)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, diag.New(BadPatch, "is empty, as when the diff that wrote it found no changed package").In(f.Name)
	}
	changes, err := patch.Parse(text)
	if err != nil {
		return nil, snapshot.ExplainSyntax(err, BadPatch, f.Name)
	}
	if a.File != "" && len(changes) > 1 {
		changes = slices.DeleteFunc(changes, func(c *patch.Change) bool { return !sameFile(c.Path, a.File) })
	}
	if len(changes) != 1 && (a.File != "" || a.Output != "") {
		return nil, diag.New(diag.Usage, "does not tell which one of its files is meant").In(f.Name).
			WithRemedy("give FILE as the patch spells it")
	}
	for i, c := range changes {
		if a.Reverse {
			changes[i] = c.Reverse()
		}
	}
	return changes, nil
}

// sameFile reports whether one path is the end of the other.
func sameFile(inPatch, typed string) bool {
	a, b := "/"+strings.ToLower(inPatch), "/"+strings.ToLower(path.Clean(filepath.ToSlash(typed)))
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// locate returns the file that a patch names. A patch is untrusted, so that is
// always a package inside the work tree, and reached through no symbolic link.
func (b *Batch) locate(name string) (string, error) {
	var root string
	if b.Repo != nil {
		root = b.Repo.Root
	}
	file, err := git.Below(root, name)
	if err == nil && (strings.ContainsAny(name, `\:`) || !project.IsPackage(name)) {
		err = errors.New("is not a package inside the work tree")
	}
	if err != nil {
		return "", diag.New(BadPatch, "the patch names %q, which %s", name, diag.From(err).Message).WithRemedy("give the FILE to apply it to")
	}
	if b.Repo != nil {
		file = filepath.FromSlash(b.Repo.Display(name))
	}
	return file, nil
}

func (a Application) apply(batch *Batch, change *patch.Change) (result Applied, err error) {
	source := a.File
	if source == "" {
		if source, err = batch.locate(change.Path); err != nil {
			return result, err
		}
	}
	target, _ := destination(source, a.Output)
	result = Applied{File: filepath.ToSlash(target), Operations: change.Len(), Failed: []patch.Miss{}, Skipped: []patch.Miss{}}
	f, err := a.Source.OpenArgument(source)
	var content *core.Payload
	if err == nil {
		defer f.Close()
		content = core.NewPayload(f, 0, f.Size())
	} else if change.Whole == nil || !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	if change.Whole != nil {
		if result.Operations = 1; !sameContent(content, change.Whole.Old) {
			result.Failed = []patch.Miss{{Line: change.Line, Operation: "replace", Path: change.Path, Reason: "the file is not as the patch expects"}}
			return result, nil
		}
		return result, batch.Swap(target, content, change.Whole.New)
	}
	doc, err := snapshot.Decode(f)
	if err != nil {
		return result, err
	}
	hash, err := patch.Hash(content)
	if err != nil {
		return result, err
	}
	outcome, err := change.Apply(doc, batch.Schema)
	if err != nil {
		return result, err
	}
	result.MovedOn = change.Base != "" && change.Base != hash
	result.Failed, result.Skipped = append(result.Failed, outcome.Failed...), append(result.Skipped, outcome.Skipped...)
	if outcome.Document == nil {
		return result, nil
	}
	// On its own base a patch brings all the derived data with it.
	if result.MovedOn || len(result.Skipped) > 0 {
		if err := batch.Refresh(doc, outcome.Document); err != nil {
			return result, err
		}
	}
	return result, batch.Save(target, doc, outcome.Document)
}

func sameContent(a, b *core.Payload) bool {
	if a == nil || b == nil {
		return a == b
	}
	return core.Equal(a, b)
}
