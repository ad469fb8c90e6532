package typed

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

const (
	// BlueprintNodePrefix starts the class of a Blueprint's node, and BoundEventPrefix the function of a component's event.
	BlueprintNodePrefix = "K2Node_"
	BoundEventPrefix    = "BndEvt__"
	// FieldCurves holds an animation's curves.
	FieldCurves      core.Name = "RawCurveData"
	fieldSourceFiles core.Name = "$SourceFiles"
)

// fieldLabels are the fields that the editor does not show under their own name. One with
// no label is not shown as a row at all: what is inside it stands in its place.
var fieldLabels = map[core.Name]string{
	"RelativeLocation": "Location", "RelativeRotation": "Rotation", "RelativeScale3D": "Scale",
	"AttachParent": "Attached To", "OverrideMaterials": "Materials", "FolderPath": "Folder", "FolderGuid": "Folder",
	FieldVariables: "Variables", "VariablesDescriptions": "Members", "VarName": "Name", FieldVariableType: "Type",
	"PropertyFlags": "Settings", "RepNotifyFunc": "Rep Notify", "MetaDataArray": "Details", "$UserPins": "Parameters",
	"VariableReference": "Variable", "FunctionReference": "Function", "EventReference": "Event", "CustomFunctionName": "Name",
	"NodeComment": "Comment", "ComponentPropertyName": "Component", FieldPinType: "Type", "FloatCurves": "Curves",
	"$Source": "Source Image", "$Pipelines": "Import Settings", fieldSourceFiles: "Source File", "InheritableComponentHandler": "Inherited Components",

	core.FieldPins: "", core.FieldRows: "", FieldPinLinks: "", FieldCurves: "", "LegacyCurveData": "", "FloatCurve": "",
	"LayoutData": "", "DefaultInstance": "", "Records": "", "ParameterValue": "", "DataValue": "",
}

// FieldLabel returns the label of a field's row in the editor, if that is not its name in
// words. It is "" for a field that has no row of its own.
func FieldLabel(field core.Name) (label string, differs bool) {
	label, differs = fieldLabels[field]
	return label, differs
}

// Alias returns what the editor calls an object whose own name it never shows, or "".
func (o Object) Alias() string {
	return cmp.Or(o.FolderLabel(), o.Fields.Text("BoneName"), o.Fields.Struct("DefaultInstance").Text("JointName"))
}

// IsImportData reports whether the object records where an asset was imported from.
func (o Object) IsImportData() bool { return o.classEnds("ImportData") }

// SourceFilesIn returns the names in the text with which an import's record lists its files.
func SourceFilesIn(f core.Field) (files []string) {
	text, _ := f.Value.(core.String)
	var listed []struct{ RelativeFilename string }
	if f.Name != fieldSourceFiles || json.Unmarshal([]byte(text), &listed) != nil {
		return nil
	}
	for _, file := range listed {
		files = append(files, file.RelativeFilename)
	}
	return files
}

// Source returns the files that an asset was imported from and, for a texture, its size in pixels.
func Source(doc *core.Document) (files []string, width, height int64) {
	for o := range doc.Exports() {
		files = append(files, SourceFilesIn(o.Fields.Field(fieldSourceFiles, 0))...)
	}
	image := doc.Object(doc.Asset()).Fields.Struct("Source")
	return files, image.Int("SizeX"), image.Int("SizeY")
}

// IsImported reports whether a value is what an import brought, such as a texture's pixels or the importer's settings.
func IsImported(v core.Value) bool {
	if list, isList := v.(*core.List); isList {
		v = list.First()
	}
	s, _ := v.(*core.Struct)
	return s.Label() == "TextureSource" || s.Label() == "InterchangePipeline" || strings.HasSuffix(string(s.Label()), "BulkData")
}

// Colour returns a colour's channels from 0 to 1, and whether they are linear.
func Colour(v core.Value) (rgb [3]float64, linear, is bool) {
	s, _ := v.(*core.Struct)
	linear = s.Label() == "LinearColor"
	for i, channel := range [...]core.Name{"R", "G", "B"} {
		if rgb[i] = s.Float(channel); !linear {
			rgb[i] = float64(s.Int(channel)) / 255
		}
	}
	return rgb, linear, linear || s.Label() == "Color"
}

// CurveKeys returns the time and the value of each key of a curve, or nil for another value.
func CurveKeys(v core.Value) (keys [][2]float64) {
	s, _ := v.(*core.Struct)
	for _, item := range cmp.Or(s.Struct("FloatCurve"), s).Items("Keys") {
		if key, is := CurveKey(item); is {
			keys = append(keys, key)
		}
	}
	return keys
}

// CurveKey returns the time and the value of a curve's key.
func CurveKey(v core.Value) (key [2]float64, is bool) {
	s, _ := v.(*core.Struct)
	return [2]float64{s.Float("Time"), s.Float("Value")}, s.Label() == "RichCurveKey"
}

// ListsParts reports whether a field only lists the nodes, slots or components that its object is made of.
func ListsParts(field core.Name) bool {
	switch field {
	case "Nodes", "AllNodes", "Slots", "InstanceComponents", "BlueprintCreatedComponents":
		return true
	}
	return ListsExpressions(field)
}
