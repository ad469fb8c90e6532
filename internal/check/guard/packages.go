package guard

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

func isAttributes(file string) bool { return path.Base(file) == ".gitattributes" }

var attributesOf = check.PerScope(func(s *check.Scope) (map[string]git.Attributes, error) {
	var paths []string
	for _, f := range s.Files {
		if project.IsPackage(f.Path) {
			paths = append(paths, f.Path)
		}
	}
	names := []string{"filter", "text", "eol"}
	switch s.Kind {
	case check.InWorkTree:
		return s.Repo.Attributes(paths, names...)
	case check.InIndex:
		return s.Repo.StagedAttributes(paths, names...)
	default:
		return s.Repo.CommittedAttributes(s.Tip, paths, names...)
	}
})

// convertsLineEnds reports whether Git rewrites a file's bytes. With text=auto it sees that a package is binary, and under LFS it sees only the pointer.
func convertsLineEnds(a git.Attributes) bool {
	return !a.LFS() && (a["text"] == git.AttributeSet || a["text"] == git.AttributeUnspecified && (a["eol"] == "lf" || a["eol"] == "crlf"))
}

// takeBack is the way out for a file whose content is gone.
func takeBack(s *check.Scope) string {
	switch {
	case s.Kind != check.InIndex:
		return "take a whole version from a commit with `git checkout COMMIT -- FILE`"
	case len(s.Parents) > 1:
		return "take our side back with `git checkout HEAD -- FILE`, or theirs with `git checkout MERGE_HEAD -- FILE`"
	}
	return "save it again in the editor, or take the last commit's back with `git checkout HEAD -- FILE` (another branch's with its name in place of HEAD)"
}

func judgeIntact(p *check.Pass, f *check.File) (*check.Finding, error) {
	_, err := f.Header()
	unreadable, isCodecs := errors.AsType[*codec.Error](err)
	switch {
	case diag.Is(err, snapshot.BrokenPointer):
		return &check.Finding{Code: snapshot.BrokenPointer, Message: "is a broken LFS pointer, as conflict markers leave one", Remedy: takeBack(p.Scope)}, nil
	case diag.Is(err, snapshot.ContentMissing) && (mustHaveObject(f) || strayPointer(f)):
		// Packages.Storage names the cause.
		return nil, nil
	case diag.Is(err, git.ObjectMissing):
		return &check.Finding{Code: git.ObjectMissing, Message: "not checked, because this partial clone lacks the blob", Remedy: "check out the commit first"}, nil
	case !isCodecs:
		return nil, err
	}
	finding := &check.Finding{Code: diag.From(err).Code, Remedy: takeBack(p.Scope)}
	start := startOf(f)
	switch _, pointerErr := lfs.ParsePointer(start); {
	case unreadable.Kind == codec.TooNew:
		return nil, nil
	case unreadable.Kind == codec.Unsupported:
		finding.Severity, finding.Message, finding.Detail, finding.Remedy = check.Warning, "is not checked", unreadable.Error(), "see that the team's editor opens it"
	case unreadable.Kind == codec.Empty:
		finding.Message = "is empty"
	case unreadable.Kind == codec.Cooked:
		finding.Message, finding.Remedy = "is cooked, and the editor cannot open it", "commit the package from the project's Content folder in its place"
	case !errors.Is(pointerErr, lfs.ErrNotPointer):
		finding.Code, finding.Message = snapshot.BrokenPointer, "holds the text of an LFS pointer in place of a package, as a conflict leaves it"
	case unreadable.Kind == codec.NotPackage:
		finding.Message = "is not an Unreal package"
	case markedAsText(f):
		// Packages.Storage names the cause.
		return nil, nil
	case onlyCRLF(start):
		finding.Code, finding.Message = LineEnds, "is mangled by line-end conversion, as by a transfer in text mode"
	default:
		finding.Message, finding.Detail = "is damaged", unreadable.Error()
	}
	return finding, nil
}

// startOf returns enough of a package to hold several line feeds.
func startOf(f *check.File) []byte {
	const size = 64 << 10
	content, err := f.Content()
	if err != nil {
		return nil
	}
	start, _ := io.ReadAll(io.LimitReader(content.Reader(), size))
	return start
}

// onlyCRLF reports whether a carriage return precedes every line feed, which binary data does not do by chance.
func onlyCRLF(data []byte) bool {
	pairs := bytes.Count(data, []byte("\r\n"))
	return pairs > 0 && pairs == bytes.Count(data, []byte("\n"))
}

func markedAsText(f *check.File) bool {
	attributes, _ := attributesOf(f.Scope)
	return convertsLineEnds(attributes[f.Path])
}

func strayPointer(f *check.File) bool {
	attributes, err := attributesOf(f.Scope)
	return err == nil && !attributes[f.Path].LFS()
}

// mustHaveObject reports whether a pointer's object must be here: in a change, unless on a
// server that keeps LFS objects elsewhere. Where the run may download, the failure to is the finding.
// A submodule answers for its own objects.
func mustHaveObject(f *check.File) bool {
	s := f.Scope
	if s.Complete() || s.Repo.HomeOf(f.ID) != s.Repo || s.Network == snapshot.Download {
		return false
	}
	store, err := s.Source.Store()
	if err != nil || s.Repo.Root != "" {
		return err == nil
	}
	_, err = os.Stat(store.Dir())
	return err == nil
}

func judgeStorage(p *check.Pass, f *check.File) (*check.Finding, error) {
	all, err := attributesOf(p.Scope)
	if err != nil {
		return nil, err
	}
	raw, err := f.Raw()
	if diag.Is(err, git.ObjectMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	const restage = "`git add --renormalize FILE`"
	attributes := all[f.Path]
	_, pointerErr := raw.AsPointer()
	switch {
	case pointerErr == nil && !attributes.LFS():
		return &check.Finding{Code: StrayPointer, Message: "is an LFS pointer, and no attribute sends it through LFS, so teammates would get the pointer's text",
			Remedy: "run `git lfs track \"*" + path.Ext(f.Path) + "\"` and stage .gitattributes"}, nil
	case pointerErr == nil:
		if _, err := f.Content(); diag.Is(err, snapshot.ContentMissing) && mustHaveObject(f) {
			return &check.Finding{Code: NoObject, Message: "is a new LFS pointer whose object is not in this repository",
				Remedy: "put the package itself there and stage it, or get the object with `git lfs fetch --all` from where it came"}, nil
		}
	case convertsLineEnds(attributes):
		return &check.Finding{Code: LineEnds, Message: "is marked as text, so line-end conversion mangles it",
			Remedy: "end .gitattributes with the line `*" + path.Ext(f.Path) + " -text`, stage that, and run " + restage}, nil
	case attributes.LFS() && f.ID != "" && errors.Is(pointerErr, lfs.ErrNotPointer) && raw.Size() > 0:
		return &check.Finding{Code: StoredWhole, Message: "is stored whole, and its attributes say LFS",
			Remedy: "run `git lfs install --skip-repo`, then " + restage}, nil
	}
	return nil, nil
}
