package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

const attributesName = ".gitattributes"

// WriteTeamAttributes adds the rules to the root's .gitattributes, and to each
// one below it that would outrank them. It returns the files, from the root.
func WriteTeamAttributes(repo *git.Repo, tx *journal.Transaction) ([]string, error) {
	wrong, err := WithoutTeamAttributes(repo)
	if err != nil {
		return nil, err
	}
	folders := make([]string, len(wrong))
	for i, file := range wrong {
		folders[i] = path.Dir(file)
	}
	var files []string
	for _, folder := range distinct(folders) {
		files = append(files, nearestRules(repo, folder))
	}
	files = distinct(files)
	for _, file := range files {
		text, err := readCommittedRules(repo, file)
		if err == nil {
			err = tx.WriteInside(file, journal.Bytes([]byte(withRules(text))))
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// readCommittedRules refuses a symbolic link, which Git does not follow either.
func readCommittedRules(repo *git.Repo, path string) (string, error) {
	file, err := repo.Inside(path)
	if err != nil {
		return "", err
	}
	return readRules(file)
}

func nearestRules(repo *git.Repo, folder string) string {
	for ; folder != "."; folder = path.Dir(folder) {
		if _, err := os.Lstat(repo.Abs(path.Join(folder, attributesName))); err == nil {
			break
		}
	}
	return path.Join(folder, attributesName)
}

func distinct(all []string) []string {
	slices.Sort(all)
	return slices.Compact(all)
}

const firstConfig = `version = 1

[check.severity]
# Deleting a package that others still use is a warning in a commit, and an error in CI.
"references.removed" = "ci"
`

// WriteTeamConfig gives a project that has no configuration its first one. It returns the file, if it wrote it.
func WriteTeamConfig(repo *git.Repo, tx *journal.Transaction) ([]string, error) {
	if _, err := os.Lstat(repo.Abs(config.FileName)); !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return []string{config.FileName}, tx.WriteInside(config.FileName, journal.Bytes([]byte(firstConfig)))
}
