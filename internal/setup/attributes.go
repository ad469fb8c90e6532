package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// rules leave "filter" and "lockable" to the lines above them. The merge
// attribute is exactly "binary" because GitHub Desktop takes any other
// conflicted LFS pointer for resolved.
const rules = `# git-nuif: diff and merge Unreal packages. Keep this below other rules for them.
*.uasset diff=nuif merge=binary -text
*.umap diff=nuif merge=binary -text
.gitnuif-versions.toml merge=nuif-versions
`

// withoutRules removes the rules where they stand together, with their comment.
func withoutRules(text string) string {
	return strings.NewReplacer(rules, "", strings.ReplaceAll(rules, "\n", "\r\n"), "").Replace(text)
}

// withRules puts the rules last, where they win, in the file's own line ends.
func withRules(text string) string {
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	text = withoutRules(text)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += lineEnd
	}
	return text + strings.ReplaceAll(rules, "\n", lineEnd)
}

// readRules keeps a file's bytes as they are, since it is written back.
func readRules(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if slices.Contains(data, 0) {
		return "", diag.New(UnreadableRules, "is saved as UTF-16, so Git ignores all of it").In(path).WithRemedy("save it as UTF-8")
	}
	return string(data), err
}

// attributesFile is the target's own: info/attributes, which outranks the
// committed files, or the global one, which they outrank.
func (t Target) attributesFile() (string, error) {
	if t.Scope == git.Local {
		return t.Repo.GitPath("info/attributes")
	}
	return t.Repo.GlobalAttributesFile()
}

func (t Target) editAttributes(done []string, edit func(string) string, report string) ([]string, error) {
	path, err := t.attributesFile()
	if err != nil {
		return done, err
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	before, err := readRules(path)
	after := edit(before)
	switch {
	case err != nil || after == before:
		return done, err
	case after == "":
		err = atomicfile.Remove(path)
	default:
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = atomicfile.WriteFile(path, []byte(after))
		}
	}
	if err != nil {
		return done, err
	}
	return append(done, report+path), nil
}

// trackedPackages lists the index's packages.
func trackedPackages(repo *git.Repo) ([]string, error) {
	entries, err := repo.ListIndex()
	var paths []string
	for _, e := range entries {
		if project.IsPackage(e.Path) {
			paths = append(paths, e.Path)
		}
	}
	return slices.Compact(paths), err
}

// withoutAttributes lists the packages that would not reach the drivers by the
// rules that judge sees. Two paths stand for the packages yet to be made.
func withoutAttributes(repo, judge *git.Repo) ([]string, error) {
	paths, err := trackedPackages(repo)
	if err != nil {
		return nil, err
	}
	folder := "Content/"
	if holder, _ := repo.Holding(folder); holder != repo {
		// A submodule has rules of its own.
		folder = ""
	}
	paths = append(paths, folder+"New.uasset", folder+"New.umap")
	attributes, err := judge.Attributes(paths, "diff", "merge")
	return slices.DeleteFunc(paths, func(path string) bool {
		// Patterns mind letter case, and no rule can list every spelling.
		ext := filepath.Ext(path)
		return ext != strings.ToLower(ext) || attributes[path]["diff"] == ToolName && attributes[path]["merge"] == "binary"
	}), err
}

// WithoutTeamAttributes judges by the work tree's .gitattributes files alone.
func WithoutTeamAttributes(repo *git.Repo) ([]string, error) {
	stranger, err := repo.Stranger()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stranger.GitDir)
	return withoutAttributes(repo, stranger)
}
