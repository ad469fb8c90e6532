package main

import (
	"math"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// cost is what a whole process took.
type cost struct {
	processor time.Duration
	megabytes float64
}

// leastCost runs a command a few times. Linux counts this process's peak memory
// as the least that a child takes, so nothing large is held here.
func leastCost(b *testing.B, programs *bench, c command) cost {
	least := cost{math.MaxInt64, math.Inf(1)}
	for range 3 {
		state, t, err := programs.start(c)
		must(b, err)
		usage, _ := state.SysUsage().(*syscall.Rusage)
		least = cost{min(least.processor, t.processor), min(least.megabytes, float64(usage.Maxrss)/kilobyte)}
	}
	return least
}

// reportGrowth fails when ten times the size costs clearly more than n log n.
// Anything quadratic would take a hundred times as much.
func reportGrowth(b *testing.B, size int, usual, large cost) {
	const noise = 1.5
	most := noise * 10 * math.Log(float64(size)) / math.Log(float64(size)/10)
	slower, larger := quotient(large.processor, usual.processor), large.megabytes/usual.megabytes
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large.processor.Seconds(), "cpu-s")
	b.ReportMetric(large.megabytes, "MB")
	b.ReportMetric(slower, "x-time")
	b.ReportMetric(larger, "x-memory")
	if slower > most || larger > most {
		b.Errorf("ten times the size takes %.1f times as long (%v) and %.1f times the memory; the limit is %.1f", slower, large.processor, larger, most)
	}
}

func BenchmarkScale(b *testing.B) {
	programs := newScaleBench(b)
	for _, c := range []struct {
		name string
		kind kind
		size int
	}{{"actors", actors, 50_000}, {"nodes", nodes, 20_000}, {"rows", rows, 100_000}} {
		b.Run(c.name, func(b *testing.B) {
			usual, large := scaleCommands(b, programs, c.kind, c.size/10), scaleCommands(b, programs, c.kind, c.size)
			for _, work := range []string{"text", "full", "build", "diff", "merge"} {
				b.Run(work, func(b *testing.B) {
					reportGrowth(b, c.size, leastCost(b, programs, usual[work]), leastCost(b, programs, large[work]))
				})
			}
		})
	}
	b.Run("commits", func(b *testing.B) {
		const commits = 10_000
		blueprint := filepath.Join(b.TempDir(), "BP.uasset")
		must(b, programs.generate(blueprint, nodes, 18, side(0)))
		logOf := func(commits int) cost {
			repo, err := programs.history(blueprint, commits)
			must(b, err)
			return leastCost(b, programs, line(programs.program, "log", historyPath).in(repo))
		}
		reportGrowth(b, commits, logOf(commits/10), logOf(commits))
	})
}

// generatedMerge returns a merge that must be clean, and its base. The sides stand beside that.
func generatedMerge(b *testing.B, programs *bench, k kind, size int) (merge command, base string) {
	base = filepath.Join(b.TempDir(), "base.uasset")
	versions := [...]string{base, sibling(base, "ours"), sibling(base, "theirs")}
	for n, path := range versions {
		must(b, programs.generate(path, k, size, side(n)))
	}
	merge = programs.mergeFile(versions[0], versions[1], versions[2])
	merge.mayRefuse = false
	return merge, base
}

func scaleCommands(b *testing.B, programs *bench, k kind, size int) map[string]command {
	dir, nuif := b.TempDir(), programs.program
	merge, base := generatedMerge(b, programs, k, size)
	text, err := os.Create(filepath.Join(dir, "full.txt"))
	must(b, err)
	defer text.Close()
	full := line(nuif, "text", "--full", base)
	saved := full
	saved.stdout = text
	_, _, err = programs.start(saved)
	must(b, err)
	return map[string]command{
		"text":  line(nuif, "text", base),
		"full":  full,
		"build": line(nuif, "build", "--output", "built.uasset", text.Name()),
		"diff":  programs.compare(base, sibling(base, "ours")),
		"merge": merge,
	}
}

func (b *bench) compare(old, now string) command {
	return command{args: []string{b.program, "diff", "--no-index", old, now}, mayRefuse: true}
}

// BenchmarkInstances merges a level of a million instanced meshes.
func BenchmarkInstances(b *testing.B) {
	const components, most = 200, 10
	programs := newScaleBench(b)
	few, base := generatedMerge(b, programs, meshes, components)
	file, err := os.Stat(base)
	must(b, err)
	moved := sibling(base, "moved")
	must(b, programs.generate(moved, movedMeshes, components, func(int) int { return -1 }))
	for name, merge := range map[string]command{"few-moved": few, "all-moved-and-in-conflict": programs.mergeFile(base, moved, sibling(base, "theirs"))} {
		b.Run(name, func(b *testing.B) {
			spent := leastCost(b, programs, merge)
			ratio := spent.megabytes * kilobyte * kilobyte / float64(file.Size())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent.processor.Seconds(), "cpu-s")
			b.ReportMetric(spent.megabytes, "MB")
			if b.ReportMetric(ratio, "x-file"); ratio > most {
				b.Errorf("it took %.1f times the file's size", ratio)
			}
		})
	}
}

// BenchmarkApply applies a patch that concerns every row of a table, beside a merge of that table.
func BenchmarkApply(b *testing.B) {
	const size, most = 100_000, 2
	programs := newScaleBench(b)
	merge, base := generatedMerge(b, programs, rows, size)
	merged := leastCost(b, programs, merge)
	for name, c := range map[string]struct {
		kind  kind
		value func(int) int
	}{"change": {rows, func(n int) int { return n + 1 }}, "reorder": {reversedRows, side(0)}} {
		b.Run(name, func(b *testing.B) {
			now, patch := filepath.Join(b.TempDir(), "now.uasset"), filepath.Join(b.TempDir(), "rows.patch")
			must(b, programs.generate(now, c.kind, size, c.value))
			diff := programs.compare(base, now)
			diff.args = append(diff.args, "--format", "patch", "--output", patch)
			must(b, programs.do(diff))
			spent := leastCost(b, programs, line(programs.program, "apply", patch, base, "--output", "applied.uasset"))
			slower, larger := quotient(spent.processor, merged.processor), spent.megabytes/merged.megabytes
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent.processor.Seconds(), "cpu-s")
			b.ReportMetric(spent.megabytes, "MB")
			b.ReportMetric(slower, "x-time")
			if b.ReportMetric(larger, "x-memory"); slower > most || larger > most {
				b.Errorf("it took %.1f times the merge's time and %.1f times its memory", slower, larger)
			}
		})
	}
}

// BenchmarkHugeTexture compares two textures of 2 GB that differ in their last pixel.
func BenchmarkHugeTexture(b *testing.B) {
	const mostMegabytes = 200
	programs := newScaleBench(b)
	old, now := hugeTexture(b, 0), hugeTexture(b, 1)
	for name, c := range map[string]command{"textconv": programs.textconv(old), "diff": programs.compare(old, now).printing("Source")} {
		b.Run(name, func(b *testing.B) {
			must(b, programs.do(c))
			spent := leastCost(b, programs, c)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent.processor.Seconds(), "cpu-s")
			if b.ReportMetric(spent.megabytes, "MB"); spent.megabytes > mostMegabytes {
				b.Errorf("it took %.0f MB", spent.megabytes)
			}
		})
	}
}

func hugeTexture(b *testing.B, lastPixel byte) string {
	const size = 2 << 30
	pixels, err := os.Create(filepath.Join(b.TempDir(), "pixels"))
	must(b, err)
	defer pixels.Close()
	_, err = pixels.WriteAt([]byte{lastPixel}, size-1)
	must(b, err)
	doc := fixture.Text(`nuif 1
engine 4.27
package /Game/T_Sky
object T_Sky: Texture2D
  $Source = {Flags = 8193, Data = payload"AQID"}
`).Document(b)
	small := doc.Object(doc.Asset())
	huge := small
	huge.Fields = small.Fields.WithValue("$Source", small.Fields.Struct("$Source").WithValue("Data", core.NewPayload(pixels, 0, size)))
	_, err = doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(small, huge)...) })
	must(b, err)
	texture, err := os.Create(filepath.Join(b.TempDir(), "T_Sky.uasset"))
	must(b, err)
	defer texture.Close()
	must(b, codec.Encode(texture, doc))
	return texture.Name()
}
