package hooks

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// mostAnnounced keeps the list short enough for a GUI's dialog.
const mostAnnounced = 20

// announcePull names what the merge or rebase that has just ended did to packages.
func announcePull(repo *git.Repo, call Call, w io.Writer) error {
	switch {
	case call.Hook == PostMerge && slices.Equal(call.Args, []string{"1"}):
		// A squash is staged, and not committed.
		return announce(repo, git.Comparison{Staged: true}, w)
	case call.Hook == PostMerge, call.Hook == PostRewrite && slices.Contains(call.Args, "rebase"):
		if pulls := repo.Pulls(); len(pulls) > 0 {
			return announce(repo, git.Comparison{Revisions: []string{pulls[0].Before, pulls[0].After}}, w)
		}
	}
	return nil
}

// announce names the packages of which a running editor may hold an old copy. It reads no content.
func announce(repo *git.Repo, pulled git.Comparison, w io.Writer) error {
	changes, err := repo.Recursively().Changes(pulled)
	if err != nil {
		return err
	}
	var lines []string
	for _, c := range changes {
		// An external actor is reloaded with its level. No editor holds any other new package.
		level := project.LevelOf(c.Path())
		if !project.IsPackage(c.Path()) || c.Status == 'A' && level == "" {
			continue
		}
		line := plaintext.Line(repo.Suggest(cmp.Or(level, c.Path())))
		if c.Status == 'D' && level == "" {
			line += " (deleted)"
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	if lines = slices.Compact(lines); len(lines) == 0 {
		return nil
	}
	fmt.Fprintf(w, "git nuif: if Unreal Editor is open, restart it or reload %s before you save:\n", plaintext.Count(len(lines), "package"))
	for _, line := range lines[:min(len(lines), mostAnnounced)] {
		fmt.Fprintln(w, "  "+line)
	}
	if len(lines) > mostAnnounced {
		fmt.Fprintf(w, "  and %d more\n", len(lines)-mostAnnounced)
	}
	return nil
}
