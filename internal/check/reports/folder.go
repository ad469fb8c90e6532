package reports

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/screenshot"
)

// BadReport is the code for a report that cannot be read back.
const BadReport diag.Code = "check.bad-report"

// The files of a report's folder.
const (
	jsonFile  = "report.json"
	htmlFile  = "index.html"
	junitFile = "junit.xml"
)

// Save writes the report to a folder, in every format. Screenshots are saved
// beside the JSON, so that a combined page can show them.
func (r *Report) Save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return diag.From(err)
	}
	for _, p := range r.pictures() {
		if p.Data == nil {
			continue
		}
		extension := ".jpg"
		if bytes.HasPrefix(p.Data, []byte("\x89PNG")) {
			extension = ".png"
		}
		sum := sha256.Sum256(p.Data)
		p.File = fmt.Sprintf("screenshots/%x%s", sum[:12], extension)
		file, err := git.Below(dir, p.File)
		if err == nil {
			err = p.Save(file)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(
		atomicfile.Write(filepath.Join(dir, htmlFile), r.WriteHTML),
		atomicfile.Write(filepath.Join(dir, junitFile), r.WriteJUnit),
		atomicfile.Write(filepath.Join(dir, jsonFile), func(w io.Writer) error { return plaintext.WriteJSON(w, "", r) }),
	)
}

func (r *Report) pictures() []*screenshot.Picture {
	var pictures []*screenshot.Picture
	for _, o := range r.Checks {
		for _, f := range slices.Concat(o.Findings, o.Known) {
			if f.Screenshot != nil {
				pictures = append(pictures, f.Screenshot.Pictures()...)
			}
		}
	}
	return pictures
}

// Load reads a saved report, given its folder or its JSON file.
func Load(name string) (*Report, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, jsonFile)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, diag.From(err)
	}
	r, err := parse(data)
	if err != nil {
		return nil, diag.New(BadReport, "%w", err).In(name).WithRemedy("give folders that this git-nuif wrote with `check --report`")
	}
	folder, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return nil, diag.From(err)
	}
	defer folder.Close()
	for _, p := range r.pictures() {
		// Without its pictures a finding still stands.
		p.Data, _ = folder.ReadFile(p.File)
		p.File = ""
	}
	return r, nil
}

func parse(data []byte) (*Report, error) {
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	var r Report
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, err
	}
	if r.Version != version || r.Scope.Kind == "" {
		return nil, fmt.Errorf("is not a report of checks in version %d", version)
	}
	if r.Shard != (check.Shard{}) && (r.Shard.Index < 1 || r.Shard.Index > r.Shard.Count) {
		return nil, fmt.Errorf("%s is not a shard", r.Shard)
	}
	for _, f := range r.Findings() {
		if !slices.Contains([]check.Severity{check.Error, check.Warning, check.Notice}, f.Severity) {
			return nil, fmt.Errorf("%q is not a severity", f.Severity)
		}
	}
	return &r, nil
}
