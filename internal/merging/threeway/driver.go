// The merge driver is what Git runs when both sides changed a package. Git hands over three
// temporary files, each an LFS pointer or a package, and takes the result from the second. The
// index is locked meanwhile, and `merge --abort` would leave any other file behind, so none is written.

package threeway

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

// DriverFiles are the driver's arguments: %O, %A, %B and %P.
type DriverFiles struct{ Base, Ours, Theirs, Path string }

// Merge leaves the result in f.Ours, prints a summary, and reports whether Git
// may go on. After an error f.Ours is as it was.
func Merge(source *snapshot.Source, f DriverFiles, summary io.Writer) (clean bool, err error) {
	if !project.IsPackage(f.Path) {
		fmt.Fprintf(summary, "warning: cannot merge binary file %s\n", plaintext.Line(f.Path))
		return false, nil
	}
	var text strings.Builder
	h := underWay(source)
	defer announce(h, summary)
	outcome, err := mergeInto(source, h, f, &text)
	if err != nil {
		return false, err
	}
	fmt.Fprint(summary, "git nuif: ", text.String())
	return outcome.Clean(), nil
}

func summarize(w io.Writer, repo *git.Repo, outcome *Outcome) {
	s := Summary{Outcome: outcome, Name: outcome.Path, Short: true}
	// Git runs the driver at the root, and names the user's folder nowhere.
	s.Next = "run `git nuif resolve` or `git nuif resolve --web`"
	if repo.Rebasing() {
		s.OursIs, s.TheirsIs = "upstream", "your commit"
	}
	_ = s.Write(w)
}

// MergeAncestors is Merge for the common ancestors of a criss-cross merge. Git
// takes whatever is left in f.Ours for the base, conflict or not, so anything
// short of a clean merge leaves a marker that makes the real merge conflict.
func MergeAncestors(source *snapshot.Source, f DriverFiles) error {
	if project.IsPackage(f.Path) {
		if outcome, err := mergeInto(source, nil, f, io.Discard); err == nil && len(outcome.Conflicts) == 0 {
			return nil
		}
	}
	return atomicfile.WriteFile(f.Ours, []byte(ConflictedAncestors))
}

// mergeInto replaces f.Ours as its last step, so a panic too leaves that as it was.
func mergeInto(source *snapshot.Source, h *ancestry.History, f DriverFiles, summary io.Writer) (_ *Outcome, err error) {
	defer diag.Recover(&err)
	repo, err := source.Repo()
	if err != nil {
		return nil, err
	}
	settings, err := config.InForce(source)
	if err != nil {
		return nil, err
	}
	p := &Package{Source: source, History: h, Path: f.Path, Config: settings}
	defer p.Close()
	if err := readVersions(source, f, p); err != nil {
		return nil, err
	}
	outcome, err := p.Merge(nil)
	if err != nil {
		return nil, err
	}
	summarize(summary, repo, outcome)
	if outcome.Result == p.Ours.File && len(outcome.Conflicts) > 0 {
		return outcome, nil
	}
	stored, err := source.AsGitStores(p.Path, outcome.Result, p.Ours.File.Pointer != nil)
	if err != nil {
		return nil, err
	}
	write := func(w io.Writer) error {
		_, err := io.Copy(w, stored)
		return err
	}
	temp := atomicfile.TempName(f.Ours)
	if err := atomicfile.Prepare(temp, f.Ours, write); err != nil {
		return nil, err
	}
	// Windows cannot replace a file that is open.
	p.Close()
	if err := atomicfile.Replace(temp, f.Ours); err != nil {
		_ = atomicfile.Remove(temp)
		return nil, err
	}
	return outcome, nil
}

// readVersions decides for each input whether it is a pointer, since a history
// can mix both kinds, and downloads what is missing in one batch.
func readVersions(source *snapshot.Source, f DriverFiles, p *Package) error {
	inputs := []struct {
		role, path string
		version    *Version
	}{{"base", f.Base, &p.Base}, {"ours", f.Ours, &p.Ours}, {"theirs", f.Theirs, &p.Theirs}}
	var pointers []lfs.Pointer
	for _, in := range inputs {
		file, err := snapshot.OpenPath(in.path)
		if err != nil {
			return err
		}
		file.Name, in.version.File = in.role, file
		if pointer, err := file.AsPointer(); err == nil {
			pointers = append(pointers, pointer)
		}
	}
	source.Fetch(pointers...)
	for _, in := range inputs {
		if in.role == "base" && p.Base.File.Size() == 0 {
			// That is how Git says that both sides added the file.
			_ = p.Base.File.Close()
			p.Base = Version{}
			continue
		}
		in.version.File, in.version.Err = source.Follow(in.version.File)
	}
	p.ReadOpened()
	return nil
}
