package screenshot

import (
	"errors"
	"io"
	"io/fs"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Opener opens a file by name, through LFS. A Snapshot's Open is one.
type Opener func(name string) (*snapshot.File, error)

// Location is where an image is, or would be. The zero value has no image.
type Location struct {
	Open Opener
	Path string
}

// Read reads the image and its sidecar. It returns nil if there is no image.
func (l Location) Read() (*Shot, error) {
	if l.Path == "" {
		return nil, nil
	}
	image, err := l.readIfPresent(l.Path)
	if image == nil {
		return nil, err
	}
	shot := &Shot{Path: l.Path, Image: image}
	if l.Path != "-" {
		shot.Sidecar, err = l.readIfPresent(SidecarPath(l.Path))
	}
	return shot, err
}

func (l Location) readIfPresent(name string) ([]byte, error) {
	f, err := l.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if f.Size() > maxFileBytes {
		return nil, diag.New(Unreadable.Code(), "%d bytes is too large for a screenshot", f.Size()).In(name)
	}
	data := make([]byte, f.Size())
	if _, err := io.ReadFull(f.Reader(), data); err != nil {
		return nil, diag.From(err).In(name)
	}
	return data, nil
}

// Pair is an image and its ground truth.
type Pair struct {
	Name               string
	Approved, Incoming Location
}

// Judge reads both images and compares them.
func (p Pair) Judge(o Options) Result {
	approved, err := p.Approved.Read()
	if err != nil {
		return unreadable(p.Name, err)
	}
	incoming, err := p.Incoming.Read()
	if err != nil {
		return unreadable(p.Name, err)
	}
	if approved == nil && incoming == nil {
		return unreadable(p.Name, diag.New(diag.FileNotFound, "%w", fs.ErrNotExist).In(p.Incoming.Path))
	}
	return Judge(p.Name, approved, incoming, o)
}
