package screenshot

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Approval is one capture that became ground truth.
type Approval struct {
	// Path is the ground truth's, from the repository's root.
	Path string `json:"path"`
	// Was is the capture's verdict before.
	Was Status `json:"was"`
}

// Approve approves captures as a user named them: the two arguments of
// Pairs, one capture or folder of the repository's suites, or nothing for all of those.
//
// In a folder, captures that pass are left alone, so that noise makes no commit.
// Either every file is written and staged, in one step that undo takes back, or none is.
func Approve(repo *git.Repo, args []string) ([]Approval, error) {
	tx, err := journal.BeginIn(repo, strings.Join(append([]string{"screenshot approve"}, args...), " "))
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	pairs, err := pairsToApprove(repo, args)
	if err != nil {
		return nil, err
	}
	named := len(args) > 0 && IsImage(args[len(args)-1])
	approvals := []Approval{}
	for _, p := range pairs {
		was, err := approve(tx, repo, p, named)
		if err != nil {
			return nil, err
		}
		if was != "" {
			approvals = append(approvals, Approval{p.Approved.Path, was})
		}
	}
	return approvals, tx.Commit()
}

// pairsToApprove gives each ground truth's path from the root.
func pairsToApprove(repo *git.Repo, args []string) ([]Pair, error) {
	tree, err := snapshot.NewSource(repo, snapshot.Download).WorkTree()
	if err != nil {
		return nil, err
	}
	var pairs []Pair
	if len(args) == 2 {
		if snapshot.NamesRevision(args[0]) {
			return nil, diag.New(diag.Usage, "a ground truth must be a file of the work tree").In(args[0])
		}
		pairs, err = Pairs(snapshot.NewSource(repo, snapshot.Download), args[0], args[1])
	} else {
		pairs, err = capturedPairs(repo, tree, args)
	}
	for i := 0; i < len(pairs) && err == nil; i++ {
		name := pairs[i].Approved.Path
		if len(args) < 2 {
			name = repo.Abs(name)
		}
		// Rel refuses a path that leads out of the work tree.
		name, err = repo.Rel(name)
		pairs[i].Approved = Location{tree.Open, name}
	}
	return pairs, err
}

// capturedPairs returns the pairs of the repository's suites, or those whose capture is at or below args[0].
func capturedPairs(repo *git.Repo, tree *snapshot.Snapshot, args []string) ([]Pair, error) {
	settings, err := config.Load(tree)
	if err != nil {
		return nil, err
	}
	files, err := tree.List()
	if err != nil {
		return nil, err
	}
	var all []Pair
	var folders []string
	for _, suite := range Suites(settings.Screenshots, files) {
		pairs, captured, err := suite.Pairs(tree, repo.Root)
		if err != nil {
			return nil, err
		}
		if captured {
			all = append(all, pairs...)
		}
		folders = append(folders, suite.Incoming)
	}
	none := diag.New(NoImages, "there is no capture in %s", strings.Join(folders, " or "))
	if len(args) == 1 {
		chosen, err := repo.Rel(args[0])
		if err != nil {
			return nil, err
		}
		all = slices.DeleteFunc(all, func(p Pair) bool {
			return path.Clean(chosen) != "." && !strings.HasPrefix(p.Incoming.Path+"/", chosen+"/")
		})
		none = diag.New(NoImages, "is no capture in %s", strings.Join(folders, " or ")).In(args[0])
	}
	if len(all) == 0 {
		return nil, none.WithRemedy("name both sides: `git nuif screenshot approve APPROVED INCOMING`")
	}
	return all, nil
}

// approve returns the verdict that it overruled, or "" if it changed nothing.
func approve(tx *journal.Transaction, repo *git.Repo, p Pair, evenIfPassing bool) (Status, error) {
	incoming, err := p.Incoming.Read()
	if incoming == nil || err != nil {
		return "", err
	}
	capture, err := incoming.open()
	if err != nil {
		return "", err
	}
	old, err := p.Approved.Read()
	if err != nil {
		return "", err
	}
	was := Judge(p.Name, old, incoming, Options{}).Status
	if was == Passed && (!evenIfPassing || bytes.Equal(old.Image, incoming.Image)) {
		return "", nil
	}

	write := func(file string, data []byte) error {
		tx.Stage(file)
		return tx.WriteInside(file, journal.Bytes(data))
	}
	if capture.sidecar != nil {
		// A team may commit an image's settings before the image.
		file := SidecarPath(p.Approved.Path)
		data, err := p.Approved.readIfPresent(file)
		if err != nil {
			return "", err
		}
		committed, err := parseSidecar(data)
		if err != nil {
			return "", diag.New(Unreadable.Code(), "%w", err).In(file)
		}
		if data, err = approvedSidecar(committed, capture.sidecar); err == nil {
			err = write(file, data)
		}
		if err != nil {
			return "", err
		}
	}
	return was, write(p.Approved.Path, incoming.Image)
}
