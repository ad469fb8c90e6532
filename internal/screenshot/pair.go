package screenshot

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// NoImages is the code for folders with nothing to compare.
const NoImages diag.Code = "screenshot.no-images"

const deltaSuffix = ".delta.png"

// IsShot reports whether a file in a screenshot folder is one to compare.
// Names that start with "._" are what macOS leaves on other file systems.
func IsShot(name string) bool {
	return IsImage(name) && !strings.HasSuffix(name, deltaSuffix) && !strings.HasPrefix(path.Base(name), "._")
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Pairs matches what a user typed: two images, an image with a folder, or two
// folders. An image can be REV:PATH, and the approved side need not exist yet.
func Pairs(source *snapshot.Source, approved, incoming string) ([]Pair, error) {
	open := source.OpenArgument
	approved, incoming = filepath.ToSlash(approved), filepath.ToSlash(incoming)
	truth, err := os.Stat(approved)
	approvedIsFolder := err == nil && truth.IsDir() || err != nil && !IsImage(approved) && approved != "-"

	info, err := os.Stat(incoming)
	if err != nil && incoming != "-" && !snapshot.NamesRevision(incoming) {
		return nil, diag.From(err)
	}
	if err != nil || !info.IsDir() {
		name := path.Base(incoming[strings.LastIndexByte(incoming, ':')+1:])
		if approvedIsFolder {
			approved = path.Join(approved, name)
		}
		return []Pair{{name, Location{open, approved}, Location{open, incoming}}}, nil
	}
	if !approvedIsFolder || snapshot.NamesRevision(approved) {
		return nil, diag.New(diag.Usage, "%s is a folder and %s is not", incoming, approved).WithRemedy("give two images or two folders")
	}

	truths, err := list(os.DirFS(approved), ".")
	if err != nil {
		return nil, diag.From(err).In(approved)
	}
	captures, err := list(os.DirFS(incoming), ".")
	if err != nil {
		return nil, diag.From(err).In(incoming)
	}
	if len(truths)+len(captures) == 0 {
		return nil, diag.New(NoImages, "there is no PNG or JPEG image in %s or in %s", approved, incoming)
	}
	return match(Location{open, approved}, Location{open, incoming}, truths, captures), nil
}

// list returns the screenshots below dir, by their paths from it. A folder that does not exist has none.
func list(files fs.FS, dir string) ([]string, error) {
	var names []string
	err := fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && IsShot(name) {
			names = append(names, strings.TrimPrefix(name, dir+"/"))
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return names, nil
	}
	return names, err
}

// match pairs the images of two folders: by path, and what is left by looseName
// where that leaves one candidate.
func match(approved, incoming Location, truths, captures []string) []Pair {
	pair := func(truth, capture string) Pair {
		return Pair{capture, Location{approved.Open, path.Join(approved.Path, truth)}, Location{incoming.Open, path.Join(incoming.Path, capture)}}
	}
	alike := map[string][]string{}
	for _, truth := range truths {
		alike[looseName(truth)] = append(alike[looseName(truth)], truth)
	}
	var pairs []Pair
	paired := map[string]bool{}
	for _, capture := range captures {
		truth, candidates := capture, alike[looseName(capture)]
		if len(candidates) == 1 {
			truth = candidates[0]
		}
		paired[truth] = true
		if namedByDevice(capture) {
			// The other devices' ground truths were not this machine's to capture.
			for _, other := range candidates {
				paired[other] = true
			}
		}
		pairs = append(pairs, pair(truth, capture))
	}
	for _, truth := range truths {
		if !paired[truth] {
			pairs = append(pairs, pair(truth, truth))
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

// Title is the image's name in dotted form: Menu.Main for Menu/Main.png.
func (p Pair) Title() string {
	name := stem(p.Name)
	if dir := path.Dir(p.Name); namedByDevice(p.Name) && dir != "." {
		name = dir
	}
	return strings.ReplaceAll(name, "/", ".")
}

// looseName leaves out letter case, and the id of the device that captured the image.
func looseName(name string) string {
	if namedByDevice(name) {
		name = path.Dir(name) + "/" + path.Ext(name)
	}
	return strings.ToLower(name)
}

// namedByDevice reports whether a file is named as Unreal does it, by a device id of 32 hex digits.
func namedByDevice(name string) bool {
	id, err := hex.DecodeString(stem(path.Base(name)))
	return err == nil && len(id) == 16
}
