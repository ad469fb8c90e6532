package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/check"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int          `xml:"skipped,attr"`
	Cases   []*junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr,omitempty"`
	Skipped *junitProblem `xml:"skipped"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func junitTime(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

// WriteJUnit writes a suite for each check. It has a case for each file with a
// finding, or else one for the check.
func (r *Report) WriteJUnit(w io.Writer) error {
	all := junitSuites{junitCounts: junitCounts{Name: "git nuif check", Time: junitTime(r.Duration)}}
	for _, o := range r.printable().Checks {
		suite := junitSuiteOf(o)
		all.Tests, all.Failures, all.Errors = all.Tests+suite.Tests, all.Failures+suite.Failures, all.Errors+suite.Errors
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func junitSuiteOf(o check.Outcome) junitSuite {
	suite := junitSuite{junitCounts: junitCounts{Name: o.Name, Time: junitTime(o.Duration)}}
	for i, f := range o.Findings {
		if i == 0 || f.File != o.Findings[i-1].File {
			suite.Cases = append(suite.Cases, &junitCase{Class: o.Name, Name: cmp.Or(f.File, o.Name), File: f.File})
		}
		c := suite.Cases[len(suite.Cases)-1]
		text := strings.TrimSpace(fmt.Sprintf("%s: %s\n%s", f.Severity, f.Text(), f.Remedy)) + "\n"
		if f.Severity != check.Error {
			c.Output += text
			continue
		}
		problem := cmp.Or(c.Failure, c.Error)
		if problem == nil {
			problem = &junitProblem{Message: f.Text(), Type: string(f.Code)}
			if f.Inconclusive() {
				c.Error, suite.Errors = problem, suite.Errors+1
			} else {
				c.Failure, suite.Failures = problem, suite.Failures+1
			}
		}
		problem.Text += text
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []*junitCase{{Class: o.Name, Name: o.Name, Time: suite.Time}}
	}
	if o.Skipped() {
		suite.Cases[0].Skipped, suite.Skipped = &junitProblem{Message: "nothing to check"}, 1
	}
	suite.Tests = len(suite.Cases)
	return suite
}
