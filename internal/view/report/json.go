package report

import (
	"io"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Version is the version of the JSON form.
const Version = 1

// JSON writes the reports as one object, with the submodules in which more packages may differ.
func JSON(w io.Writer, files []*File, unread ...*diag.Error) error {
	return plaintext.WriteJSON(w, "  ", struct {
		Version int           `json:"version"`
		Files   []*File       `json:"files"`
		Unread  []*diag.Error `json:"unread,omitempty"`
	}{Version, append([]*File{}, files...), unread})
}
