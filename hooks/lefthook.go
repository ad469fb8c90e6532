package hooks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/setup"
)

// lefthook writes its scripts anew whenever its configuration changes, and renames those of
// others. What lasts is an entry in the personal file that it merges into the team's configuration.

const lefthookMark = "# Written by \"git nuif install\", and removed by \"git nuif uninstall\".\n"

func isLefthooks(script string) bool { return strings.Contains(script, "call_lefthook") }

// lefthookFiles returns those of lefthook's files that exist, from the root: the team's for "", or the personal ones for "-local".
func (s *site) lefthookFiles(suffix string) (paths []string) {
	for _, name := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
		for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
			if file, err := s.repo.Inside(name + suffix + extension); s.repo.Root != "" && err == nil && exists(file) {
				paths = append(paths, name+suffix+extension)
			}
		}
	}
	return paths
}

// lefthookRuns reports whether lefthook's configuration runs this program in a hook.
func (s *site) lefthookRuns(hook Name) bool {
	return slices.ContainsFunc(append(s.lefthookFiles(""), s.lefthookFiles("-local")...), func(path string) bool {
		text, _ := readScript(s.repo.Abs(path))
		return runsHook(text, hook)
	})
}

// ownLefthookFile returns the personal file if this program wrote it and nobody has added to it.
func (s *site) ownLefthookFile() string {
	for _, path := range s.lefthookFiles("-local") {
		text, _ := readScript(s.repo.Abs(path))
		if strings.HasPrefix(text, lefthookMark) && strings.Count(text, "\n") == strings.Count(lefthookEntries(inClone(), ""), "\n") && !s.tracks(s.repo.Abs(path)) {
			return path
		}
	}
	return ""
}

func lefthookEntries(hooks []Name, program string) string {
	text := lefthookMark
	for _, hook := range hooks {
		arguments := "hook " + string(hook)
		if hook == PrePush || !hook.guards() {
			arguments += ` "{1}"`
		}
		text += fmt.Sprintf("%s:\n  commands:\n    git-nuif:\n      run: %s\n      use_stdin: %t\n", hook, strconv.Quote(ifPresent(program, arguments)), hook.ReadsInput())
	}
	return text
}

// joinLefthook writes the personal file, unless the user has one or the team's already runs this program.
func (s *site) joinLefthook(program string) error {
	team, path := s.lefthookFiles(""), s.ownLefthookFile()
	if len(team) == 0 || path == "" && (len(s.lefthookFiles("-local")) > 0 || s.lefthookRuns(PreCommit)) {
		return nil
	}
	if path == "" {
		path = strings.TrimSuffix(team[0], filepath.Ext(team[0])) + "-local.yml"
		if err := s.editExcludes(func(rules string) string { return "/" + path + "\n" + rules }); err != nil {
			return err
		}
	}
	return atomicfile.WriteFile(s.repo.Abs(path), []byte(lefthookEntries(inClone(), program)))
}

func (s *site) leaveLefthook() error {
	path := s.ownLefthookFile()
	if path == "" {
		return nil
	}
	if err := atomicfile.Remove(s.repo.Abs(path)); err != nil {
		return err
	}
	return s.editExcludes(func(rules string) string { return strings.Replace(rules, "/"+path+"\n", "", 1) })
}

func (s *site) editExcludes(edit func(string) string) error {
	file, err := s.repo.GitPath("info/exclude")
	if err != nil {
		return err
	}
	rules, err := readScript(file)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(file, []byte(edit(rules)))
}

// diagnoseLefthook warns of hooks that will last only until lefthook next writes its own.
func diagnoseLefthook(repo *git.Repo) []setup.Finding {
	s := &site{repo: repo}
	if len(s.lefthookFiles("")) == 0 || s.lefthookRuns(PreCommit) && s.lefthookRuns(PrePush) {
		return nil
	}
	f := setup.Finding{Health: setup.Advice, Code: notRun, Message: "lefthook drops git-nuif from the hooks whenever it writes them again", Remedy: "run `git nuif install`"}
	if local := s.lefthookFiles("-local"); len(local) > 0 {
		f.Remedy = "in " + local[0] + ", add the command `git nuif hook pre-commit` to pre-commit, and `git nuif hook pre-push {1}` with use_stdin: true to pre-push"
	}
	return []setup.Finding{f}
}
