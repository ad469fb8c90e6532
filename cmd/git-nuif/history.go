package main

import (
	"os"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// This file holds what the commands that read history share.

func offlineFlag() cli.Flag {
	return &cli.BoolFlag{Name: "offline", Usage: "download no missing LFS content (also with GIT_LFS_SKIP_SMUDGE=1)"}
}

func withHistory(action func(*cli.Context, *history.Reader) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		skipsSmudge, _ := strconv.ParseBool(os.Getenv("GIT_LFS_SKIP_SMUDGE"))
		r, err := history.NewReader(sourceOf(c, snapshot.Network(!c.Bool("offline") && !skipsSmudge)), config.InForce)
		if err != nil {
			return err
		}
		defer r.Close()
		return action(c, r)
	}
}

func focusFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "object", Usage: "only the node, actor, component, variable or row with this `NAME`"},
		&cli.StringFlag{Name: "property", Usage: "only the property or pin with this `NAME`; Location/X goes deeper"},
	}
}

func focusOf(c *cli.Context) history.Focus {
	return history.ParseFocus(c.String("object"), c.String("property"))
}

// revisionsAndPath takes the one package out of the arguments, wherever it stands.
func revisionsAndPath(c *cli.Context, repo *git.Repo) (revisions []string, path string, err error) {
	revisions, paths, separated := splitArguments(c)
	if !separated {
		paths = slices.DeleteFunc(slices.Clone(revisions), func(word string) bool { return !project.IsPackage(word) })
		revisions = slices.DeleteFunc(revisions, project.IsPackage)
	}
	if len(paths) != 1 || !project.IsPackage(paths[0]) {
		return nil, "", usageError(c, "expected the path of one .uasset or .umap file")
	}
	if len(revisions) == 0 && snapshot.NamesRevision(paths[0]) {
		return repo.SplitRevisionPath(paths[0])
	}
	path, err = repo.Rel(paths[0])
	return revisions, path, err
}
