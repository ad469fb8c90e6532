// Package info describes a package, and how much of it the codec understands.
package info

import (
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Package is the description of one file. Its JSON form is part of the
// program's interface.
type Package struct {
	File       string      `json:"file"`
	Size       int64       `json:"size"`
	Name       string      `json:"name,omitempty"`
	Asset      string      `json:"asset"`
	Class      string      `json:"class"`
	Versions   Versions    `json:"versions"`
	Exports    int         `json:"exports"`
	Imports    int         `json:"imports"`
	References []Reference `json:"references"`
	Coverage
	Fidelity []Record `json:"fidelity"`

	// byClass is the coverage of the exports of each class.
	byClass map[string]*Coverage
}

// Versions are those that the package states.
type Versions struct {
	SavedBy        string          `json:"savedBy"`
	CompatibleWith string          `json:"compatibleWith"`
	UE4            int32           `json:"ue4"`
	UE5            int32           `json:"ue5"`
	Licensee       int32           `json:"licensee"`
	Custom         []CustomVersion `json:"custom"`
}

// CustomVersion has a Name if it is one of the engine's.
type CustomVersion struct {
	ID     core.GUID `json:"guid"`
	Name   string    `json:"name,omitempty"`
	Number int32     `json:"number"`
	// Unknown marks one that is not the engine's, or is newer than any known.
	Unknown bool `json:"unknown,omitempty"`
}

// Reference is another package that this one names.
type Reference struct {
	Package    string `json:"package"`
	Soft       bool   `json:"soft"`
	EditorOnly bool   `json:"editorOnly"`
}

// Record tells of bytes that are kept without being understood.
type Record struct {
	Object       string `json:"object"`
	Class        string `json:"class"`
	Field        string `json:"field"`
	Size         int    `json:"size"`
	Reason       string `json:"reason"`
	HoldsIndices bool   `json:"holdsIndices"`
	// Under are the unknown custom versions, of which one may govern the bytes.
	Under []CustomVersion `json:"under,omitempty"`
}

// Coverage is how much of the exports is decoded. Payloads, such as pixels and
// vertices, count on neither side.
type Coverage struct {
	ExportBytes int64 `json:"exportBytes"`
	OpaqueBytes int64 `json:"opaqueBytes"`
	// Decoded is a share, from 0 to 1.
	Decoded float64 `json:"decoded"`
}

func (c *Coverage) add(other Coverage) {
	c.ExportBytes += other.ExportBytes
	c.OpaqueBytes += other.OpaqueBytes
	if c.Decoded = 1; c.ExportBytes > 0 {
		c.Decoded -= float64(c.OpaqueBytes) / float64(c.ExportBytes)
	}
}

// Describe returns the description of an open package.
func Describe(pkg *snapshot.Package) (*Package, error) {
	header, err := snapshot.ReadHeader(pkg.File)
	if err != nil {
		return nil, err
	}
	doc := pkg.Document
	p := &Package{
		File: pkg.Name, Size: pkg.Size(), Asset: doc.Object(doc.Asset()).Name.String(), Class: doc.ClassName(doc.Asset()).String(),
		Versions: describeVersions(doc.Versions()), Exports: len(header.Exports), Imports: len(header.Imports),
		References: []Reference{}, Fidelity: []Record{}, byClass: map[string]*Coverage{}, Coverage: Coverage{Decoded: 1},
	}
	if header.Name != "None" {
		p.Name = header.Name
	}
	for _, dependency := range header.Dependencies {
		p.References = append(p.References, Reference(dependency))
	}
	for _, export := range header.Exports {
		p.count(export.Class, Coverage{ExportBytes: export.Size})
	}
	for export := range doc.Exports() {
		p.count(doc.ClassName(export.Ref).String(), Coverage{ExportBytes: -inlinePayloads(export.Fields, pkg.File)})
	}
	for _, r := range codec.Fidelity(doc) {
		class := doc.ClassName(r.Object).String()
		p.Fidelity = append(p.Fidelity, Record{
			doc.PathName(r.Object), class, r.Field.String(), r.Size, r.Reason, r.HoldsIndices, describeCustom(r.Under),
		})
		if r.Object != core.Root {
			p.count(class, Coverage{OpaqueBytes: int64(r.Size)})
		}
	}
	return p, nil
}

func (p *Package) count(class string, c Coverage) {
	if p.byClass[class] == nil {
		p.byClass[class] = &Coverage{}
	}
	p.byClass[class].add(c)
	p.add(c)
}

// inlinePayloads returns the size of the payloads that lie inside an export's
// body. Those after the exports are still ranges of the file.
func inlinePayloads(fields *core.Struct, file io.ReaderAt) (size int64) {
	core.WalkSymbols(fields, func(v core.Value) bool {
		if payload, ok := v.(*core.Payload); ok {
			if source, _, _ := payload.Reader().Outer(); source != file {
				size += payload.Size()
			}
		}
		return true
	})
	return size
}

func describeVersions(v core.Versions) Versions {
	return Versions{v.SavedBy.String(), v.CompatibleWith.String(), v.UE4, v.UE5, v.Licensee, describeCustom(v.Custom)}
}

func describeCustom(stated []core.CustomVersion) []CustomVersion {
	described, unknown := []CustomVersion{}, versions.Unknown(stated)
	for _, custom := range stated {
		described = append(described, CustomVersion{custom.ID, versions.CustomName(custom.ID), custom.Number, slices.Contains(unknown, custom)})
	}
	return described
}
