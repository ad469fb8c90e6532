package content

import (
	"strings"

	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
)

// Graphs returns the checks that a package's parts agree with each other.
func Graphs() []check.Check {
	return []check.Check{{
		Name: "Graphs.Wires", About: "each wire has two ends, and no pin has more wires than it takes",
		Weight: check.Stress, Inputs: check.Nothing, File: reportFlaws(true),
	}, {
		Name: "Graphs.Structure", About: "names are unique, trees are trees, and each variable is compiled",
		Weight: check.Stress, Inputs: check.Nothing, File: reportFlaws(false),
	}}
}

var flawsOf = check.PerFile(func(f *check.File) ([]graphdiff.Flaw, error) {
	doc, err := f.Document()
	if err != nil {
		return nil, err
	}
	settings, err := f.Scope.Config()
	if err != nil {
		return nil, err
	}
	return graphdiff.Validate(doc, settings.Schema()), nil
})

// isUsual is true for what a merge must not bring about, but people and the
// editor do every day: one call wired to several targets, and objects outside
// their list, such as an unused default root or a behaviour tree's decorators.
func isUsual(kind graphdiff.FlawKind, place string) bool {
	return kind == graphdiff.NotListed || kind == graphdiff.TooManyWires && strings.HasSuffix(place, "/self/LinkedTo")
}

// reportFlaws judges either the wires or the rest. The editor itself saves some
// flaws of the second sort, so those only warn.
func reportFlaws(ofWires bool) func(*check.Pass, *check.File) error {
	return func(p *check.Pass, f *check.File) error {
		flaws, err := flawsOf(f)
		if err != nil || len(flaws) == 0 {
			return err
		}
		doc, err := f.Document()
		if err != nil {
			return err
		}
		titles := title.New(doc)
		for _, flaw := range flaws {
			if isWire := flaw.Kind == graphdiff.HalfWire || flaw.Kind == graphdiff.TooManyWires; isWire != ofWires {
				continue
			}
			place := titles.Path(flaw.Sites[0].Object, flaw.Sites[0].Path)
			if isUsual(flaw.Kind, place) {
				continue
			}
			finding := check.Finding{
				Code: diag.Code("graph." + flaw.Kind), Message: flaw.Message, Detail: place,
				Remedy: "in Unreal Editor, break the pin's wires and draw them again",
			}
			if !ofWires {
				finding.Severity, finding.Remedy = check.Warning, "look at it in Unreal Editor, then compile and save"
			}
			p.Report(finding)
		}
		return nil
	}
}
