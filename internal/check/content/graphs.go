package content

import (
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
)

// Graphs returns the checks that a package's parts agree with each other.
func Graphs() []check.Check {
	return []check.Check{{
		Name: "Graphs.Wires", About: "each wire has two ends, and no pin has more wires than it takes",
		Weight: check.Stress, Inputs: check.Nothing, File: reportViolations(true),
	}, {
		Name: "Graphs.Structure", About: "names are unique and name something, lists agree, and trees are trees",
		Weight: check.Stress, Inputs: check.Nothing, File: reportViolations(false),
	}}
}

var violationsOf = check.PerFile(func(f *check.File) ([]graphdiff.Violation, error) {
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

// reportViolations judges either the wires or the rest. The rules for the rest were
// learned from samples of the editor's saves, so those only warn.
func reportViolations(ofWires bool) func(*check.Pass, *check.File) error {
	return func(p *check.Pass, f *check.File) error {
		violations, err := violationsOf(f)
		if err != nil || len(violations) == 0 {
			return err
		}
		doc, err := f.Document()
		if err != nil {
			return err
		}
		titles := title.New(doc)
		for _, violation := range violations {
			if isWire := violation.Kind == graphdiff.HalfWire || violation.Kind == graphdiff.TooManyWires; isWire != ofWires {
				continue
			}
			place := titles.Path(violation.Sites[0].Object, violation.Sites[0].Path)
			finding := check.Finding{
				Code: diag.Code("graph." + violation.Kind), Message: violation.Message, Detail: place,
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
