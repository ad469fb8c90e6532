package typed

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// FieldMetaDataObjects is where a package's metadata object, before 5.6, keeps each object's tags.
const FieldMetaDataObjects core.Name = "$Objects"

// NamesType reports whether a property type's parameter is the name of a struct or an enum.
func NamesType(t *core.Type) bool {
	return t.Head() == "StructProperty" || t.Head() == "EnumProperty" || t.Head() == "ByteProperty"
}

// IsPlainByte reports whether a property type is a byte that is no enum.
func IsPlainByte(t *core.Type) bool {
	return t.Head() == "ByteProperty" && (t.Param(0) == nil || t.Param(0).Name == "None")
}

// IsSinglePrecision reports whether a pin type, or a map's value type, is Unreal Engine 4's float.
func (t PinType) IsSinglePrecision() bool {
	return strings.EqualFold(t.Fields.Text("Category"), "float") || strings.EqualFold(t.Value().Fields.Text("Category"), "float")
}
