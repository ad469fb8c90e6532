package journal

import (
	"io"

	"github.com/git-nuif/git-nuif/internal/diag"
)

// Export writes the patch that takes a record's command back.
func (j *Journal) Export(w io.Writer, number int) error {
	r, err := j.Find(number, false)
	if err != nil {
		return err
	}
	if r.Patch == "" {
		return diag.Refuse(NoPatch, "`%s` was not made of operations, so it has no patch", r.Command)
	}
	return j.Read(r.Patch, "the patch", w)
}
