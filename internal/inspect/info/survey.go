package info

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Survey adds up many packages. Both of its lists start with the class that has
// the most opaque bytes.
type Survey struct {
	Packages int `json:"packages"`
	Coverage
	// Assets groups whole packages by the class of their asset.
	Assets []*Class `json:"assets"`
	// Objects groups exports by their own class, and shows which layout to declare next.
	Objects    []*Class      `json:"objects"`
	Unreadable []*diag.Error `json:"unreadable"`
}

// Class is one row of a Survey.
type Class struct {
	Class    string `json:"class"`
	Packages int    `json:"packages"`
	Coverage
	// Largest is the largest opaque region, and LargestIn the file that has it.
	Largest   *Record `json:"largest,omitempty"`
	LargestIn string  `json:"largestIn,omitempty"`
}

// Open describes what a user typed: a path, "-" or REV:PATH.
func Open(source *snapshot.Source, arg string) (*Package, error) {
	pkg, err := source.OpenPackage(arg)
	if err != nil {
		return nil, err
	}
	defer pkg.Close()
	return Describe(pkg)
}

// Add surveys files, and every package below folders.
func Add(source *snapshot.Source, args []string) (*Survey, error) {
	files, err := expand(args)
	if err != nil {
		return nil, err
	}
	survey := &Survey{Coverage: Coverage{Decoded: 1}, Unreadable: []*diag.Error{}}
	assets, objects := classes{}, classes{}
	var lock sync.Mutex
	err = pipeline.Each(len(files), 0, func(i int) error {
		p, err := Open(source, files[i])
		lock.Lock()
		defer lock.Unlock()
		if err != nil {
			survey.Unreadable = append(survey.Unreadable, diag.From(err))
			return nil
		}
		survey.Packages++
		survey.add(p.Coverage)
		assets.add(p.Class, p, p.Coverage, "")
		for class, coverage := range p.byClass {
			objects.add(class, p, *coverage, class)
		}
		return nil
	})
	survey.Assets, survey.Objects = assets.ranked(), objects.ranked()
	slices.SortFunc(survey.Unreadable, func(a, b *diag.Error) int { return strings.Compare(a.File, b.File) })
	return survey, err
}

func expand(args []string) (files []string, err error) {
	for _, arg := range args {
		if !snapshot.IsFolder(arg) {
			files = append(files, arg)
			continue
		}
		entries, err := snapshot.Folder(arg).Packages()
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			files = append(files, filepath.Join(arg, filepath.FromSlash(entry.Path)))
		}
	}
	return files, nil
}

type classes map[string]*Class

// add counts a package's share in a class. Only the records of objects of class
// only count, unless that is "".
func (rows classes) add(class string, p *Package, coverage Coverage, only string) {
	row := rows[class]
	if row == nil {
		row = &Class{Class: class}
		rows[class] = row
	}
	row.Packages++
	row.add(coverage)
	for _, r := range p.Fidelity {
		if only != "" && r.Class != only {
			continue
		}
		if row.Largest == nil || r.Size > row.Largest.Size || r.Size == row.Largest.Size && p.File < row.LargestIn {
			row.Largest, row.LargestIn = &r, p.File
		}
	}
}

func (rows classes) ranked() []*Class {
	ranked := slices.AppendSeq([]*Class{}, maps.Values(rows))
	slices.SortFunc(ranked, func(a, b *Class) int {
		return cmp.Or(cmp.Compare(b.OpaqueBytes, a.OpaqueBytes), strings.Compare(a.Class, b.Class))
	})
	return ranked
}
