package guard

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// A verdict is how one package stands to its registry.
type verdict struct {
	versions core.Versions
	// unknownFormat means that the package is newer than this program, so only its file versions were read.
	unknownFormat bool
	registry      *registry.File
	// implied means that there is no registry, and the .uproject's release stands in.
	implied  bool
	excesses []registry.Excess
}

var verdictOf = check.PerFile(func(f *check.File) (*verdict, error) {
	v := &verdict{}
	summary, err := f.Summary()
	if e, ok := errors.AsType[*codec.Error](err); ok && e.Kind == codec.TooNew {
		v.versions, v.unknownFormat = e.Versions, true
	} else if err != nil {
		return nil, err
	} else {
		v.versions = summary.Versions
	}
	governors, err := registriesFor(f.Scope, f.Path)
	if err != nil {
		return nil, err
	}
	if len(governors) == 0 {
		governors, v.implied = []*registry.File{impliedRegistry(f.Scope, f.Path)}, true
	}
	for _, r := range governors {
		if r != nil && len(v.excesses) == 0 {
			v.registry, v.excesses = r, r.Excesses(v.versions)
		}
	}
	if v.implied {
		v.excesses = v.of(registry.Engine, registry.UE4, registry.UE5)
	}
	return v, nil
})

var impliedRegistries = check.PerScope(func(*check.Scope) (*sync.Map, error) { return new(sync.Map), nil })

// impliedRegistry returns what the tables say of the release that a file's .uproject names, or nil.
func impliedRegistry(s *check.Scope, file string) *registry.File {
	around, err := settingOf(s)
	if err != nil {
		return nil
	}
	owner := around.owner(file)
	if owner == nil || owner.File == "" {
		return nil
	}
	byProject, _ := impliedRegistries(s)
	once, _ := byProject.LoadOrStore(owner, sync.OnceValue(func() *registry.File {
		release, _ := registry.StatedRelease(owner.File, around.ReadText)
		if !release.Known() {
			return nil
		}
		implied := &registry.File{Path: owner.File, Registry: registry.New()}
		implied.SetEngine(release)
		return implied
	}))
	return once.(func() *registry.File)()
}

func judgeVersions(judge func(*check.Pass, *verdict)) func(*check.Pass, *check.File) error {
	return func(p *check.Pass, f *check.File) error {
		v, err := verdictOf(f)
		if err == nil && (v.sound() || !inherited(f)) {
			judge(p, v)
		}
		return nil
	}
}

func (v *verdict) sound() bool {
	return len(v.excesses) == 0 && !v.unknownFormat && registry.NamesEngine(v.versions)
}

func (v *verdict) of(kinds ...registry.Kind) []registry.Excess {
	return slices.DeleteFunc(slices.Clone(v.excesses), func(e registry.Excess) bool { return !slices.Contains(kinds, e.Kind) })
}

// command spells a `git nuif versions` command for the package's registry.
func (v *verdict) command(format string, args ...any) string {
	command := "`git nuif versions " + fmt.Sprintf(format, args...)
	if v.implied {
		return "`git nuif init` and " + command + "`"
	}
	if dir := v.registry.Dir(); dir != "" {
		command += " --project " + plaintext.Path(dir)
	}
	return command + "`"
}

// newerEngine is the one finding for a package from a later release, whose other
// versions are then too high as a matter of course. Each check that it fails reports this, and people see it once.
func (v *verdict) newerEngine() (check.Finding, bool) {
	team, needed := v.registry.Engine, registry.ReleaseOf(v.versions)
	if team.IsZero() && v.registry.UE4 == 0 {
		return check.Finding{Code: registry.NewerEngine, Message: "cannot be judged, because the registry names no engine yet",
			Remedy: "run " + v.command("scan") + " to take it from the packages"}, true
	}
	files := v.of(registry.UE4, registry.UE5)
	if len(v.of(registry.Engine)) == 0 && (len(files) == 0 || team.IsZero() || needed.Compare(team) <= 0 || v.unknownFormat) {
		return check.Finding{}, false
	}
	message := fmt.Sprintf("needs Unreal %s, and the team uses %s", needed, team)
	if len(files) > 0 {
		message += " (" + v.registry.Describe(files[len(files)-1]) + ")"
	}
	return check.Finding{Code: registry.NewerEngine, Message: message,
		Remedy: fmt.Sprintf("take the file back and redo the change in %s, or if the whole team is moving run %s", team, v.command("upgrade %s", needed))}, true
}

func judgeEngine(p *check.Pass, v *verdict) {
	if len(v.of(registry.Engine)) > 0 {
		finding, _ := v.newerEngine()
		p.Report(finding)
	}
	for _, e := range v.of(registry.Changelist) {
		p.Report(check.Finding{Code: registry.NewerEngine, Message: fmt.Sprintf("needs a later build of Unreal %s: it has %s", v.registry.Engine, v.registry.Describe(e)),
			Remedy: "once everyone has that build, run " + v.command("register changelist %s", e.Found)})
	}
}

func judgeFile(p *check.Pass, v *verdict) {
	excesses := v.of(registry.UE4, registry.UE5, registry.Licensee)
	v.report(p, excesses, func(e registry.Excess) check.Finding {
		return check.Finding{Code: NewerFile, Message: "has " + v.registry.Describe(e),
			Remedy: "redo the change with the team's engine, or if everyone's engine writes this version run " + v.command("register %s %s", e.Kind, e.Found)}
	})
	if !v.unknownFormat || len(excesses) > 0 {
		return
	}
	finding := check.Finding{Code: snapshot.TooNew, Severity: check.Warning,
		Message: "is newer than this program reads, so its custom versions are not checked", Remedy: snapshot.TooNewRemedy(v.versions)}
	// No release in the tables writes a legacy version that this program does not know.
	if v.registry != nil && v.registry.Engine.Known() && v.versions.Legacy < versions.LegacyNewest {
		finding.Severity = check.Error
		finding.Message = fmt.Sprintf("is newer than this program reads, and than Unreal %s: it has legacy file version %d, where %d is the newest known",
			v.registry.Engine, v.versions.Legacy, versions.LegacyNewest)
		finding.Remedy = "redo the change with the team's engine, or update git-nuif and upgrade the registry"
	}
	p.Report(finding)
}

func judgeCustom(p *check.Pass, v *verdict) {
	above := slices.DeleteFunc(v.of(registry.CustomVersion), func(e registry.Excess) bool { return e.Allowed == "" })
	v.report(p, above, func(e registry.Excess) check.Finding {
		return check.Finding{Code: NewerCustom, Message: "has " + v.registry.Describe(e),
			Remedy: "if the team's own engine and plugins wrote it, run " + v.command("register %s %s", e.ID, e.Found) + "; otherwise redo the change with them"}
	})
}

func judgeUnregistered(p *check.Pass, v *verdict) {
	unknown := slices.DeleteFunc(v.of(registry.CustomVersion), func(e registry.Excess) bool { return e.Allowed != "" })
	if len(unknown) == 0 {
		return
	}
	if _, newer := v.newerEngine(); newer {
		return
	}
	for _, e := range unknown {
		command := v.command("register %s %s", e.ID, e.Found)
		if len(unknown) > 1 {
			command += ", or for all at once " + v.command("scan")
		}
		p.Report(check.Finding{Code: Unregistered, Message: "has " + v.registry.Describe(e),
			Remedy: "if it is the engine's own or every teammate has its plugin, run " + command})
	}
}

func (v *verdict) report(p *check.Pass, excesses []registry.Excess, word func(registry.Excess) check.Finding) {
	if len(excesses) == 0 {
		return
	}
	if finding, newer := v.newerEngine(); newer {
		p.Report(finding)
		return
	}
	for _, e := range excesses {
		p.Report(word(e))
	}
}

func judgeEmptyEngine(p *check.Pass, v *verdict) {
	if !v.unknownFormat && !registry.NamesEngine(v.versions) {
		p.Report(check.Finding{Code: EmptyEngine, Severity: check.Warning, Message: "has an empty engine version, so any editor will try to load it",
			Remedy: "save it with a build that has a changelist, or if the team builds from source set \"Versions.EmptyEngine\" = \"off\" under [check.severity]"})
	}
}
