package setup

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
)

const (
	textconvKey = "diff.nuif.textconv"
	// driverKey overrides Git's built-in "binary" driver, so that a teammate
	// without this program gets an ordinary binary conflict from the same attributes.
	driverKey    = "merge.binary.driver"
	mergetoolKey = "merge.tool"
	// ToolName is the name of the diff driver and of the mergetool.
	ToolName = "nuif"
)

// hunkHeader matches the lines of the text form that open an object, an event or a function.
const hunkHeader = `^ *((object|graph|node|expression|actor|component|widget|defaults|variable|row|event|custom event|input|function|state) [^=+].*)$`

// setting is one key of Git's configuration: a fixed value, or a command of this program.
// former are the arguments that release 0.1.0 wrote, which still work.
type setting struct{ key, value, arguments, former string }

// settings are in an order that is valid at every step: Git dies on a section
// of "merge" that has no driver.
func settings() []setting {
	return []setting{
		{key: textconvKey, arguments: "textconv --code --", former: "textconv --"},
		{key: "diff.nuif.xfuncname", value: hunkHeader},
		{key: "merge.nuif-ancestors.driver", arguments: "merge-driver --ancestors -- %O %A %B %P"},
		{key: driverKey, arguments: "merge-driver -- %O %A %B %P"},
		{key: "merge.binary.recursive", value: "nuif-ancestors"},
		{key: "merge.nuif-versions.driver", arguments: "merge-versions -- %O %A %B %P"},
		{key: "mergetool.nuif.cmd", arguments: `resolve --mergetool -- "$MERGED"`},
		{key: "mergetool.nuif.trustexitcode", value: "true"},
	}
}

func (s setting) isDriver() bool { return strings.HasSuffix(s.key, ".driver") }

func (s setting) valueFor(program string) string {
	if s.arguments == "" {
		return s.value
	}
	if s.isDriver() {
		program = strings.ReplaceAll(program, "%", "%%")
	}
	return plaintext.Sh(program) + " " + s.arguments
}

// programIn is the inverse of valueFor. It fails on a value that Install did not write.
func (s setting) programIn(value string) (string, bool) {
	quoted, ours := strings.CutSuffix(value, "' "+s.arguments)
	if !ours && s.former != "" {
		quoted, ours = strings.CutSuffix(value, "' "+s.former)
	}
	program := strings.ReplaceAll(strings.TrimPrefix(quoted, "'"), `'\''`, "'")
	if s.isDriver() {
		program = strings.ReplaceAll(program, "%%", "%")
	}
	return program, ours
}

func isOurDriver(command string) bool {
	return strings.Contains(command, " merge-driver ") || strings.Contains(command, " merge-versions ")
}

func (t Target) writeDrivers(program string, force bool) ([]string, error) {
	current, err := t.Repo.ConfigIn(t.Scope)
	if err != nil {
		return nil, err
	}
	inForce := current
	if t.Scope == git.Local {
		if inForce, err = t.Repo.Config(); err != nil {
			return nil, err
		}
	}
	if other := inForce[driverKey]; other != "" && !isOurDriver(other) && !force {
		return nil, diag.Refuse(ForeignDriver, "%s already runs another program: %s", driverKey, other).
			WithRemedy("add --force to replace it")
	}
	if err := t.keepReplaced(current); err != nil {
		return nil, err
	}
	wanted := settings()
	if inForce[mergetoolKey] == "" {
		wanted = append(wanted, setting{key: mergetoolKey, value: ToolName})
	}
	var done []string
	for _, s := range wanted {
		if value := s.valueFor(program); current[s.key] != value {
			if err := t.Repo.SetConfig(t.Scope, s.key, value); err != nil {
				return done, err
			}
			done = []string{"Defined the diff and merge drivers in " + t.configName()}
		}
	}
	return done, nil
}

func (t Target) removeDrivers() ([]string, error) {
	current, err := t.Repo.ConfigIn(t.Scope)
	if err != nil {
		return nil, err
	}
	var done []string
	for _, s := range slices.Backward(append(settings(), setting{key: mergetoolKey, value: ToolName})) {
		value, set := current[s.key]
		switch {
		case s.isDriver() && isOurDriver(value):
			err = t.Repo.RemoveSection(t.Scope, strings.TrimSuffix(s.key, ".driver"))
		case set && (value == s.value || strings.Contains(s.key, ".nuif.")):
			err = t.Repo.UnsetConfig(t.Scope, s.key)
		default:
			continue
		}
		if err != nil {
			return done, err
		}
		done = []string{"Removed the diff and merge drivers from " + t.configName()}
	}
	return t.restoreReplaced(done)
}

// DriverFlags are options for one run of git that define the drivers as Install would.
func DriverFlags() ([]string, error) {
	program, err := Program()
	var flags []string
	for _, s := range settings() {
		flags = append(flags, "-c", s.key+"="+s.valueFor(program))
	}
	return flags, err
}
