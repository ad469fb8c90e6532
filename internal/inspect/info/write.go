package info

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// table aligns columns, and keeps each cell as text.
type table struct{ *tabwriter.Writer }

func newTable(w io.Writer) table { return table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

func (t table) row(cells ...string) {
	for i := range cells {
		cells[i] = plaintext.Line(cells[i])
	}
	fmt.Fprintln(t, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func (t table) heading(text string) {
	t.row()
	t.row(text)
}

// percent rounds down, so that only a whole is 100%.
func (c Coverage) percent() string { return fmt.Sprintf("%.2f%%", math.Floor(c.Decoded*1e4)/1e2) }

// Write prints the description for people.
func (p *Package) Write(w io.Writer) error {
	t, v := newTable(w), p.Versions
	t.row("File", fmt.Sprintf("%s, %d bytes", p.File, p.Size))
	if p.Name != "" {
		t.row("Package", p.Name)
	}
	t.row("Asset", p.Asset)
	t.row("Class", p.Class)
	t.row("Engine", fmt.Sprintf("%s, compatible with %s", v.SavedBy, v.CompatibleWith))
	t.row("Format", fmt.Sprintf("UE4 %d, UE5 %d, licensee %d", v.UE4, v.UE5, v.Licensee))
	t.row("Objects", fmt.Sprintf("%d exported, %d imported", p.Exports, p.Imports))
	t.row("Decoded", fmt.Sprintf("%s of %d export bytes", p.percent(), p.ExportBytes))
	if len(v.Custom) > 0 {
		t.heading("Custom versions")
	}
	for _, custom := range v.Custom {
		t.row("", custom.label(), fmt.Sprint(custom.Number), custom.status())
	}
	if len(p.References) > 0 {
		t.heading("References")
	}
	for _, r := range p.References {
		t.row("", r.Package, r.kind())
	}
	if len(p.Fidelity) > 0 {
		t.heading("Kept as opaque bytes")
	}
	for _, r := range p.Fidelity {
		t.row("", fmt.Sprintf("%d bytes", r.Size), strings.TrimPrefix(r.Object+"."+r.Field, "."), r.Reason+r.suspects())
	}
	return t.Flush()
}

func (c CustomVersion) label() string { return cmp.Or(c.Name, c.ID.String()) }

func (c CustomVersion) status() string {
	switch {
	case !c.Unknown:
		return ""
	case c.Name == "":
		return "unknown"
	}
	return "newer than any known"
}

func (r Record) suspects() string {
	var names []string
	for _, custom := range r.Under {
		names = append(names, fmt.Sprint(custom.label(), " ", custom.Number))
	}
	if names == nil {
		return ""
	}
	return ", perhaps written under " + strings.Join(names, " or ")
}

func (r Reference) kind() string {
	kind := "hard"
	if r.Soft {
		kind = "soft"
	}
	if r.EditorOnly {
		kind += ", editor only"
	}
	return kind
}

// Write prints the survey for people. Of the objects' classes it lists only
// those with opaque bytes.
func (s *Survey) Write(w io.Writer) error {
	t := newTable(w)
	t.row(fmt.Sprintf("%d packages: %s of %d export bytes decoded", s.Packages, s.percent(), s.ExportBytes))
	t.row()
	t.row("Asset class", "Packages", "Decoded", "Opaque bytes")
	for _, c := range s.Assets {
		t.row(c.Class, fmt.Sprint(c.Packages), c.percent(), fmt.Sprint(c.OpaqueBytes))
	}
	if s.OpaqueBytes > 0 {
		t.row()
		t.row("Object class", "Packages", "Decoded", "Opaque bytes", "Largest region")
	}
	for _, c := range s.Objects {
		if c.OpaqueBytes > 0 {
			t.row(c.Class, fmt.Sprint(c.Packages), c.percent(), fmt.Sprint(c.OpaqueBytes),
				fmt.Sprintf("%s in %s: %s", c.Largest.Field, c.LargestIn, c.Largest.Reason))
		}
	}
	return t.Flush()
}
