package screenshot

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

const reportVersion = 1

// maxPairsAtOnce bounds memory: a pair of 4K images takes about 100 MB.
const maxPairsAtOnce = 8

// Report is the verdicts on a set of images.
type Report struct {
	Version int      `json:"version"`
	Passed  bool     `json:"passed"`
	Images  []Result `json:"images"`
}

// JudgeAll judges pairs in parallel.
func JudgeAll(pairs []Pair, o Options) *Report {
	r := &Report{Version: reportVersion, Images: make([]Result, len(pairs))}
	_ = pipeline.Each(len(pairs), min(runtime.GOMAXPROCS(0), maxPairsAtOnce), func(i int) error {
		r.Images[i] = pairs[i].Judge(o)
		return nil
	})
	r.Passed = r.Count(Passed) == len(pairs)
	return r
}

// Count is the number of images with a verdict.
func (r *Report) Count(s Status) int {
	n := 0
	for _, image := range r.Images {
		if image.Status == s {
			n++
		}
	}
	return n
}

// Summary counts the verdicts, as in "3 passed, 1 failed, 2 new".
func (r *Report) Summary() string {
	parts := []string{fmt.Sprintf("%d passed", r.Count(Passed))}
	add := func(n int, word Status) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, word))
		}
	}
	add(r.Count(Different)+r.Count(SizeDiffers)+r.Count(ConditionsDiffer), "failed")
	for _, s := range []Status{New, Missing, Unreadable} {
		add(r.Count(s), s)
	}
	return strings.Join(parts, ", ")
}

// WriteText prints each verdict with its measurements.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	for _, image := range r.Images {
		word := "FAIL"
		switch image.Status {
		case Passed:
			word = "ok"
		case New:
			word = "NEW"
		default:
		}
		fmt.Fprintf(&out, "%-4s %s: %s\n", word, plaintext.Line(image.Name), plaintext.Line(image.Headline()))
		if len(r.Images) > 1 && image.Status == Passed && image.Difference.Changed == 0 && len(image.Unrecorded) == 0 {
			continue
		}
		lines := image.Details()
		if image.Delta != nil && image.Delta.Path != "" {
			lines = append(lines, "delta image: "+image.Delta.Path)
		}
		for _, line := range lines {
			fmt.Fprintf(&out, "     %s\n", plaintext.Line(line))
		}
	}
	if len(r.Images) > 1 {
		fmt.Fprintln(&out, r.Summary())
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// SaveDeltas writes each delta image below dir, or with no dir beside its capture.
// There it also removes the delta that an earlier failure of a passing capture left.
func (r *Report) SaveDeltas(dir string) error {
	var errs []error
	for _, image := range r.Images {
		file := path.Join(filepath.ToSlash(dir), stem(image.Name)+deltaSuffix)
		if dir == "" {
			if image.Incoming == nil || !onDisk(image.Incoming.Path) {
				continue
			}
			file = stem(image.Incoming.Path) + deltaSuffix
			if image.Status == Passed {
				errs = append(errs, atomicfile.Remove(file))
				continue
			}
		}
		errs = append(errs, image.SaveDelta(file))
	}
	return errors.Join(errs...)
}

func onDisk(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// SaveDelta writes the delta image, if there is one.
func (r Result) SaveDelta(file string) error {
	if r.Delta == nil {
		return nil
	}
	if err := r.Delta.Save(file); err != nil {
		return err
	}
	r.Delta.Path = filepath.ToSlash(file)
	return nil
}

// Save writes the picture's data to a file, and makes its folder.
func (p *Picture) Save(file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, p.Data)
}

// Pictures returns those of the result's pictures that it has.
func (r Result) Pictures() []*Picture {
	return slices.DeleteFunc([]*Picture{r.Approved, r.Incoming, r.Delta}, func(p *Picture) bool { return p == nil })
}
