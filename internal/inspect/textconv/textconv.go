// Package textconv gives Git the text of a package. A converter that fails
// aborts the whole `git diff` or `git log -p`, so any file at all gets a text.
package textconv

import (
	"errors"
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/textform"
)

// Git's settings.
const (
	// FullKey selects the full form.
	FullKey = "nuif.fullText"
	// CodeKey, when it is false, goes back from the code view to the list of nodes.
	CodeKey = "nuif.codeView"
)

// Write prints the text of the file that arg names. For one that cannot be read
// it prints what is known, the reason and the hash. Only w's own errors are lost.
func Write(w io.Writer, source *snapshot.Source, arg string, asCode bool) {
	var fault error
	defer func() {
		if fault != nil {
			writeReason(w, fault)
		}
	}()
	defer diag.Recover(&fault)

	// Git starts this once for each file, so the settings are read while the package is.
	chosen := ahead.Start(func() settings { return readSettings(source.Dir, asCode) })

	file, err := source.OpenRawArgument(arg)
	if err != nil {
		writeReason(w, err)
		return
	}
	defer file.Close()
	if pointer, notOne := file.AsPointer(); notOne == nil {
		if file, err = source.OpenPointer(pointer, arg); err != nil {
			fmt.Fprintf(w, "LFS pointer, content missing: sha256 %s, %d bytes [%s]\n", pointer.OID, pointer.Size, snapshot.ContentMissing)
			return
		}
		defer file.Close()
	}
	if err := writePackage(w, file, chosen, enums.Near(source, arg)); err != nil {
		writeReason(w, err)
		_ = textform.WriteHash(w, core.NewPayload(file, 0, file.Size()))
	}
}

type settings struct {
	full, code bool
	rules      *schema.Schema
}

func readSettings(dir string, asCode bool) (s settings) {
	switches := ahead.Start(func() []string { return git.Anywhere().Switches(FullKey, CodeKey) })
	var err error
	if s.rules, err = config.SchemaAt(dir); err != nil {
		// A conflict in the configuration is just when a diff is wanted.
		s.rules = schema.Default()
	}
	s.full, s.code = switches()[0] == "true", asCode && switches()[1] != "false"
	return s
}

func writePackage(w io.Writer, file *snapshot.File, chosen func() settings, names *enums.Names) (err error) {
	defer diag.Recover(&err)
	doc, err := snapshot.Decode(file)
	if err != nil {
		return err
	}
	if chosen().full {
		return textform.Full(w, doc)
	}
	return (&snapshot.Package{File: file, Document: doc}).WriteText(names.Writer(w), chosen().rules, chosen().code)
}

// writeReason leaves out the file's name, which Git makes up anew for each side.
func writeReason(w io.Writer, err error) {
	if unreadable, ok := errors.AsType[*codec.Error](err); ok && !unreadable.Versions.SavedBy.IsZero() {
		fmt.Fprintf(w, "package saved by engine %s\n", unreadable.Versions.SavedBy)
	}
	e := diag.From(err)
	fmt.Fprintf(w, "cannot be shown: %s [%s]\n", plaintext.Line(e.Message), e.Code)
}
