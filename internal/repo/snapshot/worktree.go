package snapshot

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// WorkTree is the files on disk that Git tracks or would add. Those that a
// sparse checkout leaves out come from the index.
func (s *Source) WorkTree() (*Snapshot, error) {
	repo, err := s.repo()
	if err != nil {
		return nil, err
	}
	if repo.Root == "" {
		return nil, diag.New(git.NoWorkTree, "this repository has no work tree").WithRemedy("name a revision, as with --rev HEAD")
	}
	lister := repo.Recursively()
	snap := &Snapshot{Source: s, Name: "work tree", Root: repo.Root, unread: lister.Unread}
	snap.list = sync.OnceValues(func() ([]Entry, error) { return listWorkTree(repo, lister) })
	snap.find = func(path string) (Entry, error) {
		e, err := findOnDisk(repo.Root, path)
		if err != nil {
			if _, notSparse := os.Stat(filepath.Join(repo.GitDir, "info", "sparse-checkout")); notSparse == nil {
				return search(path, snap.list)
			}
		}
		return e, err
	}
	return snap, nil
}

// Folder is every file below dir, which need not be in a repository.
func Folder(dir string) *Snapshot {
	ctx := context.Background()
	return &Snapshot{
		Source: LazySource(ctx, dir, func() (*git.Repo, error) { return git.WorkTreeAround(ctx, dir) }, Offline),
		Name:   dir,
		Root:   dir,
		list:   sync.OnceValues(func() ([]Entry, error) { return listFolder(dir) }),
		find:   func(path string) (Entry, error) { return findOnDisk(dir, path) },
	}
}

// findOnDisk does not follow a committed symbolic link out of root.
func findOnDisk(root, path string) (Entry, error) {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return Entry{}, err
	}
	defer dir.Close()
	info, err := dir.Lstat(filepath.FromSlash(path))
	if err != nil {
		return Entry{}, err
	}
	if !info.Mode().IsRegular() {
		return Entry{}, fs.ErrNotExist
	}
	return Entry{Path: path, Size: info.Size(), ModTime: info.ModTime()}, nil
}

func listWorkTree(repo *git.Repo, lister *git.Recursive) ([]Entry, error) {
	var untracked []string
	var group errgroup.Group
	group.Go(func() (err error) {
		untracked, err = lister.ListUntracked()
		return err
	})
	tracked, err := lister.ListIndex()
	if err != nil {
		return nil, err
	}
	entries := statAll(repo.Root, slices.CompactFunc(tracked, func(a, b git.Entry) bool { return a.Path == b.Path }))
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var others []git.Entry
	for _, path := range untracked {
		// Git names a clone inside the work tree by its folder. Where Unreal looks for content, that is the project's too.
		if strings.HasSuffix(path, "/") && project.HoldsContent(path) {
			inside, err := listFolder(repo.Abs(path))
			if err != nil {
				return nil, err
			}
			for _, e := range inside {
				e.Path = path + e.Path
				entries = append(entries, e)
			}
		}
		others = append(others, git.Entry{Path: path})
	}
	return sorted(append(entries, statAll(repo.Root, others)...)), nil
}

// statAll returns the entries of those files that exist.
func statAll(root string, files []git.Entry) []Entry {
	entries := make([]Entry, len(files))
	_ = pipeline.Each(len(files), 0, func(i int) error {
		file := files[i]
		if info, err := os.Lstat(root + "/" + file.Path); err == nil && info.Mode().IsRegular() {
			entries[i] = Entry{Path: file.Path, Size: info.Size(), ModTime: info.ModTime()}
		} else if file.Sparse && file.Mode.Regular() {
			entries[i] = Entry{Path: file.Path, ID: file.ID}
		}
		return nil
	})
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Path == "" })
}

func listFolder(root string) ([]Entry, error) {
	var files []git.Entry
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.Name() == ".git" && d.IsDir():
			return fs.SkipDir
		case d.Type().IsRegular():
			files = append(files, git.Entry{Path: path})
		}
		return nil
	})
	return sorted(statAll(root, files)), err
}

func sorted(entries []Entry) []Entry {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries
}
