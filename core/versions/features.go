package versions

import "github.com/git-nuif/git-nuif/core"

// Subsystem is one of the engine's custom versions that a layout depends on.
type Subsystem uint8

// The subsystems whose custom versions decide a layout.
const (
	Core Subsystem = iota
	Editor
	Framework
	Release
	Blueprints
	Rendering
	Sequencer
	AnimPhys
	FortniteMain
	FortniteRelease
	UE5Main
	UE5Release
	UE5Special
	Foliage
	Niagara
	PropertyBag
	InstancedStruct
	Anim
	Mobile
	Enterprise
	SkeletalMesh
	RecomputeTangent
	OverlappingVertices
	ReflectionCapture
	PCG
	Interchange
	Media
	RigVM
	ControlRig
	// Subsystems is their number.
	Subsystems
)

var subsystemIDs = [Subsystems]core.GUID{
	Core:                {0x375EC13C, 0x06E448FB, 0xB50084F0, 0x262A717E},
	Editor:              {0xE4B068ED, 0xF49442E9, 0xA231DA0B, 0x2E46BB41},
	Framework:           {0xCFFC743F, 0x43B04480, 0x939114DF, 0x171D2073},
	Release:             {0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0},
	Blueprints:          {0xB0D832E4, 0x1F894F0D, 0xACCF7EB7, 0x36FD4AA2},
	Rendering:           {0x12F88B9F, 0x88754AFC, 0xA67CD90C, 0x383ABD29},
	Sequencer:           {0x7B5AE74C, 0xD2704C10, 0xA9585798, 0x0B212A5A},
	AnimPhys:            {0x29E575DD, 0xE0A34627, 0x9D10D276, 0x232CDCEA},
	FortniteMain:        {0x601D1886, 0xAC644F84, 0xAA16D3DE, 0x0DEAC7D6},
	FortniteRelease:     {0xE7086368, 0x6B234C58, 0x84391B70, 0x16265E91},
	UE5Main:             {0x697DD581, 0xE64F41AB, 0xAA4A51EC, 0xBEB7B628},
	UE5Release:          {0xD89B5E42, 0x24BD4D46, 0x8412ACA8, 0xDF641779},
	UE5Special:          {0x59DA5D52, 0x12324948, 0xB8785978, 0x70B8E98B},
	Foliage:             {0x430C4D19, 0x71544970, 0x87699B69, 0xDF90B0E5},
	Niagara:             {0xFCF57AFA, 0x50764283, 0xB9A9E658, 0xFFA02D32},
	PropertyBag:         {0x134A157E, 0xD5E249A3, 0x8D4E843C, 0x98FE9E31},
	InstancedStruct:     {0xE21E1CAA, 0xAF47425E, 0x89BF6AD4, 0x4C44A8BB},
	Anim:                {0xAF43A65D, 0x7FD34947, 0x98733E8E, 0xD9C1BB05},
	Mobile:              {0xB02B49B5, 0xBB2044E9, 0xA30432B7, 0x52E40360},
	Enterprise:          {0x9DFFBCD6, 0x494F0158, 0xE2211282, 0x3C92A888},
	SkeletalMesh:        {0xD78A4A00, 0xE8584697, 0xBAA819B5, 0x487D46B4},
	RigVM:               {0xDC49959B, 0x53C04DE7, 0x9156EA88, 0x5E7C5D39},
	ControlRig:          {0xA7820CFB, 0x20A74359, 0x8C542C14, 0x9623CF50},
	Media:               {0x6F0ED827, 0xA6094895, 0x9C91998D, 0x90180EA4},
	RecomputeTangent:    {0x5579F886, 0x933A4C1F, 0x83BA087B, 0x6361B92F},
	OverlappingVertices: {0x612FBE52, 0xDA53400B, 0x910D4F91, 0x9FB1857C},
	ReflectionCapture:   {0x6B266CEC, 0x1EC74B8F, 0xA30BE4D9, 0x0942FC07},
	PCG:                 {0x2763920D, 0x0F784B39, 0x986E4BB3, 0xA88D666D},
	Interchange:         {0x92738C43, 0x29884D9C, 0x9A3D9BBE, 0x6EFF9FC0},
}

// ID returns the GUID under which packages record the subsystem's version.
func (s Subsystem) ID() core.GUID { return subsystemIDs[s] }

// Feature is a change of format: a subsystem, and the first of its versions
// that has the change.
type Feature uint32

// Subsystem returns the subsystem whose version decides the feature.
func (f Feature) Subsystem() Subsystem { return Subsystem(f >> 16) }

// Since returns the first version that has the feature.
func (f Feature) Since() int32 { return int32(f & 0xFFFF) }

const (
	inCore                = Feature(Core) << 16
	inEditor              = Feature(Editor) << 16
	inFramework           = Feature(Framework) << 16
	inRelease             = Feature(Release) << 16
	inBlueprints          = Feature(Blueprints) << 16
	inFortniteMain        = Feature(FortniteMain) << 16
	inFortniteRelease     = Feature(FortniteRelease) << 16
	inUE5Main             = Feature(UE5Main) << 16
	inUE5Release          = Feature(UE5Release) << 16
	inUE5Special          = Feature(UE5Special) << 16
	inRendering           = Feature(Rendering) << 16
	inSequencer           = Feature(Sequencer) << 16
	inAnimPhys            = Feature(AnimPhys) << 16
	inFoliage             = Feature(Foliage) << 16
	inNiagara             = Feature(Niagara) << 16
	inPropertyBag         = Feature(PropertyBag) << 16
	inInstancedStruct     = Feature(InstancedStruct) << 16
	inAnim                = Feature(Anim) << 16
	inMobile              = Feature(Mobile) << 16
	inEnterprise          = Feature(Enterprise) << 16
	inSkeletalMesh        = Feature(SkeletalMesh) << 16
	inRigVM               = Feature(RigVM) << 16
	inControlRig          = Feature(ControlRig) << 16
	inMedia               = Feature(Media) << 16
	inRecomputeTangent    = Feature(RecomputeTangent) << 16
	inOverlappingVertices = Feature(OverlappingVertices) << 16
	inReflectionCapture   = Feature(ReflectionCapture) << 16
	inPCG                 = Feature(PCG) << 16
	inInterchange         = Feature(Interchange) << 16
)

// Features of texts, soft paths and graph pins.
const (
	TextArgumentVariant   = inEditor + 5
	TextAlwaysSign        = inEditor + 21
	TextInvariantString   = inEditor + 32
	TextArgument64Bit     = inUE5Release + 12
	TextDeveloperNotes    = inFortniteMain + 260
	SoftPathUTF8          = inFortniteMain + 192
	PinsInNodes           = inBlueprints + 4
	PinMapsAndSets        = inBlueprints + 6
	PinContainerType      = inFramework + 26
	PinNames              = inFramework + 31
	PinObjectWrapper      = inRelease + 32
	PinSourceIndex        = inUE5Main + 50
	PinSinglePrecision    = inUE5Release + 36
	CastPureState         = inFortniteMain + 85
	RootMetaData          = inEditor + 3
	MaterialInputNative   = inCore + 1
	MaterialInputLinear   = inFortniteMain + 171
	ComponentModifiedList = inFortniteRelease + 4
	ComponentStaticBounds = inUE5Special + 2
	FieldPathOwner        = inFortniteMain + 33
	FieldPathOwnerRelease = inRelease + 30
	SparseClassData       = inUE5Main + 33
	ActorLabelFlag        = inUE5Special + 4
)
