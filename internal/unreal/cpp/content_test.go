package cpp

import (
	"maps"
	"slices"
	"testing"
)

const itemHeader = `
// UCLASS() class UOld : public UObject {};
UCLASS(Blueprintable, meta=(DisplayName="Item: base"))
class GAME_API UItem : public UPrimaryDataAsset, public IUsable { class UOther* Other; };
UCLASS() class UE_DEPRECATED(5.1, "gone") GAME_API UDEPRECATED_Sword final
	: public UItem {};
#if 0
UCLASS() class ADead : public AActor {};
#endif
class FPlain : public FBase {};
static auto Mesh = TEXT("StaticMesh'/Game/Door.Door'"); // "/Game/Comment"
`

func TestParents(t *testing.T) {
	want := map[string]string{"Item": "PrimaryDataAsset", "Sword": "Item"}
	if got := Parents(itemHeader); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPathLiterals(t *testing.T) {
	want := []Literal{{"StaticMesh'/Game/Door.Door'", 11}}
	if got := PathLiterals(itemHeader); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
