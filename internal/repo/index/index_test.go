package index

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/assettest"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// save writes packages as if some time ago, since fresh files are not cached.
func save(t *testing.T, repo *gittest.Repo, age time.Duration, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := assettest.Write(repo.Root, line); err != nil {
			t.Fatal(err)
		}
		then := time.Now().Add(-age)
		if err := os.Chtimes(repo.Abs(strings.Fields(line)[0]), then, then); err != nil {
			t.Fatal(err)
		}
	}
}

func build(repo *gittest.Repo, rev string) *Index {
	source := snapshot.NewSource(repo.Repo, snapshot.Offline)
	if rev == "" {
		return must(Build(must(source.WorkTree())))
	}
	return must(Build(must(source.Revision(rev))))
}

func wantReferrers(t *testing.T, x *Index, name, want string) {
	t.Helper()
	g := x.Graph(x.Layout.Projects[0])
	var found []string
	if node, ok := g.Find(name); ok {
		for _, e := range g.Referrers(node) {
			found = append(found, fmt.Sprint(e.Kind, " ", g.Nodes[e.Node].Name))
		}
	}
	if got := strings.Join(found, ", "); got != want {
		t.Errorf("referrers of %s: %q, want %q", name, got, want)
	}
}

func wantOpened(t *testing.T, x *Index, want int) {
	t.Helper()
	if x.Opened != want {
		t.Errorf("opened %d files, want %d", x.Opened, want)
	}
}

func TestGraph(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("Game.uproject", "{}")
	repo.Write("Plugins/Extra/Extra.uplugin", "{}")
	save(t, repo, 0, "Content/Rock.uasset", "Content/A.uasset hard=/game/ROCK,/Game/Gone", "Content/B.uasset editor=/Game/Rock",
		"Plugins/Extra/Content/C.uasset soft=/Game/Rock", "Content/Maps/Open.umap", "Content/__ExternalActors__/Maps/Open/A/B1/XYZ.uasset")
	x := build(repo, "")
	wantReferrers(t, x, "/Game/Rock", "hard /Game/A, editor-only /Game/B, soft /Extra/C")
	wantReferrers(t, x, "/Game/Gone", "hard /Game/A")
	wantReferrers(t, x, "/Game/__ExternalActors__/Maps/Open/A/B1/XYZ", "actor /Game/Maps/Open")
}

func TestOnlyChangedFilesAreRead(t *testing.T) {
	repo := gittest.New(t)
	save(t, repo, time.Hour, "Content/A.uasset hard=/Game/X", "Content/B.uasset hard=/Game/X")
	first := repo.CommitAll("first")
	wantOpened(t, build(repo, ""), 2)
	wantOpened(t, build(repo, first), 2)

	save(t, repo, time.Minute, "Content/B.uasset hard=/Game/Y")
	repo.CommitAll("second")
	for _, rev := range []string{"", "HEAD"} {
		wantOpened(t, build(repo, rev), 1)
		x := build(repo, rev)
		wantOpened(t, x, 0)
		wantReferrers(t, x, "/Game/X", "hard /Game/A")
		wantReferrers(t, x, "/Game/Y", "hard /Game/B")
	}
	x := build(repo, first)
	wantOpened(t, x, 0)
	wantReferrers(t, x, "/Game/X", "hard /Game/A, hard /Game/B")
}

func TestEditThatKeepsSizeAndTime(t *testing.T) {
	repo := gittest.New(t)
	save(t, repo, -time.Second, "Content/A.uasset hard=/Game/X")
	saved := must(os.Stat(repo.Abs("Content/A.uasset"))).ModTime()
	build(repo, "")
	save(t, repo, 0, "Content/A.uasset hard=/Game/Y")
	if err := os.Chtimes(repo.Abs("Content/A.uasset"), saved, saved); err != nil {
		t.Fatal(err)
	}
	wantReferrers(t, build(repo, ""), "/Game/Y", "hard /Game/A")
}

func TestBadCacheIsRebuilt(t *testing.T) {
	repo := gittest.New(t)
	save(t, repo, time.Hour, "Content/A.uasset hard=/Game/X")
	build(repo, "")
	const file = ".git/nuif/headers-of-files"
	good := repo.Read(file)
	for _, bad := range []string{"", good[:len(good)/2], strings.Replace(good, "/Game/X", "/Game/Y", 1)} {
		repo.Write(file, bad)
		x := build(repo, "")
		wantOpened(t, x, 1)
		wantReferrers(t, x, "/Game/X", "hard /Game/A")
	}
	if _, err := decodeCache(strings.Replace(good[:len(good)-4], "version 1", "version 9", 1)); err == nil {
		t.Error("a cache of another version was read")
	}
}

func TestMissingContentArrives(t *testing.T) {
	repo := gittest.New(t)
	repo.TrackWithLFS()
	save(t, repo, 0, "Content/A.uasset hard=/Game/X")
	repo.Write("Content/Bad.uasset", "not a package")
	repo.CommitAll("first")
	objects, aside := filepath.Join(repo.GitDir, "lfs"), filepath.Join(repo.GitDir, "aside")
	if err := os.Rename(objects, aside); err != nil {
		t.Fatal(err)
	}
	if a := build(repo, "HEAD").Packages[0]; a.State != Missing || a.Size != int64(len(repo.Read(a.Path))) {
		t.Errorf("without its object: %+v", a)
	}
	wantOpened(t, build(repo, "HEAD"), 0)
	if err := os.Rename(aside, objects); err != nil {
		t.Fatal(err)
	}
	x := build(repo, "HEAD")
	wantReferrers(t, x, "/Game/X", "hard /Game/A")
	if bad := x.Packages[1]; bad.State != Unreadable || bad.Problem == "" {
		t.Errorf("a file that is no package: %+v", bad)
	}
}

func FuzzCache(f *testing.F) {
	encode := func(names []string, records []keyed) string {
		data := encodeCache(names, records)
		return string(data[:len(data)-4])
	}
	f.Add(encode([]string{"/Game/X"}, []keyed{{key{"A", 1, 2}, &Package{Size: 3, Asset: Asset{Class: "C"}, references: []reference{newReference(0, Soft)}}}}))
	f.Fuzz(func(t *testing.T, data string) {
		c, err := decodeCache(data)
		if err != nil {
			return
		}
		var records []keyed
		for i := range c.records {
			records = append(records, keyed{c.records[i].key, &c.records[i].Package})
		}
		again := must(decodeCache(encode(c.strings, records)))
		if !slices.EqualFunc(c.records, again.records, func(a, b record) bool { return a.key == b.key && a.Asset == b.Asset }) {
			t.Error("records changed on the way through a file")
		}
	})
}
