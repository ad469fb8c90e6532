package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// packageEntries are about the header, and about what any object can have.
func packageEntries() []Entry {
	metaData := Rule{RoleOfKey: true}
	header := slices.Concat(
		fields("Package", metaData, "MetaData"),
		fields("Package", derived, "Name Flags LegacyVersion UE3Version UE4Version UE5Version CustomVersions CustomVersionNames "+
			"RootMetaData LocalizationId PersistentGuid OwnerGuid SearchableNames TypeHierarchies"),
		fields("Package", derivedWhole, "SavedBy CompatibleWith Thumbnails"),
		fields("Package", derivedSet, "BuildDependencies"),
		fields("Package", keyed("Namespace", "Source").as(core.Derived), "GatherableText"),
		fields("GatheredText", derivedSet, "Sites"),
		fields("Package", keyed("Package").as(core.Derived), "SoftPackages"),
		fields("Package", keyed("Object").as(core.Derived), "Assets"),
		fields("Package", keyed("Id").as(core.Derived), "Payloads"),
	)
	return slices.Concat(
		untagged(header),
		fields("MetaData", metaData, "$Objects"),
		fields("MetaData", derived, "$Root"),
		laidOut(derivedSet, "$Depends"),
		laidOut(derived, "$Flags $Template $Guid $Layout $Inherited $NotForClient $NotForServer $NotAlwaysLoaded $Asset"),
		fields("+Blueprint +MaterialInterface +AnimSequenceBase MaterialFunction* World StaticMesh SkeletalMesh PhysicsAsset *BlendSpace* PoseAsset GeometryCollection", derived, "ThumbnailInfo"),
		owners(derived, "*ThumbnailInfo SceneThumbnailInfoWithPrimitive"),
	)
}

// valueEntries are about struct types that stand anywhere.
func valueEntries() []Entry {
	return slices.Concat(
		owners(whole, "Vector Vector2D Vector4 Vector2f Vector3f Vector4f DeprecateSlateVector2D Rotator Quat Plane Matrix Box Box2D "+
			"Color LinearColor IntPoint IntVector GameplayTag Key MemberReference SimpleMemberReference EdGraphPinType PinLink "+
			"ExpressionInput ColorMaterialInput ScalarMaterialInput VectorMaterialInput Vector2MaterialInput MaterialAttributesInput "+
			"DataTableRowHandle CurveTableRowHandle MovieSceneFrameRange SplineCurves"),
		owners(keyed("Time").sorted().inherited(), "RichCurveKey SimpleCurveKey"),
		fields("GameplayTagContainer", set, "Tags"),
		fields("+Actor", ordered().inherited(), "Tags Layers"),
		fields("+ActorComponent", ordered().inherited(), "ComponentTags"),
		fields("CollisionResponse", keyed("Channel").inherited(), "ResponseArray"),
		fields("*Curve", derivedWhole, "KeyHandlesToIndices"),
	)
}
