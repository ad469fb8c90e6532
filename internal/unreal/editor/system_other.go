//go:build !windows

package editor

import (
	"os/exec"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

// registered lists the engines that have registered themselves on Linux or macOS.
func registered() (engines []installation) {
	var list ini.Config
	list.Apply("Install.ini", readList(sharedFolder(), "UnrealEngine", "Install.ini"))
	for _, e := range list.Entries() {
		if strings.EqualFold(e.Section, "Installations") {
			engines = append(engines, installation{e.Key, e.Text})
		}
	}
	return engines
}

// Spell writes a command as one would type it.
func Spell(command []string) string {
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = plaintext.Arg(word)
	}
	return strings.Join(words, " ")
}

func keepSpelling(*exec.Cmd) {}
