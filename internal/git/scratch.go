package git

import (
	"os"
	"path/filepath"
	"slices"
)

// withScratchIndex hands use the repository with an empty index that lasts only for the call.
func (r *Repo) withScratchIndex(use func(scratch *Repo) error) error {
	dir, err := os.MkdirTemp("", "git-nuif-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return use(&Repo{ctx: r.ctx, Root: r.Root, dir: r.dir, foreign: r.foreign, env: append(slices.Clip(r.env), "GIT_INDEX_FILE="+filepath.Join(dir, "index"))})
}

// plainIndex are the options under which Git writes an index as one file, and nothing beside it.
func plainIndex() []string {
	return []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "index.sparse=false"}
}

// withIndexOf hands use the repository with a temporary index that holds a tree.
func (r *Repo) withIndexOf(tree string, use func(scratch *Repo) error) error {
	return r.withScratchIndex(func(scratch *Repo) error {
		if err := scratch.run(append(plainIndex(), "read-tree", "--no-sparse-checkout", tree)...); err != nil {
			return err
		}
		return use(scratch)
	})
}

// WithScratchObjects hands use the repository with a temporary folder for the objects that it writes.
func (r *Repo) WithScratchObjects(use func(scratch *Repo) error) error {
	dir, err := os.MkdirTemp("", "git-nuif-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Mkdir(filepath.Join(dir, "info"), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "info", "alternates"), []byte(filepath.Join(r.CommonDir, "objects")+"\n"), 0o666); err != nil {
		return err
	}
	return use(&Repo{ctx: r.ctx, Root: r.Root, dir: r.dir, foreign: r.foreign, env: append(slices.Clip(r.env), "GIT_OBJECT_DIRECTORY="+dir)})
}

// TreeWith returns a tree with some regular files replaced. An entry with no ID removes
// its path, and of two for one path the later counts.
func (r *Repo) TreeWith(tree string, files []Entry) (id string, err error) {
	entries := slices.Clone(files)
	for i := range entries {
		if entries[i].Mode = "100644"; entries[i].ID == "" {
			entries[i].Mode, entries[i].ID = "0", tree
		}
	}
	err = r.withIndexOf(tree, func(scratch *Repo) (err error) {
		if err = scratch.SetIndex(nil, entries); err == nil {
			id, err = scratch.line("write-tree")
		}
		return err
	})
	return id, err
}
