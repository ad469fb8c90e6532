package page

import (
	"slices"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// code adds the tab that shows the changed graphs as hunks of code.
func (b *builder) code(entries []*report.Entry) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *report.Entry) bool {
		return len(e.Entries) == 0 || e.Entries[0].Kind != report.KindCode
	})
	if len(entries) > 0 {
		b.addView("Code", graphdiff.Changed).Code = entries
	}
}
