package compare

import (
	"cmp"
	"encoding/hex"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/screenshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// version is one side of a package. Where there is no file it is the zero version.
type version struct {
	about *report.Side
	file  *snapshot.File
	doc   *core.Document
}

func (v version) content() *core.Payload {
	if v.file == nil {
		return nil
	}
	return core.NewPayload(v.file, 0, v.file.Size())
}

func (v version) unreadable() bool { return v.about != nil && v.about.Problem != nil }

// pair is both sides of a package, with their files open.
type pair struct {
	old, now version
	report   *report.File
	err      error
}

func (p pair) close() {
	for _, v := range [...]version{p.old, p.now} {
		if v.file != nil {
			v.file.Close()
		}
	}
}

// open hashes a side. Content that cannot be had is that side's Problem, so that
// the other files are still shown, unless the user named the file.
func (s *Set) open(e git.Entry, isNew bool) (version, error) {
	if e.Path == "" {
		return version{}, nil
	}
	v := version{about: &report.Side{}}
	var hash [32]byte
	var err error
	if v.file, err = s.Open(e, isNew); err == nil {
		hash, err = v.content().Hash()
	}
	switch missing, isMissing := errors.AsType[*snapshot.MissingError](err); {
	case err == nil:
		v.about.Hash, v.about.Size = "blake3:"+hex.EncodeToString(hash[:]), v.file.Size()
		return v, nil
	case isMissing:
		v.about.Hash, v.about.Size = "sha256:"+missing.Pointer.OID, missing.Pointer.Size
	case s.NoIndex && !diag.Is(err, snapshot.BrokenPointer):
		return v, err
	}
	v.about.Problem = diag.From(err)
	return v, nil
}

func (v *version) decode() {
	if v.about == nil || v.unreadable() {
		return
	}
	var err error
	var engine core.EngineVersion
	if v.doc, err = snapshot.Decode(v.file); err == nil {
		engine = v.doc.Versions().SavedBy
	} else {
		v.about.Problem = diag.From(err)
		if cause, ok := errors.AsType[*codec.Error](err); ok {
			engine = cause.Versions.SavedBy
		}
	}
	if !engine.IsZero() {
		v.about.Engine = engine.String()
	}
}

func (s *Set) read(c git.Change) (p pair) {
	defer func() {
		if cause := recover(); cause != nil {
			p.err = diag.New(diag.Internal, "internal error: %v", cause).In(c.Path()).WithRemedy("please report it")
		}
	}()
	if p.old, p.err = s.open(c.Old, false); p.err != nil {
		return p
	}
	if p.now, p.err = s.open(c.New, true); p.err != nil {
		return p
	}
	switch p.report = report.Unread(c.Path(), p.old.about, p.now.about); {
	case p.report.Outcome == report.FileSame:
	case screenshot.IsShot(c.Path()):
		p.report, p.err = s.judge(c, p)
	default:
		p.old.decode()
		p.now.decode()
		p.report = s.describe(c.Path(), p)
	}
	if c.Old.Path != "" && c.Old.Path != c.Path() {
		p.report.OldPath = c.Old.Path
		if outcome := p.report.Outcome; !s.NoIndex && (outcome == report.FileResaved || outcome == report.FileSame) {
			p.report.Summary = "moved; " + p.report.Summary
		}
	}
	return p
}

func (s *Set) describe(path string, p pair) *report.File {
	if p.old.unreadable() || p.now.unreadable() {
		f := report.Unread(path, p.old.about, p.now.about)
		if doc := cmp.Or(p.now.doc, p.old.doc); doc != nil {
			f.Class = doc.ClassName(doc.Asset()).String()
		}
		return f
	}
	f := report.Of(path, graphdiff.Review(p.old.doc, p.now.doc, s.rules))
	if f.Old, f.New = p.old.about, p.now.about; s.coded {
		f.Code = report.AsCode(f.Diff, f.Entries)
	}
	report.Respell(slices.Concat(f.Entries, f.Code), s.enums.String)
	return f
}

// each reads the packages, some ahead of others, and visits them in order. One
// with the same bytes on both sides is left out, unless it was moved.
func (s *Set) each(visit func(pair) error) (err error) {
	var stopped atomic.Bool
	changes := func(yield func(git.Change) bool) {
		for _, c := range slices.Concat(s.Packages, s.Screenshots) {
			if stopped.Load() || !yield(c) {
				return
			}
		}
	}
	// After an error the loop goes on, to close the pairs that were read ahead.
	for p := range pipeline.InOrder(changes, nil, s.read) {
		if err = cmp.Or(err, p.err); err == nil && (p.report.Outcome != report.FileSame || p.report.OldPath != "" && !s.NoIndex) {
			err = visit(p)
		}
		stopped.Store(err != nil)
		p.close()
	}
	return err
}
