package versions

// Features of classes, functions, structs and enums.
const (
	ChildrenInArray      = inFramework + 29
	PropertiesAsFields   = inCore + 4
	PropertyRepCondition = inRelease + 21
	EnumWideValues       = inCore + 2
	EnumUnderlyingType   = inFortniteMain + 255
	UserStructDefaults   = inFramework + 32
)
