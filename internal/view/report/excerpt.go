package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	// wholeValue is the length up to which a value is always shown whole.
	wholeValue = 300
	// surroundings is how much is kept of what two long values share at each end.
	surroundings = 60
	// longestData is how much is shown of a long value that nobody typed.
	longestData = 600
)

// Excerpts returns a fact's values for people. Long ones lose the start and the end
// that they share and, unless they are strings, their bulk.
func (e *Entry) Excerpts() (old, now string) {
	if max(len(e.Old), len(e.New)) <= wholeValue {
		return e.Old, e.New
	}
	shortest := min(len(e.Old), len(e.New))
	start, end := 0, 0
	for start < shortest && e.Old[start] == e.New[start] {
		start++
	}
	for start+end < shortest && e.Old[len(e.Old)-1-end] == e.New[len(e.New)-1-end] {
		end++
	}
	return excerpt(e.Old, start, end), excerpt(e.New, start, end)
}

func excerpt(value string, sharedStart, sharedEnd int) string {
	letterAt := func(at int) int {
		for at > 0 && at < len(value) && !utf8.RuneStart(value[at]) {
			at--
		}
		return at
	}
	from, to := letterAt(max(sharedStart-surroundings, 0)), letterAt(min(len(value)-sharedEnd+surroundings, len(value)))
	var before, after string
	if from > 0 {
		before = "…"
	}
	if to < len(value) {
		after = "…"
	}
	if to-from > longestData && !strings.HasPrefix(value, `"`) {
		to = letterAt(from + longestData)
		after = fmt.Sprintf("… (%d more bytes)", len(value)-to)
	}
	return before + value[from:to] + after
}
