package content

import (
	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Assets returns the checks on asset rules. Each judges whole projects, since one file's change can break another's rule.
func Assets() []check.Check {
	// The findings are made together because a Model is not for parallel use.
	findings := check.PerScope(judgeAssets)
	var checks []check.Check
	for _, r := range assets.Checks() {
		checks = append(checks, check.Check{Name: r.Name, About: r.About, Selects: bearsOnAssets, Whole: func(p *check.Pass) error {
			all, err := findings(p.Scope)
			for _, f := range all[r.Name] {
				p.Report(f)
			}
			return err
		}})
	}
	return checks
}

func bearsOnAssets(file string) bool {
	return project.IsPackage(file) || project.IsDescriptor(file) || file == config.FileName || project.IsConfig(file)
}

func judgeAssets(scope *check.Scope) (map[string][]check.Finding, error) {
	placed, err := scope.Project()
	if err != nil {
		return nil, err
	}
	x, err := index.Build(placed.Snapshot)
	if err != nil {
		return nil, err
	}
	findings := map[string][]check.Finding{}
	for _, p := range x.Layout.Projects {
		m, err := assets.New(placed.Snapshot, x, p)
		for _, r := range assets.Checks() {
			add := func(f check.Finding) {
				f.File = placed.Local(f.File)
				findings[r.Name] = append(findings[r.Name], f)
			}
			if err == nil {
				r.Judge(m, func(f assets.Finding) {
					add(check.Finding{Code: f.Code, Severity: check.Severity(f.Severity), File: f.File, Line: f.Line, Message: f.Message, Detail: f.Detail, Remedy: f.Remedy})
				})
			} else {
				e := diag.From(err)
				add(check.Finding{Code: e.Code, File: e.File, Line: e.Line, Message: e.Message, Remedy: e.Remedy})
			}
		}
	}
	return findings, nil
}
