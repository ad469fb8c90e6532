// Package partial turns LFS pointers in a work tree into the packages that some
// assets need, and back. A list under the Git directory remembers which assets
// are loaded, so that a file that two of them need stays until both are unloaded.
package partial

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// Codes of this package's errors and notes.
const (
	ListDamaged diag.Code = "assets.loaded-list-damaged"
	NotLoaded   diag.Code = "assets.not-loaded"
	NotExamined diag.Code = "assets.not-examined"
)

const listVersion = 1

// Request names assets as a user does.
type Request struct {
	// Project is as assets.Open takes it.
	Project                string
	Assets, Types, Bundles []string
}

func (r Request) open(repo *git.Repo) (*assets.Model, error) {
	snap, err := snapshot.NewSource(repo, snapshot.Offline).WorkTree()
	if err != nil {
		return nil, err
	}
	return assets.Open(snap, r.Project, repo.Prefix)
}

// Loaded is one entry of the list.
type Loaded struct {
	// Project is the project's folder.
	Project string `json:"project"`
	// Asset is an id or a package's name.
	Asset   string   `json:"asset"`
	Bundles []string `json:"bundles,omitempty"`
	Soft    bool     `json:"soft,omitempty"`
}

// Cells makes it a table.Row.
func (l Loaded) Cells() []table.Cell {
	references := ""
	if l.Soft {
		references = "soft too"
	}
	return []table.Cell{table.Text("asset", l.Asset), table.Text("bundles", strings.Join(l.Bundles, " ")), table.Text("references", references)}
}

type list struct {
	Version int      `json:"version"`
	Loaded  []Loaded `json:"loaded"`
}

func listFile(repo *git.Repo) string { return filepath.Join(repo.GitDir, "nuif", "loaded.json") }

func readList(repo *git.Repo) (*list, error) {
	data, err := os.ReadFile(listFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return &list{Version: listVersion}, nil
	} else if err != nil {
		return nil, err
	}
	var l list
	if json.Unmarshal(data, &l) != nil || l.Version != listVersion {
		return nil, diag.New(ListDamaged, "is damaged, or from a later git-nuif").In(listFile(repo)).
			WithRemedy("delete it, and load the assets again")
	}
	return &l, nil
}

func (l *list) write(repo *git.Repo, tx *journal.Transaction) error {
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	return tx.Write(listFile(repo), journal.Bytes(append(data, '\n')))
}

// of returns the entries of a model's project.
func (l *list) of(m *assets.Model) []Loaded {
	return slices.DeleteFunc(slices.Clone(l.Loaded), func(e Loaded) bool { return e.Project != m.Project.Dir })
}

func (l *list) replace(m *assets.Model, entries []Loaded) {
	l.Loaded = append(slices.DeleteFunc(l.Loaded, func(e Loaded) bool { return e.Project == m.Project.Dir }), entries...)
}

// wants returns what entries ask for, and the names that mean nothing in the model.
func wants(m *assets.Model, entries []Loaded) (found []assets.Want, unknown []string) {
	for _, e := range entries {
		if s, err := m.Subject(e.Asset, ""); err == nil && m.NeedFile(s) == nil {
			found = append(found, assets.Want{Subject: s, Bundles: e.Bundles, Soft: e.Soft})
		} else {
			unknown = append(unknown, e.Asset)
		}
	}
	return found, unknown
}

// List reports the loaded assets of a project.
func List(repo *git.Repo, project string) (*assets.Report[Loaded], error) {
	m, l, err := Request{Project: project}.begin(repo)
	if err != nil {
		return nil, err
	}
	return newReport(m, l.of(m), plaintext.Count(len(l.of(m)), "loaded asset")+"."), nil
}

func (r Request) begin(repo *git.Repo) (*assets.Model, *list, error) {
	l, err := readList(repo)
	if err != nil {
		return nil, nil, err
	}
	m, err := r.open(repo)
	return m, l, err
}

// newReport leaves out the note on missing content, which is the purpose of a partial checkout.
func newReport[R table.Row](m *assets.Model, rows []R, summary ...string) *assets.Report[R] {
	report := assets.NewReport(m, rows, summary...)
	report.Prediction = ""
	report.Notes = slices.DeleteFunc(report.Notes, func(n assets.Note) bool { return n.Code == assets.CodeContentMissing })
	return report
}
