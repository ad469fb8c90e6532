package editor

import (
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/windows/registry"
)

// buildsKey has a value for each engine that the user has built from source.
const buildsKey = `Software\Epic Games\Unreal Engine\Builds`

func registered() (engines []installation) {
	key, err := registry.OpenKey(registry.CURRENT_USER, buildsKey, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer key.Close()
	names, _ := key.ReadValueNames(0)
	for _, name := range names {
		if folder, _, err := key.GetStringValue(name); err == nil {
			engines = append(engines, installation{name, folder})
		}
	}
	return engines
}

// Spell writes a command as one would type it. Unreal's flags have quotes around the
// value alone, as in -script="C:/My Game/a.py". No path on Windows has a quote.
func Spell(command []string) string {
	words := make([]string, len(command))
	for i, word := range command {
		switch flag, value, _ := strings.Cut(word, "="); {
		case !strings.HasPrefix(word, "-"):
			words[i] = `"` + word + `"`
		case strings.Contains(value, " "):
			words[i] = flag + `="` + value + `"`
		default:
			words[i] = word
		}
	}
	return strings.Join(words, " ")
}

func keepSpelling(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: Spell(cmd.Args)} }
