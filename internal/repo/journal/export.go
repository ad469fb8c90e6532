package journal

import (
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Export writes the patch that takes a record's command back. Where the command
// attached none, it is worked out from the two versions of each file.
func (j *Journal) Export(w io.Writer, number int) error {
	r, err := j.Find(number, false)
	if err != nil {
		return err
	}
	if r.Patch != "" && r.Folder == j.folder {
		return j.stored(r, r.Patch, "the patch")(w)
	}
	out := patch.NewWriter(w)
	for _, f := range j.Local(*r).Files {
		if f.isSwap() {
			// To Git, and so to a patch, a pointer and its content are one file.
			continue
		}
		if err := j.exportFile(out, r, f); err != nil {
			return err
		}
	}
	return nil
}

// version is a file's content at one time. It has no bytes when the file did
// not exist, and no Document when it was no package.
type version struct {
	bytes    *core.Payload
	document *core.Document
	file     *snapshot.File
}

func (j *Journal) openVersion(r *Record, of File, c Content) (version, error) {
	v := version{file: snapshot.FromBytes(of.Path, nil)}
	if c == "" {
		return v, nil
	}
	f, err := snapshot.Spool(of.Path, j.stored(r, c, of.Path))
	if err != nil {
		return v, err
	}
	v.bytes, v.file = core.NewPayload(f, 0, f.Size()), f
	v.document, _ = codec.Decode(f, f.Size())
	return v, nil
}

func (j *Journal) exportFile(out *patch.Writer, r *Record, f File) error {
	after, err := j.openVersion(r, f, f.After)
	if err != nil {
		return err
	}
	defer after.file.Close()
	before, err := j.openVersion(r, f, f.Before)
	if err != nil {
		return err
	}
	defer before.file.Close()
	if after.document != nil && before.document != nil {
		operations, _ := graphdiff.Operations(after.document, before.document, nil)
		if change, err := patch.Of(f.Path, after.bytes, after.document, operations, nil); err == nil {
			return out.Write(change)
		}
	}
	return out.Write(patch.Replacement(f.Path, after.bytes, before.bytes))
}
