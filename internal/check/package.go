package check

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Summary reads the start of the package, once for all checks.
func (f *File) Summary() (*codec.Summary, error) {
	return parsed(f, "summary", snapshot.ReadSummary)
}

// Header reads the package's summary, tables and end, once for all checks.
func (f *File) Header() (*codec.Header, error) { return parsed(f, "header", snapshot.ReadHeader) }

// Document decodes the package, once for all checks. Do not change it.
func (f *File) Document() (*core.Document, error) { return parsed(f, "document", snapshot.Decode) }

func parsed[T any](f *File, key string, read func(*snapshot.File) (*T, error)) (*T, error) {
	return remember(&f.memory, key, func() (*T, error) {
		content, err := f.Content()
		if err != nil {
			return nil, err
		}
		return read(content)
	})
}
