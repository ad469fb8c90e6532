package cpp

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func scan(t testing.TB, files map[string]string) []Registration {
	t.Helper()
	found, err := Scan(slices.Sorted(maps.Keys(files)), func(p string) (string, error) { return files[p], nil })
	if err != nil {
		t.Fatal(err)
	}
	return found
}

const (
	doorHeader = `struct GAME_API FDoorVersion final : public FBase {
	enum Type : int32 {
		BeforeCustomVersionWasAdded = 0, // Removed, Twice,
		/* Gone, */ AddedHinge UMETA(DisplayName = "Hinge, left"),
#if 0
		NeverShipped,
#endif
		AddedLock,
		VersionPlusOne,
		LatestVersion = VersionPlusOne - 1,
	};
	static const FGuid GUID;
};
struct FOtherVersion { enum Type { A, B, C, D, VersionPlusOne, LatestVersion = VersionPlusOne - 1 }; };`
	doorSource = `const FGuid
	FDoorVersion::GUID(0x1, 0x2u, 0x3, 0xFFFFFFFF);
FCustomVersionRegistration GRegister(FDoorVersion::GUID, FDoorVersion::LatestVersion, TEXT("Door"));`
)

func TestScan(t *testing.T) {
	for name, tt := range map[string]struct{ header, source, name string }{
		"usual": {doorHeader, doorSource, "FDoorVersion"},
		"CRLF":  {strings.ReplaceAll(doorHeader, "\n", "\r\n"), strings.ReplaceAll(doorSource, "\n", "\r\n"), "FDoorVersion"},
		"namespaces and an enum class": {
			`namespace Game::Doors { struct FV { enum class E { A, B, C, End, Latest = (int32)End - 1 }; inline static const FGuid Id = FGuid{1, 2, 3, 0xffffffff}; }; } // Version`,
			`using namespace Game::Doors; static FDevVersionRegistration R{FV::Id, static_cast<int32>(FV::E::Latest), TEXT("Dev")};`, "FV",
		},
		"constants and macros": {
			"#define DOOR_VERSION \\\n (1 + 1)\n",
			`static const FGuid Id(TEXT("00000001-0000-0002-0000-0003FFFFFFFF")); constexpr int32 Now = DOOR_VERSION;
			auto R = FCustomVersionRegistration(Id, Now, "Door");`, "Door",
		},
		"inline": {"", `// FCustomVersionRegistration Old(A, B, "Old");
			R = MakeUnique<FCustomVersionRegistration>(FGuid(1, 2, 3, 0xFFFFFFFF), 2, TEXT("Door"));`, "Door"},
	} {
		t.Run(name, func(t *testing.T) {
			found := scan(t, map[string]string{"Source/Door.h": tt.header, "Source/Door.cpp": tt.source})
			if len(found) != 1 {
				t.Fatalf("found %+v", found)
			}
			if r := found[0]; r.Err != nil || r.GUID != [4]uint32{1, 2, 3, 0xFFFFFFFF} || r.Latest != 2 || r.Name != tt.name {
				t.Errorf("found %+v", r)
			}
		})
	}
}

func TestScanDoesNotGuess(t *testing.T) {
	for reason, header := range map[string]string{
		"depends on the preprocessor": strings.Replace(doorHeader, "#if 0", "#if WITH_EDITOR", 1),
		"is not defined":              "",
		"circular":                    `struct FDoorVersion { enum { LatestVersion = LatestVersion + 1 }; };`,
		"cannot compute":              `struct FDoorVersion { enum { LatestVersion = 2 * 3 }; };`,
		"several definitions":         doorHeader + doorHeader,
	} {
		found := scan(t, map[string]string{"Door.h": header, "Door.cpp": doorSource})
		if len(found) != 1 || found[0].Err == nil || !strings.Contains(found[0].Err.Error(), reason) || found[0].Line != 3 {
			t.Errorf("%s: found %+v", reason, found)
		}
	}
}

func TestEachCopyOfAPluginUsesItsOwnHeader(t *testing.T) {
	found := scan(t, map[string]string{
		"A/Public/Door.h": doorHeader, "A/Private/Door.cpp": doorSource,
		"B/Public/Door.h": strings.Replace(doorHeader, "AddedLock,", "AddedLock, AddedKey,", 1), "B/Private/Door.cpp": doorSource,
	})
	if len(found) != 2 || found[0].Latest != 2 || found[1].Latest != 3 {
		t.Errorf("found %+v", found)
	}
}

func FuzzScan(f *testing.F) {
	f.Add(doorHeader + doorSource)
	f.Fuzz(func(t *testing.T, src string) {
		for _, r := range scan(t, map[string]string{"a.cpp": src}) {
			if r.Latest < 0 || r.Line < 1 {
				t.Errorf("found %+v", r)
			}
		}
	})
}
