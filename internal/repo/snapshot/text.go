package snapshot

import (
	"errors"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/textform"
)

// Syntax is the code of a fault in a package's text.
const Syntax diag.Code = "text.syntax"

// WriteText writes the review form or the code view. Both end with the file's hash.
func (p *Package) WriteText(w io.Writer, s *schema.Schema, asCode bool) error {
	if asCode {
		return textform.Code(w, p.Document, s, core.NewPayload(p.File, 0, p.Size()))
	}
	return textform.Review(w, p.Document, s, core.NewPayload(p.File, 0, p.Size()))
}

// ParseText reads the text form that a user named, as OpenPackage would.
func (s *Source) ParseText(arg string) (*core.Document, error) {
	f, err := s.OpenArgument(arg)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	doc, err := textform.Parse(text)
	return doc, ExplainSyntax(err, Syntax, f.Name)
}

// ExplainSyntax turns a [*literal.SyntaxError] into a diagnostic about the named
// file. Any other error, nil included, passes through.
func ExplainSyntax(err error, code diag.Code, name string) error {
	if syntax, ok := errors.AsType[*literal.SyntaxError](err); ok {
		return diag.New(code, "%s", syntax.Message).In(name).At(syntax.Line, syntax.Column)
	}
	return err
}
