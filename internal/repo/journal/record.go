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

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/lfs"
)

// Version is the format of records.
const Version = 1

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
	all := []Content{r.Patch}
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
	var r Record
	err = json.Unmarshal(data, &r)
	switch {
	case r.Version > Version:
		return nil, diag.New(TooNew, "has version %d, and this program reads version %d", r.Version, Version).
			In(path).WithRemedy("update git-nuif")
	case err != nil || r.Version != Version || !r.wellFormed():
		return nil, diag.New(Damaged, "is not a record of the journal").In(path).WithRemedy("delete it")
	}
	return &r, nil
}

func writeRecord(path string, r *Record) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(path, append(data, '\n'))
}

// next returns a number and a turn above all that are in use.
func next(records []Record) (number, turn int) {
	for _, r := range records {
		number, turn = max(number, r.Number), max(turn, r.Turn)
	}
	return number + 1, turn + 1
}
