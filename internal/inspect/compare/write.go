package compare

import (
	"bufio"
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/page"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Format is a way to show a Set.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	Patch    Format = "patch"
	Stat     Format = "stat"
	Names    Format = "names"
	// Quiet shows nothing.
	Quiet Format = "quiet"
)

// Chosen reports whether --format takes f.
func (f Format) Chosen() bool { return slices.Contains([]Format{Text, JSON, Markdown, HTML, Patch}, f) }

// Output says how to show a Set.
type Output struct {
	Format Format
	Colour bool
	// IgnoreResaves leaves out the packages that were only resaved.
	IgnoreResaves bool
	// Nodes lists the nodes and wires of a graph that changed, in place of hunks of its code.
	Nodes bool
}

// shown visits the packages that the Output does not leave out, and reports whether there were any.
func (s *Set) shown(o Output, visit func(pair) error) (differs bool, err error) {
	err = s.each(func(p pair) error {
		if o.IgnoreResaves && p.report.Outcome == report.FileResaved && (p.report.OldPath == "" || s.NoIndex) {
			return nil
		}
		differs = true
		return visit(p)
	})
	return differs, err
}

// Write shows the Set, and reports whether any package differs.
func (s *Set) Write(w *bufio.Writer, o Output) (differs bool, err error) {
	terminal := report.NewTerminal(w, o.Colour)
	s.drawn, s.coded = o.Format == HTML, o.Format == HTML || !o.Nodes && (o.Format == Text || o.Format == Markdown)
	switch o.Format {
	case Text:
		return s.shown(o, func(p pair) error {
			if err := terminal.File(p.report); err != nil {
				return err
			}
			return w.Flush()
		})
	case Patch:
		return s.writePatch(w, o)
	case HTML:
		return s.writePage(w, o)
	case Names:
		return s.shown(o, func(p pair) error {
			_, err := w.WriteString(plaintext.Line(p.report.Path) + "\n")
			return err
		})
	case Quiet:
		return s.shown(o, func(pair) error { return nil })
	case JSON, Markdown, Stat:
	}
	var files []*report.File
	differs, err = s.shown(o, func(p pair) error {
		p.report.Diff = nil
		files = append(files, p.report)
		return nil
	})
	switch {
	case err != nil:
		return differs, err
	case o.Format == JSON:
		return differs, report.JSON(w, files, s.Unread...)
	case o.Format == Markdown:
		return differs, report.Markdown(w, append(files, s.unreadFiles()...), report.CommentSize)
	}
	return differs, terminal.Stat(files)
}

func (s *Set) writePage(w io.Writer, o Output) (differs bool, err error) {
	out := page.New(s.OldName, s.NewName)
	if differs, err = s.shown(o, func(p pair) error { return out.Add(p.report) }); err != nil {
		return differs, err
	}
	for _, f := range s.unreadFiles() {
		err = cmp.Or(err, out.Add(f))
	}
	return differs, cmp.Or(err, out.Write(w))
}

// unreadFiles gives each unread submodule a place in a report, whose reader does not see the warnings.
func (s *Set) unreadFiles() (files []*report.File) {
	for _, e := range s.Unread {
		f := report.Unread(e.File, &report.Side{}, &report.Side{Problem: e})
		f.Summary = e.Message
		files = append(files, f)
	}
	return files
}

// writePatch writes exact operations, or the whole content of a file that comes,
// goes or is no package.
func (s *Set) writePatch(w io.Writer, o Output) (differs bool, err error) {
	writer := patch.NewWriter(w)
	s.Screenshots = nil
	return s.shown(o, func(p pair) error {
		for _, v := range [...]version{p.old, p.now} {
			if v.unreadable() && v.file == nil {
				return v.about.Problem
			}
		}
		path := s.patchPath(p.report)
		if p.old.doc == nil || p.now.doc == nil {
			return writer.Write(patch.Replacement(path, p.old.content(), p.now.content()))
		}
		ops, _ := graphdiff.Operations(p.old.doc, p.now.doc, s.rules)
		change, err := patch.Of(path, p.old.content(), p.old.doc, ops, s.rules)
		if err != nil {
			return err
		}
		return writer.Write(change)
	})
}

// patchPath is the file that a patch is for. Of two named files, it is the first.
func (s *Set) patchPath(f *report.File) string {
	path := cmp.Or(f.OldPath, f.Path)
	if !s.NoIndex {
		return path
	}
	if snapshot.NamesRevision(path) {
		return filepath.ToSlash(path[strings.LastIndexByte(path, ':')+1:])
	}
	if repo, err := s.source.Repo(); err == nil && !snapshot.IsFolder(s.OldName) {
		if inside, err := repo.Rel(path); err == nil {
			return inside
		}
	}
	return filepath.ToSlash(path)
}
