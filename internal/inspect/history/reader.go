// Package history reads the versions of packages that a repository holds, and
// answers from them: what each commit changed, and which commit last changed what.
//
// The git program resolves revisions and lists a path's commits. go-git reads the
// pairs of blobs, and `git cat-file --batch` stands in whenever it cannot.
package history

import (
	"path/filepath"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Reader opens versions of packages. It is safe for parallel use.
type Reader struct {
	Repo   *git.Repo
	Config *config.Config
	Schema *schema.Schema

	// source may download blobs, and local never downloads LFS content.
	source, local *snapshot.Source
	objects       objects
	downloads     downloads

	mu   sync.Mutex
	held map[git.Entry]*Version
}

// NewReader reads from repo, under the configuration of its work tree or else of HEAD.
func NewReader(repo *git.Repo, network snapshot.Network) (*Reader, error) {
	settings, err := config.InForce(snapshot.NewSource(repo, network))
	if err != nil {
		return nil, err
	}
	return ReaderWith(repo, network, settings), nil
}

// ReaderWith is NewReader under a given configuration.
func ReaderWith(repo *git.Repo, network snapshot.Network, settings *config.Config) *Reader {
	return &Reader{
		Repo: repo, Config: settings, Schema: settings.Schema(),
		source: snapshot.NewSource(repo, network), local: snapshot.NewSource(repo, snapshot.Offline),
		objects:   objects{dir: filepath.Join(repo.CommonDir, "objects")},
		downloads: downloads{allowed: network == snapshot.Download},
		held:      map[git.Entry]*Version{},
	}
}

// Close releases the files that the reader holds open.
func (r *Reader) Close() {
	r.objects.close()
	for _, v := range r.held {
		v.close()
	}
}

// Open opens a version through LFS. An entry without an ID is the work tree's file.
func (r *Reader) Open(e git.Entry) (*snapshot.File, error) {
	return r.follow(r.openRaw(e))
}

func (r *Reader) follow(f *snapshot.File, err error) (*snapshot.File, error) {
	if err != nil {
		return nil, err
	}
	if pointer, err := f.AsPointer(); err == nil {
		r.download(pointer)
	}
	return r.local.Follow(f)
}

func (r *Reader) openRaw(e git.Entry) (*snapshot.File, error) {
	name := r.Repo.Display(e.Path)
	if e.ID == "" {
		file, err := r.Repo.Inside(e.Path)
		if err != nil {
			return nil, err
		}
		return openOnDisk(file, name)
	}
	if data, found := r.objects.blob(e.ID); found {
		return snapshot.FromBytes(name, data), nil
	}
	return r.source.OpenRawBlob(e.ID, name)
}

// smallFile is the size up to which a file is read at once, and so is not held open.
const smallFile = 1 << 20

func openOnDisk(path, name string) (*snapshot.File, error) {
	f, err := snapshot.OpenPath(path)
	if err != nil {
		return nil, err
	}
	if f.Name = name; f.Size() > smallFile {
		return f, nil
	}
	defer f.Close()
	data, err := f.Bytes()
	return snapshot.FromBytes(name, data), err
}

// Header returns a version's header, or nil when it is absent or unreadable.
func (r *Reader) Header(e git.Entry) *codec.Header {
	if e.Path == "" {
		return nil
	}
	f, err := r.Open(e)
	if err != nil {
		return nil
	}
	defer f.Close()
	header, _ := snapshot.ReadHeader(f)
	return header
}

// Version is one state of a package, which all who hold it share.
type Version struct {
	git.Entry

	reader  *Reader
	holders int

	opening sync.Once
	stored  *snapshot.File
	openErr error

	decoding sync.Once
	decoded  *snapshot.Package
	err      error
}

// raw opens the version as it is stored, once.
func (v *Version) raw() (*snapshot.File, error) {
	v.opening.Do(func() { v.stored, v.openErr = v.reader.openRaw(v.Entry) })
	return v.stored, v.openErr
}

// Hold returns the version at an entry, and reads nothing yet. Release it after the
// last use of its Document. An entry without a Path is a package that does not exist.
func (r *Reader) Hold(e git.Entry) *Version {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.held[e]
	if v == nil {
		v = &Version{Entry: e, reader: r}
		r.held[e] = v
	}
	v.holders++
	return v
}

// Document decodes the version, once. It is nil for a package that does not exist.
func (v *Version) Document() (*core.Document, error) {
	v.decoding.Do(func() {
		if v.Path != "" {
			v.decoded, v.err = snapshot.From(v.reader.follow(v.raw()))
		}
	})
	if v.decoded == nil {
		return nil, v.err
	}
	return v.decoded.Document, nil
}

// Release ends one Hold.
func (v *Version) Release() {
	v.reader.mu.Lock()
	defer v.reader.mu.Unlock()
	if v.holders--; v.holders == 0 {
		delete(v.reader.held, v.Entry)
		v.close()
	}
}

func (v *Version) close() {
	if v.decoded != nil {
		_ = v.decoded.Close()
	}
	if v.stored != nil {
		_ = v.stored.Close()
	}
}
