package hooks

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
)

// From 2.54 Git also runs hooks that its configuration defines, which serve every clone and
// outlive whatever rewrites the scripts. The scripts stay, since a GUI may bring an older Git.

// FromConfigFlag marks the call that comes from Git's configuration.
const FromConfigFlag = "from-config"

func section(hook Name) string { return "hook.nuif-" + string(hook) }

// configure defines the hooks in one configuration file, and reports whether that changed it.
func configure(repo *git.Repo, scope git.Scope, program string) (changed bool, err error) {
	current, err := repo.ConfigIn(scope)
	if err != nil {
		return false, err
	}
	for _, hook := range inClone() {
		// A program that is gone must not stop the commits of every repository.
		command := ifPresent(program, "hook "+string(hook)+" --"+FromConfigFlag)
		// Git dies on an event that has no command, hence the order.
		for _, setting := range [][2]string{{".command", command}, {".event", string(hook)}} {
			if key := section(hook) + setting[0]; current[key] != setting[1] {
				if err := repo.SetConfig(scope, key, setting[1]); err != nil {
					return changed, err
				}
				changed = true
			}
		}
	}
	return changed, nil
}

func unconfigure(repo *git.Repo, scope git.Scope) (changed bool, err error) {
	current, err := repo.ConfigIn(scope)
	for _, hook := range inClone() {
		if err == nil && current[section(hook)+".command"] != "" {
			err = repo.RemoveSection(scope, section(hook))
			changed = true
		}
	}
	return changed, err
}

// configured reports whether this Git runs the hook from its configuration.
func configured(repo *git.Repo, hook Name) bool {
	return slices.Contains(repo.ConfiguredHooks(string(hook)), "nuif-"+string(hook))
}

// scripted reports whether a script runs the hook.
func scripted(repo *git.Repo, hook Name) bool {
	s, err := openSite(repo)
	if err != nil {
		return false
	}
	status, err := s.status(hook)
	// husky's scripts run only once it has generated its own.
	return err == nil && status.state == active && exists(s.script(hook))
}
