package resolve

import (
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Tree does to a set between two commits what a bare `resolve` does to the index, and
// returns the resulting tree. It fails on a package that needs a choice.
func Tree(set *unmerged.Set) (tree string, followed []follow.Rewrite, err error) {
	settings, err := set.Config()
	if err != nil {
		return "", nil, err
	}
	files := &treeFiles{set: set}
	if err := Each(set, Moves{}, func(c *Case) error { return c.put(files) }); err != nil {
		return "", nil, err
	}
	if tree, err = set.Repo.TreeWith(set.Tree, files.entries); err != nil {
		return "", nil, err
	}
	result, err := set.Source.Revision(tree)
	if err != nil {
		return "", nil, err
	}
	if followed, err = follow.Moves(set.History, settings.Schema(), result, nil, files); err != nil || len(followed) == 0 {
		return tree, nil, err
	}
	tree, err = set.Repo.TreeWith(set.Tree, files.entries)
	return tree, followed, err
}

// treeFiles stores blobs for a tree.
type treeFiles struct {
	set     *unmerged.Set
	entries []git.Entry
}

func (t *treeFiles) Put(path string, content *snapshot.File) error {
	e := git.Entry{Path: path}
	if content != nil {
		stored, err := t.set.Source.AsGitStores(path, content, t.inLFS(path))
		if err != nil {
			return err
		}
		if e.ID, err = t.set.Repo.WriteBlob(stored); err != nil {
			return err
		}
	}
	t.entries = append(t.entries, e)
	return nil
}

// inLFS reports whether a side keeps a path, or else any package that it changed, as a pointer.
func (t *treeFiles) inLFS(path string) bool {
	h := t.set.History
	versions := []git.Entry{h.At(h.Ours, path), h.At(h.Theirs, path)}
	for _, e := range append(versions, h.Work(git.Ours).Added...) {
		if e.ID != "" {
			pointer, _ := h.Source.Peek(e)
			return pointer.OID != ""
		}
	}
	return false
}
