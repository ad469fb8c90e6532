package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

const keptVersion = 1

// kept is the file that holds the picks of the merge that is under way.
type kept struct {
	Version int `json:"version"`
	// Merge tells this merge from one of the same commits that was aborted.
	Merge    string                 `json:"merge"`
	Packages map[string]keptPackage `json:"packages"`
}

type keptPackage struct {
	// Versions are the blobs of the base, ours and theirs for which the picks were made.
	Versions [3]string `json:"versions"`
	// Picks holds Git's name of a side for each conflict's ID.
	Picks threeway.Choices `json:"picks"`
}

func keptFile(repo *git.Repo) string { return filepath.Join(repo.GitDir, "nuif", "picks.json") }

// mergeUnderWay names the operation in which Git has stopped.
func mergeUnderWay(repo *git.Repo) string {
	operation, incoming := repo.Incoming()
	head, _ := repo.Resolve("HEAD")
	return fmt.Sprint(operation, " ", head, " ", incoming, " ", repo.StoppedAt().UnixMicro())
}

// readKept returns the picks of a merge. A file that cannot be understood is moved aside, and problem says so.
func readKept(file, merge string) (k kept, problem string, err error) {
	none := kept{keptVersion, merge, map[string]keptPackage{}}
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return none, "", nil
	} else if err != nil {
		return none, "", err
	}
	text, err := plaintext.Decode(data)
	if err == nil {
		err = json.Unmarshal([]byte(text), &k)
	}
	switch {
	case k.Version > keptVersion:
		problem = "were kept by a newer git-nuif"
	case err != nil || k.Version != keptVersion:
		problem = "are damaged"
	case k.Merge != merge || k.Packages == nil:
		return none, "", nil
	default:
		return k, "", nil
	}
	aside := file + ".unread"
	return none, fmt.Sprintf("The earlier picks %s, so this page starts without them. Their file is now %s.", problem, aside), atomicfile.Replace(file, aside)
}

func (k kept) write(file string) error {
	data, err := json.MarshalIndent(k, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if err == nil {
		err = atomicfile.WriteFile(file, append(data, '\n'))
	}
	return err
}

func versionsOf(s git.Stages) [3]string { return [3]string{s.Base.ID, s.Ours.ID, s.Theirs.ID} }

func (k kept) of(s git.Stages) threeway.Choices {
	picks := threeway.Choices{}
	if p := k.Packages[s.Path]; p.Versions == versionsOf(s) {
		for id, side := range p.Picks {
			if side == threeway.Ours || side == threeway.Theirs {
				picks[id] = side
			}
		}
	}
	return picks
}

func (k kept) set(s git.Stages, picks threeway.Choices) {
	if k.Packages[s.Path] = (keptPackage{versionsOf(s), picks}); len(picks) == 0 {
		delete(k.Packages, s.Path)
	}
}
