package schema_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Each of these has a namesake or a neighbour that is derived.
func TestNativeDataThatPeopleEditIsAuthored(t *testing.T) {
	for _, c := range [][2]core.Name{
		{"Polys", "$Polygons"}, {"Skeleton", "$SkeletonGuid"}, {"UserDefinedStruct", "$Defaults"}, {"UserDefinedEnum", "$Names"},
		{"InstancedStaticMeshComponent", "$Instances"}, {"StaticMeshComponent", "$LODData"}, {"FoliageInfo", "Instances"},
		{"MovieSceneKey", "Value"}, {"Texture2D", "$Source"}, {"BP_Door_C", "$SparseData"},
	} {
		if role := schema.Default().Field(c[0], c[1], nil).Role; role != core.Authored {
			t.Errorf("%s.%s is %s", c[0], c[1], role)
		}
	}
}
