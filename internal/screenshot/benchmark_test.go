package screenshot

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"
)

// frame draws a 4K scene of shaded tiles, with grain that depends on the seed.
func frame(seed uint64, shift int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 3840, 2160))
	grain := rand.New(rand.NewPCG(seed, 0))
	for y := range 2160 {
		for x := range 3840 {
			tile := ((x+shift)/120*7 + y/90*13) % 5 * 30
			level := func(shade int) uint8 { return uint8(tile + shade + grain.IntN(4)) }
			img.SetNRGBA(x, y, color.NRGBA{R: level(x / 32), G: level(y / 18), B: level(60), A: 255})
		}
	}
	return img
}

// Benchmark4K reports decoding and comparing a pair as a multiple of decoding it.
func Benchmark4K(b *testing.B) {
	approved := frame(1, 0)
	for _, format := range []struct {
		name   string
		encode func(testing.TB, image.Image) []byte
	}{{"png", asPNG}, {"jpeg", asJPEG}} {
		first := format.encode(b, approved)
		for _, c := range []struct {
			name     string
			incoming *image.NRGBA
		}{
			{"defect", painted(approved, 1000, 1000, 40, 40, pink)},
			{"grain", frame(2, 0)},
			{"unrelated", frame(2, 120)},
		} {
			b.Run(format.name+"/"+c.name, func(b *testing.B) {
				second := format.encode(b, c.incoming)
				var decoding, total time.Duration
				for b.Loop() {
					start := time.Now()
					x, y := decoded(b, first), decoded(b, second)
					decoding += time.Since(start)
					Compare(x, y, DefaultSettings())
					total += time.Since(start)
				}
				b.ReportMetric(float64(decoding.Milliseconds())/float64(b.N), "decode-ms")
				b.ReportMetric(float64(total)/float64(decoding), "x-decode")
			})
		}
	}
}
