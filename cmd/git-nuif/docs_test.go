package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/textconv"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/unreal/editor"
)

// projectFiles returns the project's files whose names end in suffix, by their paths from its root.
func projectFiles(t *testing.T, suffix string) map[string]string {
	t.Helper()
	root, files := os.DirFS("../.."), map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case strings.HasSuffix(name, suffix) && !strings.HasSuffix(name, "_test.go"):
			content, err := fs.ReadFile(root, name)
			files[name] = strings.ReplaceAll(string(content), "\r\n", "\n")
			return err
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no file ends in %s: %v", suffix, err)
	}
	return files
}

func TestDocsListEveryCode(t *testing.T) {
	page, found := projectFiles(t, ".md")["docs/diagnostics.md"], 0
	declaration := regexp.MustCompile(`\bCode += "([a-z]+\.[a-z-]+)"`)
	for name, source := range projectFiles(t, ".go") {
		for _, match := range declaration.FindAllStringSubmatch(source, -1) {
			if found++; !strings.Contains(page, "`"+match[1]+"`") {
				t.Errorf("docs/diagnostics.md lacks %s, of %s", match[1], name)
			}
		}
	}
	if found == 0 {
		t.Error("found no code")
	}
}

func TestDocsListEverySetting(t *testing.T) {
	page := projectFiles(t, ".md")["docs/configuration.md"]
	for _, name := range append(settingsOf(reflect.TypeFor[config.Config]()), journal.BudgetKey, textconv.FullKey, textconv.CodeKey, editor.Key) {
		if !regexp.MustCompile("(?m)[`.\\[]" + name + "[`.\\]]|\\b" + name + " = ").MatchString(page) {
			t.Errorf("docs/configuration.md lacks %s", name)
		}
	}
}

func settingsOf(section reflect.Type) (names []string) {
	if section.Kind() == reflect.Slice {
		section = section.Elem()
	}
	if section.Kind() != reflect.Struct {
		return nil
	}
	for field := range section.Fields() {
		if name := field.Tag.Get("toml"); name != "" {
			names = append(append(names, name), settingsOf(field.Type)...)
		}
	}
	return names
}

func TestDocsShowOnlyCommandsThatExist(t *testing.T) {
	shown, found := regexp.MustCompile("(?m)(?:^|`|\\$ |\\| )git nuif ([a-z][^`|#>\n]*)"), 0
	commands := buildCommands(nil)
	for name, page := range projectFiles(t, ".md") {
		for _, match := range shown.FindAllStringSubmatch(page, -1) {
			found++
			if word := unknownWord(commands, respellHelp(strings.Fields(match[1]))); word != "" {
				t.Errorf("%s: `git nuif %s`: there is no %s", name, match[1], word)
			}
		}
	}
	if found == 0 {
		t.Error("found no command")
	}
}

func unknownWord(commands []*cli.Command, words []string) string {
	if len(words) == 0 {
		return ""
	}
	command := commandNamed(commands, words[0])
	if command == nil {
		return words[0]
	}
	for _, word := range words[1:] {
		if word == "--" || word == "-h" {
			break
		}
		if owner, _, _ := placeFlag([]level{{command: command}}, word+"="); looksLikeFlag(word) && owner == nil {
			return word
		}
		if sub := commandNamed(command.Subcommands, word); sub != nil {
			command = &cli.Command{Flags: slices.Concat(command.Flags, sub.Flags)}
		}
	}
	return ""
}

func TestDocsLinkToWhatExists(t *testing.T) {
	pages := projectFiles(t, ".md")
	link, heading, punctuation := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target := name
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			isAnchor := func(title []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == match[2]
			}
			if _, err := os.Stat("../../" + target); err != nil || match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), isAnchor) {
				t.Errorf("%s: the link %s leads nowhere", name, match[0])
			}
		}
	}
}

// The walk-through's commands run in order. Each must print the lines shown below it, and
// only one that shows a conflict may fail.
func TestWalkThrough(t *testing.T) {
	page := projectFiles(t, ".md")["docs/walk-through.md"]
	steps := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`].*\n)*)").FindAllStringSubmatch(page, -1)
	if len(steps) == 0 {
		t.Fatal("found no command")
	}
	gittest.New(t)
	dir := t.TempDir()
	for _, step := range steps {
		if below, isCd := strings.CutPrefix(step[1], "cd "); isCd {
			dir = filepath.Join(dir, below)
			continue
		}
		cmd := exec.Command("sh", "-c", step[1])
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if conflicts := slices.Contains([]string{"git merge fast", "git nuif conflicts"}, step[1]); (err != nil) != conflicts {
			t.Fatalf("%s: %v\n%s", step[1], err, out)
		}
		for line := range strings.Lines(step[2]) {
			if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")).Match(out) {
				t.Errorf("%s lacks %q:\n%s", step[1], line, out)
			}
		}
	}
}
