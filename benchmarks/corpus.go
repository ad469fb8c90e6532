package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-nuif/git-nuif/core/codec"
)

const (
	kilobyte = 1 << 10
	megabyte = 1 << 20
)

type file struct {
	path string
	size int64
}

// files lists what a pattern matches in the corpora, with a size within bounds.
func (b *bench) files(pattern string, least, most int64) ([]file, error) {
	var files []file
	for _, corpus := range b.corpora {
		paths, err := filepath.Glob(filepath.Join(corpus, pattern))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && least <= info.Size() && info.Size() <= most {
				files = append(files, file{path, info.Size()})
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the corpus has no %s of %d to %d bytes", pattern, least, most)
	}
	return files, nil
}

const anyPackage = "packages/*/*.u*"

// blueprint returns the Blueprint with placed nodes that is nearest to a size.
func (b *bench) blueprint(size int64) (file, error) {
	files, err := b.files(anyPackage, size/2, size*2)
	if err != nil {
		return file{}, err
	}
	distance := func(f file) int64 { return max(f.size-size, size-f.size) }
	slices.SortStableFunc(files, func(f, g file) int { return cmp.Compare(distance(f), distance(g)) })
	for _, f := range files {
		data, err := os.ReadFile(f.path)
		if err != nil {
			return file{}, err
		}
		if doc, err := codec.DecodeBytes(data); err == nil && doc.ClassName(doc.Asset()) == "Blueprint" && bytes.Contains(data, []byte("NodePosX")) {
			return f, nil
		}
	}
	return file{}, errors.New("the corpus has no Blueprint of about the right size")
}

// sibling is the file of another name beside a package, with the same extension.
func sibling(path, name string) string {
	return filepath.Join(filepath.Dir(path), name+filepath.Ext(path))
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}
