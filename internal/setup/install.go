// Package setup connects git-nuif to Git: the drivers in Git's configuration,
// the attributes that choose them, and the diagnosis of both.
package setup

import (
	"context"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// Codes of this package's errors and findings.
const (
	ForeignDriver     diag.Code = "setup.foreign-driver"
	DriversMissing    diag.Code = "setup.drivers"
	ProgramMissing    diag.Code = "setup.program"
	HarmfulSetting    diag.Code = "setup.harmful-setting"
	AttributesMissing diag.Code = "setup.attributes"
	TeamAttributes    diag.Code = "setup.team-attributes"
	UnreadableRules   diag.Code = "setup.attributes-encoding"
	LFSMissing        diag.Code = "setup.lfs"
	Mergetool         diag.Code = "setup.mergetool"
)

// Target is where the tool is installed: one clone, or all of a user's.
type Target struct {
	// Repo is git.Anywhere() for a global target outside any repository.
	Repo  *git.Repo
	Scope git.Scope
}

// TargetAt returns the clone around dir, or with global the user's own configuration.
func TargetAt(ctx context.Context, dir string, global bool) (Target, error) {
	repo, err := git.Open(ctx, dir)
	switch {
	case global && diag.Is(err, git.NotARepository):
		return Target{git.Anywhere(), git.Global}, nil
	case global:
		return Target{repo, git.Global}, err
	case diag.Is(err, git.NotARepository):
		err = diag.From(err).WithRemedy("run this inside a clone, or add --global")
	}
	return Target{repo, git.Local}, err
}

// Install defines the drivers and makes packages use them. It returns a line
// for each thing that it changed. With force it replaces another program's
// driver for binary files.
func (t Target) Install(force bool) ([]string, error) {
	program, err := Program()
	if err != nil {
		return nil, err
	}
	done, err := t.writeDrivers(program, force)
	if err != nil {
		return done, err
	}
	if t.Scope == git.Local && t.Repo.Root != "" {
		// Where the team has committed the attributes, theirs stay in charge.
		if wrong, err := WithoutTeamAttributes(t.Repo); err != nil || len(wrong) == 0 {
			return done, err
		}
	}
	return t.editAttributes(done, withRules, "Added the attributes of packages to ")
}

// Uninstall removes what Install wrote, and puts back the settings that it replaced.
func (t Target) Uninstall() ([]string, error) {
	done, err := t.removeDrivers()
	if err != nil {
		return done, err
	}
	return t.editAttributes(done, withoutRules, "Removed the attributes of packages from ")
}

func (t Target) configName() string {
	if t.Scope == git.Global {
		return "your global Git configuration"
	}
	return "this clone's Git configuration"
}
