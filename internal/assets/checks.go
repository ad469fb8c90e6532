package assets

import (
	"fmt"
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// Codes of the checks' findings.
const (
	CodeMissingAsset     diag.Code = "assets.missing-asset"
	CodeRedirectCycle    diag.Code = "assets.redirect-cycle"
	CodeRedirectNowhere  diag.Code = "assets.redirect-nowhere"
	CodeDevelopmentAsset diag.Code = "assets.development-asset"
	CodeNeverCooked      diag.Code = "assets.never-cooked"
	CodeOverBudget       diag.Code = "assets.over-budget"
)

// Severity says whether a finding fails a check, in the words of `git nuif check`.
type Severity string

const (
	failure Severity = "error"
	warning Severity = "warning"
	notice  Severity = "notice"
)

// Finding is one violation of a project's asset rules. One without a Severity fails.
type Finding struct {
	Code                    diag.Code
	Severity                Severity
	File                    string
	Line                    int
	Message, Detail, Remedy string
}

type report func(Finding)

// Check is one named judgement of a Model.
type Check struct {
	Name, About string
	Judge       func(*Model, report)
}

// Checks lists them all.
func Checks() []Check {
	return []Check{
		{"Assets.Settings", "the Asset Manager's settings can be read, and have an effect", (*Model).judgeSettings},
		{"Assets.DuplicateIds", "no two primary assets have one id", (*Model).judgeDuplicates},
		{"Assets.Missing", "rules and bundles name assets that exist", (*Model).judgeMissing},
		{"Assets.Redirects", "no redirect leads back to itself, or to nothing", (*Model).judgeRedirects},
		{"Assets.Production", "a production-only cook needs no development asset", (*Model).judgeProduction},
		{"Assets.NeverCook", "no cooked asset refers to one that is never cooked", (*Model).judgeNeverCook},
		{"Assets.Budgets", "chunks and assets are within their size budgets", (*Model).judgeBudgets},
	}
}

func (m *Model) judgeSettings(report report) {
	for _, n := range m.Notes {
		f := Finding{Code: n.Code, Severity: warning, File: n.File, Line: n.Line, Message: n.Message, Remedy: n.Remedy}
		if n.Code == CodeCustomManager || n.Code == CodeNotSeen || n.Files != nil {
			f.Severity = notice
		}
		// Other checks report these.
		if n.Code != CodeDuplicateID && n.Code != git.SubmoduleUnread && n.Code != project.BadDescriptor {
			report(f)
		}
	}
}

func (m *Model) judgeDuplicates(report report) {
	for _, p := range m.duplicates {
		for _, each := range []*Primary{m.byID[p.ID.key()], p} {
			report(Finding{Code: CodeDuplicateID, File: m.fileOf(each), Message: "more than one asset has the id " + p.ID.String(),
				Remedy: "rename all but one in the editor, and save them again"})
		}
	}
}

func (m *Model) judgeMissing(report report) {
	missing := func(at ini.Pos, what, name string) {
		report(Finding{Code: CodeMissingAsset, File: at.File, Line: at.Line, Message: what + " names an asset that does not exist",
			Detail: name, Remedy: "correct the name, remove it, or add a redirect"})
	}
	for _, o := range m.settings.overrides {
		// The asset may be one of those whose content is not here.
		if m.Primary(o.id) == nil && len(m.snap.Unread())+len(m.Candidates(m.settings.currentID(o.id).Type)) == 0 {
			missing(o.source, "a rule", o.id.String())
		}
	}
	for _, s := range m.settings.scans {
		for _, name := range s.Assets {
			if m.absent(name) {
				missing(s.Source, "SpecificAssets", name)
			}
		}
	}
	for _, named := range m.settings.mapsToCook {
		if m.absent(named.path) {
			missing(named.source, named.setting, named.path)
		}
	}
	for _, d := range m.declared.Dynamic {
		if name := redirect.PackageOf(d.Package); m.isFor(d.Project) && m.absent(name) {
			missing(declaredSource, "a dynamic asset", name)
		}
	}
	for _, p := range m.Primaries {
		for _, b := range p.Bundles {
			for _, name := range b.Packages {
				if m.absent(name) {
					missing(ini.Pos{File: m.fileOf(p)}, "a bundle", b.Name+": "+name)
				}
			}
		}
	}
}

func (m *Model) judgeRedirects(report report) {
	// A redirector is a package that stands for the one that it refers to.
	var redirectors redirect.Map
	nowhere := func(at ini.Pos, what, name string) {
		if m.absent(name) {
			report(Finding{Code: CodeRedirectNowhere, Severity: warning, File: at.File, Line: at.Line, Message: what + " leads to a package that is missing",
				Detail: name, Remedy: "bring that package back, or remove this and the references to it"})
		}
	}
	for node := range index.NodeID(m.Graph.Files) {
		if edges := m.Graph.References(node); isRedirector(m.file(node)) && len(edges) > 0 {
			at := ini.Pos{File: m.file(node).Path}
			redirectors.Add(m.name(node), m.name(edges[0].Node), at)
			nowhere(at, "the redirector", m.name(edges[0].Node))
		}
	}
	cycles := slices.Concat(m.settings.ids.Cycles(), m.settings.types.Cycles(), m.settings.paths.Cycles(), m.core.Cycles(), redirectors.Cycles())
	for _, cycle := range cycles {
		names := cycle[0].From
		for _, step := range cycle {
			names += " -> " + step.To
		}
		report(Finding{Code: CodeRedirectCycle, File: cycle[0].Source.File, Line: cycle[0].Source.Line,
			Message: "redirects lead in a circle", Detail: names, Remedy: "remove the one that starts from the present name"})
	}
	for _, r := range m.core.Targets() {
		if !slices.Contains(slices.Concat(cycles...), r.Step) {
			nowhere(r.Source, "a redirect", redirect.PackageOf(r.To))
		}
	}
}

func isDevelopmentOnly(c cause) bool { return c.by != nil && c.by.Rules.Cook.developmentOnly() }

func (m *Model) judgeProduction(report report) {
	m.eachBarredNeed(func(f Finding, barrier cause) {
		if isDevelopmentOnly(barrier) {
			f.Code, f.Message = CodeDevelopmentAsset, "needs a development asset, and bOnlyCookProductionAssets is on"
			report(f)
		}
	})
}

func (m *Model) judgeNeverCook(report report) {
	m.eachBarredNeed(func(f Finding, barrier cause) {
		if !isDevelopmentOnly(barrier) {
			f.Code, f.Message = CodeNeverCooked, "is cooked, and needs an asset that is never cooked"
			report(f)
		}
	})
}

// eachBarredNeed finds what a build asks for and may not have. A soft reference only warns, since a game can test it.
func (m *Model) eachBarredNeed(visit func(Finding, cause)) {
	c := m.cook()
	need := func(at ini.Pos, how string, to index.NodeID, severity Severity) {
		if barrier, barred := c.barred[to]; barred {
			visit(Finding{File: at.File, Line: at.Line, Severity: severity, Detail: fmt.Sprintf("%s %s, kept out by %s", how, m.name(to), barrier),
				Remedy: "remove the reference, or change the rule"}, barrier)
		}
	}
	for _, node := range c.reached {
		for _, e := range m.Graph.References(node) {
			if at := (ini.Pos{File: m.file(node).Path}); e.Kind == index.Hard {
				need(at, "hard reference to", m.target(e), failure)
			} else if e.Kind == index.Soft && !m.isLabel[node] {
				need(at, "soft reference to", m.target(e), warning)
			}
		}
	}
	for _, named := range slices.Concat(m.settings.mapsToCook, m.settings.gameMentions) {
		need(named.source, named.setting+" names", m.find(named.path), failure)
	}
}

func (m *Model) judgeBudgets(report report) {
	for _, b := range m.declared.Budget {
		if !m.isFor(b.Project) {
			continue
		}
		q := SizeQuery{By: ByAsset, Hard: b.Hard}
		switch {
		case b.Chunk != nil:
			q.By = ByChunk
		case b.Asset != "":
			q.Assets = []string{b.Asset}
		default:
			q.Types = []string{b.Type}
		}
		sizes, err := m.Size(q)
		if err != nil {
			report(Finding{Code: CodeMissingAsset, File: config.FileName, Message: "a budget names an asset or type that does not exist",
				Detail: diag.From(err).Message, Remedy: "correct the name, or give the project that it is for"})
			continue
		}
		limit := int64(math.Round(b.Megabytes * 1e6))
		for _, row := range sizes.Rows {
			f := Finding{File: config.FileName, Detail: fmt.Sprintf("%s has %s of %s", row.Name, plaintext.Size(row.Inclusive), plaintext.Size(limit))}
			switch {
			case b.Chunk != nil && row.Name != chunkName(*b.Chunk):
				continue
			case row.Inclusive > limit:
				f.Code, f.Message, f.Remedy = CodeOverBudget, "a size budget is exceeded", "see what takes the room with `git nuif assets size`"
			case row.Unread > 0:
				f.Code, f.Severity, f.Message = CodeContentMissing, warning, "a size budget is not fully checked, because some packages could not be read"
			default:
				continue
			}
			report(f)
		}
	}
}
