package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// BaselineFile is the baseline's path from the repository's root.
const BaselineFile = ".gitnuif-baseline.json"

const baselineVersion = 1

// Baseline lists the findings that a project had when it adopted the checks.
type Baseline []KnownFinding

// KnownFinding is what identifies a finding from run to run.
type KnownFinding struct {
	File    string    `json:"file,omitempty"`
	Check   string    `json:"check"`
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
	Detail  string    `json:"detail,omitempty"`
}

func knownAs(f Finding) KnownFinding {
	// JSON cannot hold invalid bytes.
	valid := func(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
	return KnownFinding{valid(f.File), f.Check, f.Code, valid(f.Message), valid(f.Detail)}
}

// loadBaseline reads the baseline in the scope's own files. Without one it is empty.
func loadBaseline(scope *Scope) (Baseline, error) {
	after, err := scope.After()
	if err != nil {
		return nil, err
	}
	text, err := after.ReadText(BaselineFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return parseBaseline(text)
}

func parseBaseline(text string) (Baseline, error) {
	var file struct {
		Version  int      `json:"version"`
		Findings Baseline `json:"findings"`
	}
	err := json.Unmarshal([]byte(text), &file)
	if file.Version > baselineVersion {
		return nil, diag.New(BadBaseline, "has version %d, and this program reads version %d", file.Version, baselineVersion).
			In(BaselineFile).WithRemedy("update git-nuif")
	}
	if err == nil && file.Version != baselineVersion {
		err = errors.New("has no valid version")
	}
	if err == nil {
		return file.Findings, nil
	}
	bad := diag.New(BadBaseline, "%w", err).In(BaselineFile).WithRemedy("fix it, or delete it and run `git nuif check --write-baseline`")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		bad = bad.At(1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), 0)
	}
	return nil, bad
}

// setAside moves an outcome's known findings to Known, and returns how many
// entries met none.
func (b Baseline) setAside(o *Outcome, scope *Scope) (unmet int) {
	listed := map[KnownFinding]bool{}
	for _, k := range b {
		if k.Check == o.Name {
			listed[k] = true
		}
	}
	if len(listed) == 0 {
		return 0
	}
	met := map[KnownFinding]bool{}
	o.Findings = slices.DeleteFunc(o.Findings, func(f Finding) bool {
		k := knownAs(f)
		if file := scope.Find(f.File); !listed[k] && file != nil && file.Moved {
			k.File = file.Old.Path
		}
		if !listed[k] {
			return false
		}
		met[k] = true
		o.Known = append(o.Known, f)
		return true
	})
	if slices.ContainsFunc(o.Findings, Finding.Inconclusive) {
		return 0
	}
	return len(listed) - len(met)
}

// Accept returns the scope's baseline renewed by a result, whose findings it makes
// known. Checks that did not run keep their entries, and so do files that got no verdict.
func Accept(scope *Scope, result *Result) (Baseline, error) {
	next, err := loadBaseline(scope)
	if err != nil {
		return nil, err
	}
	for _, o := range result.Checks {
		unjudged := map[string]bool{}
		for _, f := range o.Findings {
			unjudged[f.File] = unjudged[f.File] || f.Inconclusive()
		}
		next = slices.DeleteFunc(next, func(k KnownFinding) bool { return k.Check == o.Name && !unjudged[k.File] && !unjudged[""] })
		for _, f := range slices.Concat(o.Findings, o.Known) {
			if f.Severity != Notice && !unjudged[f.File] && !unjudged[""] {
				next = append(next, knownAs(f))
			}
		}
	}
	slices.SortFunc(next, func(a, b KnownFinding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Code, b.Code),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Detail, b.Detail))
	})
	for i := range result.Checks {
		o := &result.Checks[i]
		o.Findings, o.Known, o.Fixed = Tidy(append(o.Findings, o.Known...)), nil, 0
		next.setAside(o, scope)
	}
	return slices.Compact(next), nil
}

// Bytes is the baseline's file: one finding a line, so that it diffs and merges as text.
func (b Baseline) Bytes() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\"version\": %d, \"findings\": [\n", baselineVersion)
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, k := range b {
		_ = encoder.Encode(k) // Strings always encode.
		if i < len(b)-1 {
			out.Truncate(out.Len() - 1)
			out.WriteString(",\n")
		}
	}
	out.WriteString("]}\n")
	return out.Bytes()
}
