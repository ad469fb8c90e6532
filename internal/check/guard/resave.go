package guard

import (
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

const resaveCheck = "Packages.Resave"

// Only whole packages tell a resave from an edit. A mere warning may not slow a commit
// down, so it looks at this much. A team that refuses resaves has every package compared.
const (
	resaveFiles = 100
	resaveBytes = 4 << 20
)

func judgeResaves(p *check.Pass) error {
	settings, err := p.Config()
	if err != nil {
		return err
	}
	level := check.LevelOf(check.Finding{Check: resaveCheck, Code: OnlyResaved}, settings.Check.Severity)
	// In a merge, a package that differs from the first parent by a resave is the other side's or the driver's.
	if level == config.LevelOff || len(p.Parents) > 1 {
		return nil
	}
	thorough := level == config.LevelError || level == config.LevelCI && p.CI
	files, bytes, roles := resaveFiles, int64(resaveBytes), settings.Schema()
	for _, edited := range p.Files {
		if !project.IsPackage(edited.Path) || isAdded(edited) {
			continue
		}
		if files--; files < 0 && !thorough || p.Context.Err() != nil {
			break
		}
		// The scope's own File is released when its checks end, which may be now.
		f := &check.File{Entry: edited.Entry, Old: edited.Old, Scope: p.Scope}
		if content, err := f.Content(); err == nil && (thorough || content.Size() <= bytes) {
			if bytes -= content.Size(); onlyResaved(f, roles) {
				p.Report(check.Finding{Code: OnlyResaved, Severity: check.Warning, File: f.Path, Message: "was only resaved, with no edit",
					Remedy: "unless that is the point, take it back with `git checkout " + firstParent(p.Scope) + " -- FILE`"})
			}
		}
		f.Release()
	}
	return p.Context.Err()
}

func onlyResaved(f *check.File, roles *schema.Schema) bool {
	now, err := f.Document()
	if err != nil {
		return false
	}
	content, err := f.OldContent()
	if err != nil {
		return false
	}
	// A package that moves into or out of LFS is meant to keep its content.
	if current, _ := f.Content(); (current.Pointer == nil) != (content.Pointer == nil) {
		return false
	}
	old, err := codec.Decode(content, content.Size())
	return err == nil && graphdiff.Compare(old, now, roles).OnlyResaved()
}

func firstParent(s *check.Scope) string {
	const shortID = 12
	return s.Parents[0][:min(len(s.Parents[0]), shortID)]
}
