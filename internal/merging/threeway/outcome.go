package threeway

import (
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/merge"
)

// Side is one of the two lines of work, by Git's names.
type Side string

// The sides. The empty Side is no choice.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

// Choices holds a side for each conflict that someone has resolved, by its ID.
type Choices map[string]Side

// WholeID is the ID of a conflict that concerns the whole package.
const WholeID = "package"

// Conflict is one disagreement, in words. Its JSON form is part of the program's interface.
type Conflict struct {
	// ID is the same whenever the same three versions are merged.
	ID      string    `json:"id"`
	Code    diag.Code `json:"code"`
	Path    string    `json:"path,omitempty"`
	Message string    `json:"message"`
	Remedy  string    `json:"remedy,omitempty"`
	Base    string    `json:"base"`
	Ours    string    `json:"ours"`
	Theirs  string    `json:"theirs"`
	// Words are the place and the values as the editor shows them.
	Words merge.Words `json:"words"`
	// Whole means that choosing a side takes its file as it is, and drops all of the other's edits.
	Whole  bool `json:"whole,omitempty"`
	Chosen Side `json:"chosen,omitempty"`
	// Site is where, in the handles of the diffs in the outcome's Merge.
	Site graphdiff.Site `json:"-"`
	// Also are the other places that the same choice decides.
	Also []merge.Part `json:"also,omitempty"`
	// Cause is what it may have in common with other conflicts.
	Cause merge.Cause `json:"-"`
	// Group is the same for conflicts that are one question, also across packages.
	Group string `json:"group"`

	// because names the group for good, and question is that for people.
	because, question string
	field             field
}

// Change is one authored edit of a side.
type Change struct {
	Kind graphdiff.Status `json:"kind"`
	Path string           `json:"path"`
}

// Outcome is what a merge came to.
type Outcome struct {
	Path string `json:"path"`
	// Conflicts are all of them, the chosen ones too.
	Conflicts []Conflict `json:"conflicts"`
	// Review means that the project wants a person to look, even at a clean merge.
	Review bool `json:"review,omitempty"`
	// OursSummary and TheirsSummary are each side's changes on one line.
	OursSummary   string         `json:"oursSummary,omitempty"`
	TheirsSummary string         `json:"theirsSummary,omitempty"`
	Ours          Changes        `json:"ours"`
	Theirs        Changes        `json:"theirs"`
	Notes         []string       `json:"notes,omitempty"`
	Renames       []merge.Rename `json:"renames,omitempty"`
	// Rebuild names what to build again in the editor, such as "navigation".
	Rebuild []string `json:"rebuild,omitempty"`
	// Excused lists each change that a named rule left out or rewrote.
	Excused []merge.Excuse `json:"excused,omitempty"`
	// Schema holds entries for the configuration which the history showed to be true, and this merge went by.
	Schema []string `json:"schema,omitempty"`
	// Reason says why a package that one side deleted needs no choice.
	Reason string `json:"reason,omitempty"`
	// Warnings tell what the present choices leave loose.
	Warnings []merge.Warning `json:"warnings,omitempty"`
	// Merge is nil unless the versions were merged part by part.
	Merge *merge.Result `json:"-"`
	// Result is a package that has been read back, or a side's own file. It is
	// nil when that side has none.
	Result *snapshot.File `json:"-"`
}

// Open returns the conflicts for which no side is chosen.
func (o *Outcome) Open() []Conflict {
	return slices.DeleteFunc(slices.Clone(o.Conflicts), func(c Conflict) bool { return c.Chosen != "" })
}

// IsWhole reports whether the result is one side's file, without the other's edits.
func (o *Outcome) IsWhole() bool {
	return slices.ContainsFunc(o.Conflicts, func(c Conflict) bool { return c.Whole })
}

// Clean reports whether the result needs no person.
func (o *Outcome) Clean() bool { return len(o.Open()) == 0 && !o.Review }

// WriteResult copies the result, as the argument of journal's and atomicfile's Write.
func (o *Outcome) WriteResult(w io.Writer) error {
	_, err := io.Copy(w, o.Result.Reader())
	return err
}
