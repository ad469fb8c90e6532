package index

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/testing/assettest"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// BenchmarkBuild indexes a work tree of 100,000 tracked packages, each with 12 references, 12 exports and 10 tags.
// Its figure for memory is all that the process took from the system, setting up included.
func BenchmarkBuild(b *testing.B) {
	repo := gittest.New(b)
	writeGame(b, repo, 100_000)
	run := func(name string, opened int, before func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				before()
				if x := build(repo, ""); x.Opened != opened || x.Graph(x.Layout.Projects[0]).Files != 100_000 || x.Packages[0].State != Known {
					b.Fatalf("opened %d; the first is %+v", x.Opened, x.Packages[0])
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
	run("first", 100_000, func() { _ = os.RemoveAll(filepath.Join(repo.GitDir, "nuif")) })
	build(repo, "")
	run("again", 0, func() {})
}

func writeGame(b *testing.B, repo *gittest.Repo, packages int) {
	const references = 12
	name := func(i int) string { return fmt.Sprintf("/Folder%03d/Asset%06d", i%packages/200, i%packages) }
	line := "Content/Asset.uasset"
	for i := range references {
		line += fmt.Sprintf(" %s=/Game%s", [...]string{"hard", "hard", "soft"}[i%3], name(i))
	}
	for i := range 10 {
		line += fmt.Sprintf(" tag.Tag%d=Value%d", i, i)
	}
	text := string(assettest.Text(line))
	for i := range 11 {
		text += fmt.Sprintf("  object Part%d: SceneComponent\n    Property%d = %d\n", i, i, i)
	}
	model := fixture.Text(text).Bytes(b)
	var places [references]int
	for i := range places {
		places[i] = bytes.Index(model, []byte(name(i)))
	}

	then := time.Now().Add(-time.Hour)
	blob := must(repo.WriteBlob(bytes.NewReader(model)))
	var entries strings.Builder
	for i := range packages {
		for j, place := range places {
			copy(model[place:], name(i*31+j*7919))
		}
		file := "Content" + name(i) + ".uasset"
		repo.Write(file, string(model))
		if err := os.Chtimes(repo.Abs(file), then, then); err != nil {
			b.Fatal(err)
		}
		// Only the paths in Git's index matter here, and one blob for all saves minutes.
		fmt.Fprintf(&entries, "100644 %s\t%s\n", blob, file)
	}
	must(repo.Feed(strings.NewReader(entries.String()), "update-index", "--index-info"))
}
