package main

import (
	"context"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

const workspaceKey = "workspace"

// workspace is the folder that the program runs in. No other code decides which repository is meant.
type workspace struct {
	dir  string
	repo func() (*git.Repo, error)
}

func newWorkspace(ctx context.Context, dir string) *workspace {
	return &workspace{dir, sync.OnceValues(func() (*git.Repo, error) { return git.Open(ctx, dir) })}
}

func workspaceOf(c *cli.Context) *workspace {
	w, _ := c.App.Metadata[workspaceKey].(*workspace)
	return w
}

func repoOf(c *cli.Context) (*git.Repo, error) { return workspaceOf(c).repo() }

func workTreeOf(c *cli.Context) (*git.Repo, error) {
	repo, err := repoOf(c)
	if err != nil {
		return nil, err
	}
	return repo, repo.NeedWorkTree()
}

// sourceOf opens what the user names, also outside a repository.
func sourceOf(c *cli.Context, network snapshot.Network) *snapshot.Source {
	return snapshot.LazySource(c.Context, workspaceOf(c).dir, workspaceOf(c).repo, network)
}

// enterProject makes a command that starts in a submodule work on the project that the submodule is part of.
func enterProject(c *cli.Context) {
	w := workspaceOf(c)
	own := w.repo
	w.repo = sync.OnceValues(func() (*git.Repo, error) {
		repo, err := own()
		if err != nil {
			return nil, err
		}
		return snapshot.ProjectRepo(repo), nil
	})
}
