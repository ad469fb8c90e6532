package journal

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/lfs"
)

// Version is the newest format of records. It adds Packs, and a record with none keeps to the
// first, which every release can read.
const (
	Version         = 2
	unpackedVersion = 1
)

// Record is what one command did.
type Record struct {
	Version int       `json:"version"`
	Number  int       `json:"number"`
	Time    time.Time `json:"time"`
	Command string    `json:"command"`
	Undone  bool      `json:"undone"`
	// Turn orders records by when they were last done or undone.
	Turn  int    `json:"turn"`
	Files []File `json:"files"`
	// Patch holds the operations that take the command back, where it gave any.
	Patch Content  `json:"patch,omitempty"`
	Index *Staging `json:"index,omitempty"`
	// Packs hold those of the files' contents that have no file of their own.
	Packs []Content `json:"packs,omitempty"`
	// Folder is that of the submodule that the command worked in, with a slash at its end. The paths in Patch start there.
	Folder string `json:"folder,omitempty"`
}

// storedRecord is a record on disk.
type storedRecord struct {
	Record
	// Quoted says that the paths are in Go's quotes, since JSON would lose those that are not UTF-8.
	Quoted bool `json:"quoted,omitempty"`
}

// withPaths returns a copy in which each path is changed.
func (r Record) withPaths(change func(string) string) Record {
	r.Files = slices.Clone(r.Files)
	for i := range r.Files {
		r.Files[i].Path = change(r.Files[i].Path)
	}
	if r.Index != nil {
		r.Index = &Staging{slices.Clone(r.Index.Paths), r.Index.Operation, slices.Clone(r.Index.Before)}
		for i := range r.Index.Paths {
			r.Index.Paths[i] = change(r.Index.Paths[i])
		}
		for i := range r.Index.Before {
			r.Index.Before[i].Path = change(r.Index.Before[i].Path)
		}
	}
	return r
}

// File is one file that a command wrote, made or removed.
type File struct {
	// Path is from the work tree's root, or absolute for a file outside it.
	Path   string  `json:"path"`
	Before Content `json:"before,omitempty"`
	After  Content `json:"after,omitempty"`
	// Mode is the permissions that the file had before.
	Mode os.FileMode `json:"mode,omitempty"`
	// Object is set when one version is this LFS object and the other its pointer. Neither is copied.
	Object *lfs.Pointer `json:"object,omitempty"`
}

// ends returns what a file holds before and after r lands.
func (r *Record) ends(f File) (from, to Content) {
	if r.Undone {
		return f.After, f.Before
	}
	return f.Before, f.After
}

func (r *Record) contents() []Content {
	all := append([]Content{r.Patch}, r.Packs...)
	for _, f := range r.Files {
		all = append(all, f.Before, f.After)
	}
	return all
}

// wellFormed reports whether each hash is one, since paths are made of them.
func (r *Record) wellFormed() bool {
	hashes := slices.DeleteFunc(r.contents(), func(c Content) bool { return c == "" })
	for _, f := range r.Files {
		if f.Object != nil {
			hashes = append(hashes, Content(f.Object.OID))
		}
	}
	return !slices.ContainsFunc(hashes, func(c Content) bool { return !lfs.ValidOID(string(c)) })
}

func (j *Journal) recordsPath() string { return filepath.Join(j.dir, "records") }

func (j *Journal) recordPath(number int) string {
	return filepath.Join(j.recordsPath(), strconv.Itoa(number)+".json")
}

// Records returns every record, the newest first.
func (j *Journal) Records() ([]Record, error) {
	entries, err := os.ReadDir(j.recordsPath())
	if err != nil {
		return nil, err
	}
	records := make([]Record, 0, len(entries))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			r, err := readRecord(filepath.Join(j.recordsPath(), entry.Name()))
			if err != nil {
				return nil, err
			}
			records = append(records, *r)
		}
	}
	slices.SortFunc(records, func(a, b Record) int { return cmp.Compare(b.Number, a.Number) })
	return records, nil
}

func readRecord(path string) (*Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var stored storedRecord
	err = json.Unmarshal(data, &stored)
	r := stored.Record
	if stored.Quoted {
		r = r.withPaths(func(quoted string) string {
			path, bad := strconv.Unquote(quoted)
			err = cmp.Or(err, bad)
			return path
		})
	}
	switch {
	case r.Version > Version:
		return nil, diag.New(TooNew, "has version %d, and this program reads version %d", r.Version, Version).
			In(path).WithRemedy("update git-nuif")
	case err != nil || r.Version < unpackedVersion || !r.wellFormed():
		return nil, diag.New(Damaged, "is not a record of the journal").In(path).WithRemedy("delete it")
	}
	return &r, nil
}

func (j *Journal) writeRecord(path string, r *Record) error {
	stored := storedRecord{Record: *r}
	quoted := r.withPaths(func(path string) string {
		stored.Quoted = stored.Quoted || !utf8.ValidString(path)
		return strconv.Quote(path)
	})
	if stored.Quoted {
		stored.Record = quoted
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	defer j.share(path)
	return atomicfile.WriteFile(path, append(data, '\n'))
}

// share lets the other users of a shared repository at a file of the journal.
func (j *Journal) share(path string) {
	if j.repo != nil {
		j.repo.Share(path)
	}
}

// next returns a number and a turn above all that are in use.
func next(records []Record) (number, turn int) {
	for _, r := range records {
		number, turn = max(number, r.Number), max(turn, r.Turn)
	}
	return number + 1, turn + 1
}
