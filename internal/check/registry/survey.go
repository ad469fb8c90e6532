package registry

import (
	"errors"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Unread is a package whose versions are not known.
type Unread struct {
	Path string `json:"path"`
	Err  error  `json:"-"`
}

// Survey reads the summary of each entry.
func Survey(files *snapshot.Snapshot, entries []snapshot.Entry) (packages []Package, unread []Unread) {
	all, errs := make([]Package, len(entries)), make([]error, len(entries))
	_ = pipeline.Each(len(entries), 0, func(i int) error {
		read := func(f *snapshot.File) (Package, error) { return ReadPackage(entries[i].Path, f) }
		all[i], errs[i] = snapshot.Once(read)(files.OpenEntry(entries[i]))
		return nil
	})
	for i, err := range errs {
		if err == nil {
			packages = append(packages, all[i])
		} else {
			unread = append(unread, Unread{entries[i].Path, err})
		}
	}
	return packages, unread
}

// ReadPackage reads the versions of one package. Of one that is newer than this program, those are its file versions.
func ReadPackage(path string, f *snapshot.File) (Package, error) {
	summary, err := codec.ReadSummary(f, f.Size())
	if e, ok := errors.AsType[*codec.Error](err); ok && e.Kind == codec.TooNew {
		return Package{path, e.Versions}, nil
	} else if err != nil {
		return Package{}, err
	}
	return Package{path, summary.Versions}, nil
}
