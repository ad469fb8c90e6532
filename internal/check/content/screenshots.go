package content

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/screenshot"
)

// Screenshots returns a check for each ground truth and each capture:
// Screenshots.Menu.Main for Menu/Main.png.
func Screenshots(scope *check.Scope) ([]check.Check, error) {
	after, err := scope.After()
	if err != nil {
		return nil, err
	}
	files, err := after.List()
	if err != nil {
		return nil, err
	}
	settings, err := scope.Config()
	if err != nil {
		return nil, err
	}
	var checks []check.Check
	taken := map[string]bool{}
	for _, suite := range screenshot.Suites(settings.Screenshots, files) {
		pairs, captured, err := suite.Pairs(after, scope.Repo.Root)
		if err != nil {
			return nil, err
		}
		for _, pair := range pairs {
			c := screenshotCheck(pair, suite, captured)
			for n, name := 2, c.Name; taken[strings.ToLower(c.Name)]; n++ {
				c.Name = fmt.Sprintf("%s.%d", name, n)
			}
			taken[strings.ToLower(c.Name)] = true
			checks = append(checks, c)
		}
	}
	return checks, nil
}

func screenshotCheck(pair screenshot.Pair, suite screenshot.Suite, captured bool) check.Check {
	truth, capture := pair.Approved.Path, pair.Incoming.Path
	own := func(file string) bool { return file == truth || file == screenshot.SidecarPath(truth) }
	// A filter's terms are joined by "+".
	dotted := strings.NewReplacer("+", "_", "..", "._").Replace(pair.Title())
	c := check.Check{
		Name: "Screenshots." + dotted, About: "the capture looks like " + truth,
		Selects: own, Inputs: own,
		Stamp: func(s *check.Scope) string {
			return fmt.Sprint(captured, capture, diskStamp(s.Repo.Abs(capture)), diskStamp(s.Repo.Abs(screenshot.SidecarPath(capture))))
		},
		Whole: func(p *check.Pass) error {
			result := pair.Judge(screenshot.Options{})
			switch {
			case result.Problem != nil:
				return result.Problem
			case result.Status == screenshot.Missing && !captured:
				p.Report(check.Finding{Code: check.Skipped, Severity: check.Notice, File: truth,
					Message: "readable, but not compared, because there is no capture in " + suite.Incoming})
			case result.Status != screenshot.Passed:
				p.Report(screenshotFinding(&result, p.Repo.Display(capture)))
			}
			return nil
		},
	}
	if captured {
		// Any change can alter what the game draws.
		c.Selects = check.Everything
	}
	return c
}

func diskStamp(name string) string {
	info, err := os.Stat(name)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func screenshotFinding(result *screenshot.Result, capture string) check.Finding {
	f := check.Finding{
		Code: result.Status.Code(), File: cmp.Or(result.Approved, result.Incoming).Path, Screenshot: result,
		Message: result.Headline(),
		Remedy:  "if it looks right, run `git nuif screenshot approve " + plaintext.Path(capture) + "`",
	}
	if d := result.Difference; d != nil {
		f.Detail = fmt.Sprintf("global error %.4f, local error %.4f, %d pixels differ, by up to %.3g of 255", d.GlobalError, d.LocalError, d.Differing, d.Worst)
	}
	switch result.Status {
	case screenshot.Missing:
		f.Remedy = "capture it, or delete the ground truth"
	case screenshot.ConditionsDiffer:
		f.Remedy = "capture it as it was approved"
	default:
	}
	return f
}
