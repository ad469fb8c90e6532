package screenshot

import (
	"image"
	"runtime"
	"sync"
)

// What became of a pixel. These are also indices into the delta's palette.
const (
	markSame = iota
	markTolerated
	markAntiAliased
	markDiffering
)

// Difference is what a comparison measured.
type Difference struct {
	Pixels int `json:"pixels"`
	// Changed counts the pixels that are not identical, however slightly.
	Changed int `json:"changed"`
	// AntiAliased counts those that are beyond tolerance but forgiven.
	AntiAliased int `json:"antiAliased"`
	// Differing counts those that are charged to the budgets.
	Differing int `json:"differing"`
	// Worst is the largest difference in any compared channel, in levels of 255.
	Worst       float64 `json:"worstDifference"`
	GlobalError float64 `json:"globalError"`
	LocalError  float64 `json:"localError"`
	// WorstRegion is where LocalError was measured; empty if nothing differs.
	WorstRegion Region `json:"worstRegion,omitzero"`

	// marks has one mark for each pixel, row by row.
	marks []uint8
}

// Within reports whether both errors are inside their budgets.
func (d *Difference) Within(s Settings) bool {
	return d.GlobalError <= s.MaxGlobalError && d.LocalError <= s.MaxLocalError
}

// Compare measures two images of one size, as Decode returns them.
func Compare(approved, incoming image.Image, s Settings) *Difference {
	width, height := approved.Bounds().Dx(), approved.Bounds().Dy()
	d := &Difference{Pixels: width * height, marks: make([]uint8, width*height)}
	rule := newPixelRule(s, hasVisiblePixel(approved))
	differingByRow := make([]int, height)

	tallies := make([]tally, min(runtime.GOMAXPROCS(0), height))
	var bands sync.WaitGroup
	for i := range tallies {
		bands.Go(func() {
			a, b := newRows(approved, incoming), newRows(incoming, approved)
			var sum tally
			for y := height * i / len(tallies); y < height*(i+1)/len(tallies); y++ {
				if !sameRow(approved, incoming, y) {
					differingByRow[y] = rule.markRow(a, b, y, d.marks[y*width:][:width], &sum)
				}
			}
			tallies[i] = sum
		})
	}
	bands.Wait()

	for _, t := range tallies {
		d.Changed += t.changed
		d.AntiAliased += t.antiAliased
		d.Worst = max(d.Worst, float64(t.worst)/step)
	}
	for _, n := range differingByRow {
		d.Differing += n
	}
	if d.Differing > 0 {
		d.GlobalError = float64(d.Differing) / float64(d.Pixels)
		d.WorstRegion, d.LocalError = worstRegion(d.marks, differingByRow, width, s.RegionSize)
	}
	return d
}

type tally struct {
	changed, antiAliased int
	worst                int32
}

// pixelRule is Settings on the 16-bit scale.
type pixelRule struct {
	tolerance [brightness + 1]int32
	// compared lists the channels that count.
	compared                         []int
	ignoreColors, ignoreAntiAliasing bool
	// brightnessBinds is false when the colour tolerances imply brightness's.
	brightnessBinds bool
	// skipHidden ignores the colour under pixels that neither image shows.
	skipHidden bool
}

func newPixelRule(s Settings, skipHidden bool) *pixelRule {
	t := s.Tolerance
	r := &pixelRule{
		ignoreColors: s.IgnoreColors, ignoreAntiAliasing: s.IgnoreAntiAliasing, skipHidden: skipHidden,
		brightnessBinds: t.Brightness < max(t.Red, t.Green, t.Blue),
		compared:        []int{red, green, blue, alpha, brightness},
	}
	for c, amount := range []int{t.Red, t.Green, t.Blue, t.Alpha, t.Brightness} {
		r.tolerance[c] = int32(amount) * step
	}
	if s.IgnoreColors {
		r.compared = []int{brightness, alpha}
	}
	return r
}

// markRow marks each pixel of row y, and returns how many differ.
func (r *pixelRule) markRow(a, b *rows, y int, marks []uint8, sum *tally) (differing int) {
	rowA, rowB := a.at(y)[:len(marks)], b.at(y)[:len(marks)]
	var nearA, nearB *neighbours
	for x, p := range rowA {
		q := rowB[x]
		if p == q || r.skipHidden && (p|q)&opaque == 0 {
			continue
		}
		worst, beyond := r.distance(p, q)
		if worst == 0 {
			continue
		}
		sum.changed++
		sum.worst = max(sum.worst, worst)
		if !beyond {
			marks[x] = markTolerated
			continue
		}
		if r.ignoreAntiAliasing {
			if nearA == nil {
				nearA, nearB = &neighbours{a.at(y - 1), rowA, a.at(y + 1)}, &neighbours{b.at(y - 1), rowB, b.at(y + 1)}
			}
			if r.isAntiAliasing(nearA, nearB, x) {
				marks[x] = markAntiAliased
				sum.antiAliased++
				continue
			}
		}
		marks[x] = markDiffering
		differing++
	}
	return differing
}

func (r *pixelRule) distance(p, q pixel) (worst int32, beyond bool) {
	da := gap(p.channel(alpha), q.channel(alpha))
	// over is negative once any channel is beyond its tolerance.
	over := r.tolerance[alpha] - da
	if r.ignoreColors {
		dl := gap(p.luma(), q.luma())
		return max(da, dl), over|(r.tolerance[brightness]-dl) < 0
	}
	dr, dg, db := gap(p.channel(red), q.channel(red)), gap(p.channel(green), q.channel(green)), gap(p.channel(blue), q.channel(blue))
	over |= (r.tolerance[red] - dr) | (r.tolerance[green] - dg) | (r.tolerance[blue] - db)
	if r.brightnessBinds {
		over |= r.tolerance[brightness] - gap(p.luma(), q.luma())
	}
	return max(dr, dg, db, da), over < 0
}

func gap(a, b int32) int32 { return max(a-b, b-a) }
