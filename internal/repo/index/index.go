// Package index knows the header of every package in a snapshot: its asset, its
// size and what it refers to. Headers are cached under the Git directory, so a
// second run reads only the files that changed. Nothing is downloaded from LFS.
//
//	x, err := index.Build(snap)
//	graph := x.Graph(x.Layout.Owner("Content/Door.uasset"))
//	if door, ok := graph.Find("/Game/Door"); ok {
//		for _, edge := range graph.Referrers(door) { … }
//	}
package index

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

// State says whether a package's header is known.
type State uint8

const (
	// Known is a header that was read, now or earlier.
	Known State = iota
	// Missing content is behind an LFS pointer, or left out of a partial clone.
	Missing
	// Unreadable is a file that is damaged, cooked, too new or no package.
	Unreadable
)

// A Package is one file. Unless it is Known, nothing is known of its asset or its references.
type Package struct {
	Path  string
	State State
	// Problem says why it is Unreadable.
	Problem string
	// Size is that of the content, also behind a pointer. It is 0 for a blob that a partial clone lacks.
	Size int64
	// OID is set when the file is an LFS pointer.
	OID string
	// Streams is true if the package can bring in other levels, which it then names by soft references.
	Streams bool
	Asset

	references []reference
}

// Asset is what the asset registry's data says of a package's main asset.
type Asset struct {
	// Class has a module or package in front from 5.1 on.
	Object, Class string
	// Parent and NativeParent are a Blueprint's.
	Parent, NativeParent string
	// PrimaryType, PrimaryName and Bundles are the tags of the Asset Manager, as saved.
	PrimaryType, PrimaryName, Bundles string
}

func (a *Asset) fields() [7]*string {
	return [...]*string{&a.Object, &a.Class, &a.Parent, &a.NativeParent, &a.PrimaryType, &a.PrimaryName, &a.Bundles}
}

// IsLevel reports whether the file is a map.
func (p *Package) IsLevel() bool { return project.IsLevel(p.Path) }

// Pointer returns the LFS pointer that the file is, if OID is set.
func (p *Package) Pointer() lfs.Pointer { return lfs.Pointer{OID: p.OID, Size: p.Size} }

// A reference is a place in the table of strings, above the bits of a Kind.
type reference uint32

const kindBits = 4

func newReference(name uint32, kind Kind) reference {
	return reference(name<<kindBits | uint32(kind))
}

func (r reference) name() uint32 { return uint32(r) >> kindBits }
func (r reference) kind() Kind   { return Kind(r & (1<<kindBits - 1)) }

// An Index is the packages of one snapshot.
type Index struct {
	// Packages are in order of path.
	Packages []Package
	// Layout is the snapshot's projects.
	Layout *project.Layout
	// Opened is how many files the cache could not answer for.
	Opened int

	strings []string
}

// Build indexes a snapshot. A package that cannot be read is no error: its State says so.
// Neither is a cache that is damaged or cannot be written.
func Build(snap *snapshot.Snapshot) (*Index, error) {
	started := time.Now()
	file := cacheFile(snap)
	loaded := make(chan *cache, 1)
	go func() { loaded <- loadCache(file) }()
	all, err := snap.List()
	if err != nil {
		return nil, err
	}
	var entries []*snapshot.Entry
	paths := make([]string, len(all))
	for i := range all {
		if paths[i] = all[i].Path; project.IsPackage(paths[i]) {
			entries = append(entries, &all[i])
		}
	}
	x := &Index{Packages: make([]Package, len(entries)), Layout: project.Find(paths, snap.ReadText)}
	old := <-loaded

	r := &reader{snap: snap, table: table{strings: old.strings}}
	var opened, learned atomic.Int64
	// The workers often wait for the disk or for Git, and each may start a process.
	workers := min(2*runtime.GOMAXPROCS(0), 16, len(entries)/8+1)
	err = pipeline.Each(len(entries), workers, func(i int) (err error) {
		pkg, e := &x.Packages[i], entries[i]
		if at, ok := old.byKey[keyOf(e)]; ok && !r.arrived(&old.records[at].Package, e.Path) {
			*pkg = old.records[at].Package
		} else if *pkg, err = r.read(*e); err == nil {
			opened.Add(1)
			if lasts(pkg, e, started) {
				learned.Add(1)
			}
		}
		pkg.Path = e.Path
		return err
	})
	if err != nil {
		return nil, err
	}
	x.strings, x.Opened = r.table.strings, int(opened.Load())
	if file != "" && learned.Load() > 0 {
		_ = saveCache(file, x.strings, old.updated(x.Packages, entries, started))
		if repo, err := snap.Repo(); err == nil {
			repo.Share(file)
		}
	}
	return x, nil
}
