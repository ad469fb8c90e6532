package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/merge"
)

// NotLossless is the code for a package that does not come back from its Document.
const NotLossless diag.Code = "package.not-lossless"

// NeedsResave is the code for a package that a merge made, until an editor saves it.
const NeedsResave diag.Code = "package.needs-resave"

// Packages returns the checks of single packages that no hook runs.
func Packages() []check.Check {
	return []check.Check{{
		Name: "Packages.RoundTrip", About: "each package decodes, and encodes to the same bytes",
		Weight: check.Stress, Inputs: check.Nothing, File: roundTrip,
	}, {
		Name: "Packages.NeedsResave", About: "an editor has saved each package since a merge made it",
		Inputs: check.Nothing, File: needsResave,
	}}
}

func needsResave(p *check.Pass, f *check.File) error {
	header, err := f.Header()
	if err == nil && merge.AwaitsEditor(header) {
		p.Report(check.Finding{
			Code: NeedsResave, Severity: check.Warning, Message: "was merged, and no editor has saved it since",
			Remedy: "run `git nuif verify --save`, or open, compile and save it, and commit",
		})
	}
	return err
}

func roundTrip(p *check.Pass, f *check.File) error {
	doc, err := f.Document()
	if err != nil {
		return err
	}
	content, err := f.Content()
	if err != nil {
		return err
	}
	same := &comparer{original: content.Reader()}
	err = codec.Encode(same, doc)
	if err == nil && same.offset != content.Size() {
		err = errDiffers
	}
	finding := check.Finding{
		Code: NotLossless, Message: "git-nuif cannot write this package back as it is",
		Remedy: "please report it, and list the package under [merge.never] meanwhile",
	}
	if unwritable, ok := errors.AsType[*codec.EncodeError](err); ok {
		finding.Detail = unwritable.Error()
	} else if errors.Is(err, errDiffers) {
		finding.Detail = fmt.Sprintf("the bytes differ from offset %d", same.offset)
	} else {
		return err
	}
	p.Report(finding)
	return nil
}

var errDiffers = errors.New("the bytes differ")

// comparer takes what is written only as far as it equals the original.
type comparer struct {
	original io.Reader
	offset   int64
	buffer   []byte
}

func (c *comparer) Write(p []byte) (int, error) {
	const chunk = 256 << 10
	for done := 0; done < len(p); done += chunk {
		part := p[done:min(done+chunk, len(p))]
		if len(c.buffer) < len(part) {
			c.buffer = make([]byte, len(part))
		}
		n, err := io.ReadFull(c.original, c.buffer[:len(part)])
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return done, err
		}
		if !bytes.Equal(part, c.buffer[:n]) {
			for i := 0; i < n && part[i] == c.buffer[i]; i++ {
				c.offset++
			}
			return done, errDiffers
		}
		c.offset += int64(n)
	}
	return len(p), nil
}
