package typed

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// Mention is a value's use of something by its name.
type Mention struct {
	// How is a word such as tag, row, read or bind.
	How  string
	Name string
	// Owner is the class or the table that has the thing, where the value tells.
	Owner core.Ref
}

// MemberOf returns the view of a value that refers to a member, and whether it is one.
func MemberOf(v core.Value) (Member, bool) {
	fields, _ := v.(*core.Struct)
	return Member{fields}, fields.Get("MemberName") != nil
}

// Mentions visits the gameplay tags, the rows and the bound functions and properties that a
// struct itself names. It does not look into the structs inside it.
func Mentions(s *core.Struct, visit func(Mention)) {
	note := func(how, name string, owner core.Ref) {
		if name != "" && name != "None" {
			visit(Mention{how, name, owner})
		}
	}
	switch s.Label() {
	case "GameplayTag":
		note("tag", s.Text("TagName"), core.None)
	case "GameplayTagContainer":
		for _, item := range s.Items("Tags") {
			name, _ := item.(core.Name)
			note("tag", name.String(), core.None)
		}
	case "DataTableRowHandle", "CurveTableRowHandle":
		note("row", s.Text("RowName"), cmp.Or(s.Ref("DataTable"), s.Ref("CurveTable")))
	case "DelegateEditorBinding":
		note("bind", s.Text("FunctionName"), core.None)
	case LabelVariable:
		note("bind", s.Text("RepNotifyFunc"), core.None)
	}
	for _, item := range s.Items("PropertyPath") {
		step, _ := item.(core.String)
		note("read", string(step), core.None)
	}
}

var namesInPin = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(Tag|Row)Name="([^"]+)"`) })

// Mentions visits the gameplay tags, the rows and the functions that were typed into the node's pins,
// and the steps of a property path.
func (n Node) Mentions(visit func(Mention)) {
	for _, pin := range n.Pins() {
		switch value := pin.Default(); {
		case pin.IsWired() || value == "" || value == "None":
		case pin.Name() == "RowName":
			visit(Mention{"row", value, cmp.Or(n.Input("DataTable").DefaultObject(), n.Input("Table").DefaultObject())})
		case pin.Name() == "FunctionName":
			visit(Mention{"bind", value, core.None})
		case strings.Contains(value, `Name="`):
			for _, found := range namesInPin().FindAllStringSubmatch(value, -1) {
				visit(Mention{strings.ToLower(found[1]), found[2], core.None})
			}
		}
	}
	for _, item := range n.Fields.Items("Path") {
		if step, is := item.(core.String); is {
			visit(Mention{"read", string(step), core.None})
		}
	}
}

// IsType reports whether the object is a class, a struct or an enum.
func (o Object) IsType() bool {
	return o.classEnds("Class") || o.classEnds("Struct") || o.classEnds("Enum")
}

// TableRows returns the names of a data table's or a curve table's rows.
func (o Object) TableRows() (rows []string) {
	for _, e := range o.Fields.Map(core.FieldRows).Entries() {
		name, _ := e.Key.(core.Name)
		rows = append(rows, name.String())
	}
	return rows
}
