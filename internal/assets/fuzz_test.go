package assets

import (
	"testing"

	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

func FuzzSettings(f *testing.F) {
	f.Add(`+PrimaryAssetTypesToScan=(PrimaryAssetType="Item",AssetBaseClass=Item,Directories=((Path="/Game")),Rules=(ChunkId=1))`)
	f.Add(`+PrimaryAssetIdRedirects=(Old="A:B",New="A:B")`)
	f.Add(`(Bundles=((BundleName="UI",AssetPaths=(/Game/A.A))))`)
	f.Add("[" + chunksSection + "]\n+DependencyArray=(ChunkID=1,ParentChunkID=1)\n[AlwaysCookMaps]\n+Map=A\n[" + packagingSection + "]\nMaxChunkSize=1")
	f.Fuzz(func(t *testing.T, text string) {
		var c ini.Config
		c.Apply("Game.ini", "["+managerSection+"]\n"+text)
		s, faults := readSettings(&c, &c, &c)
		for _, fault := range faults {
			if fault.File == "" || fault.Line == 0 {
				t.Errorf("a fault without a place: %v", fault)
			}
		}
		s.currentID(ID{"A", "B"})
		s.ids.Cycles()
		_, _ = parseBundles(text)
	})
}
