package screenshot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	slate = color.NRGBA{R: 60, G: 80, B: 100, A: 255}
	pink  = color.NRGBA{R: 255, B: 255, A: 255}
)

func solid(width, height int, c color.NRGBA) *image.NRGBA {
	return painted(image.NewNRGBA(image.Rect(0, 0, width, height)), 0, 0, width, height, c)
}

// painted returns a copy of img with a rectangle filled.
func painted(img *image.NRGBA, left, top, width, height int, c color.NRGBA) *image.NRGBA {
	out := &image.NRGBA{Pix: bytes.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			out.SetNRGBA(x, y, c)
		}
	}
	return out
}

func grey(level uint8) color.NRGBA { return color.NRGBA{R: level, G: level, B: level, A: 255} }

func asPNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func asJPEG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: 95}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func decoded(t testing.TB, data []byte) image.Image {
	t.Helper()
	img, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func with(t testing.TB, o Overrides) Settings {
	t.Helper()
	s, err := o.Apply(DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFaintNoisePassesAndIsCounted(t *testing.T) {
	approved := solid(1280, 800, grey(100))
	d := Compare(approved, painted(approved, 600, 300, 8, 1, grey(104)), DefaultSettings())
	if !d.Within(DefaultSettings()) || d.Changed != 8 || d.Differing != 0 || d.Worst != 4 {
		t.Errorf("changed %d, differing %d, worst %v", d.Changed, d.Differing, d.Worst)
	}
}

func TestPixelTolerance(t *testing.T) {
	base := grey(100)
	for name, c := range map[string]struct {
		incoming color.NRGBA
		settings Overrides
		differs  bool
	}{
		"at the low preset":      {grey(116), nil, false},
		"past the low preset":    {grey(117), nil, true},
		"zero":                   {grey(101), Overrides{"tolerance": "zero"}, true},
		"medium":                 {grey(124), Overrides{"tolerance": "medium"}, false},
		"past high":              {grey(67), Overrides{"tolerance": "High"}, true},
		"one channel refined":    {color.NRGBA{140, 100, 100, 255}, Overrides{"red": "40"}, false},
		"another channel":        {color.NRGBA{100, 100, 140, 255}, Overrides{"red": "40"}, true},
		"alpha":                  {color.NRGBA{100, 100, 100, 200}, nil, true},
		"brightness alone":       {grey(110), Overrides{"brightness": "5"}, true},
		"hue":                    {color.NRGBA{160, 70, 100, 255}, nil, true},
		"hue, colours ignored":   {color.NRGBA{160, 70, 100, 255}, Overrides{"ignore-colors": "true"}, false},
		"light, colours ignored": {grey(130), Overrides{"ignore-colors": "true"}, true},
	} {
		d := Compare(solid(4, 4, base), solid(4, 4, c.incoming), with(t, c.settings))
		if (d.Differing > 0) != c.differs {
			t.Errorf("%s: %d pixels differ", name, d.Differing)
		}
	}
}

func TestSmallDefectFailsWhereverItFalls(t *testing.T) {
	approved := solid(320, 240, slate)
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.IntRange(0, 310).Draw(t, "x"), rapid.IntRange(0, 230).Draw(t, "y")
		d := Compare(approved, painted(approved, x, y, 10, 10, pink), DefaultSettings())
		r := d.WorstRegion
		marked := image.Rect(x, y, x+10, y+10).In(image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height))
		if d.Within(DefaultSettings()) || d.GlobalError > 0.02 || d.LocalError != 100.0/(32*24) || !marked {
			t.Fatalf("global %v, local %v in %+v", d.GlobalError, d.LocalError, r)
		}
	})
}

func TestScatteredPixelsFailTheGlobalBudgetOnly(t *testing.T) {
	approved, incoming := solid(200, 200, slate), solid(200, 200, slate)
	for i := range 40 * 40 {
		incoming.SetNRGBA(i%40*5, i/40*5, pink)
	}
	d := Compare(approved, incoming, DefaultSettings())
	if d.GlobalError != 0.04 || d.LocalError != 0.04 || d.Within(DefaultSettings()) {
		t.Errorf("global %v, local %v", d.GlobalError, d.LocalError)
	}
}

func TestAntiAliasing(t *testing.T) {
	black := solid(20, 20, grey(0))
	edge := painted(black, 10, 0, 10, 20, grey(255))
	column := func(img *image.NRGBA, x int, level uint8) *image.NRGBA { return painted(img, x, 0, 1, 20, grey(level)) }
	for name, c := range map[string]struct {
		a, b     *image.NRGBA
		forgiven bool
	}{
		"an edge gets smoothed":           {edge, column(edge, 9, 120), true},
		"an edge is smoothed differently": {column(edge, 9, 70), column(edge, 9, 180), true},
		"a hard edge moves":               {edge, column(edge, 9, 255), false},
		"a thin line goes":                {column(black, 5, 120), black, false},
		"an edge gets a coloured fringe":  {solid(20, 20, slate), painted(solid(20, 20, slate), 9, 0, 1, 20, pink), false},
	} {
		for _, pair := range [][2]*image.NRGBA{{c.a, c.b}, {c.b, c.a}} {
			if d := Compare(pair[0], pair[1], DefaultSettings()); d.AntiAliased+d.Differing != 20 || (d.Differing == 0) != c.forgiven {
				t.Errorf("%s: %d forgiven, %d differ", name, d.AntiAliased, d.Differing)
			}
		}
		if d := Compare(c.a, c.b, with(t, Overrides{"ignore-anti-aliasing": "false"})); d.Differing != 20 {
			t.Errorf("%s, not ignored: %d differ", name, d.Differing)
		}
	}
}

func TestEveryEncodingOfOnePictureIsTheSame(t *testing.T) {
	bounds := image.Rect(0, 0, 32, 32)
	picture := painted(solid(32, 32, grey(40)), 8, 8, 16, 16, grey(200))
	files := map[string][]byte{"JPEG": asJPEG(t, picture)}
	for name, img := range map[string]draw.Image{
		"RGB": image.NewRGBA(bounds), "16-bit RGB": image.NewRGBA64(bounds), "grey": image.NewGray(bounds),
		"16-bit grey": image.NewGray16(bounds), "palette": image.NewPaletted(bounds, color.Palette{grey(40), grey(200)}),
	} {
		draw.Draw(img, bounds, picture, image.Point{}, draw.Src)
		files[name] = asPNG(t, img)
	}
	for nameA, a := range files {
		for nameB, b := range files {
			if d := Compare(decoded(t, a), decoded(t, b), DefaultSettings()); d.Changed != 0 {
				t.Errorf("%s against %s: %d pixels changed", nameA, nameB, d.Changed)
			}
		}
		if d := Compare(decoded(t, a), painted(picture, 0, 0, 3, 3, pink), DefaultSettings()); d.Differing != 9 {
			t.Errorf("%s misses a defect: %d pixels differ", nameA, d.Differing)
		}
	}
}

func TestColoursKeepTheirChannels(t *testing.T) {
	deep := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 10*step + 3, G: 200 * step, B: 90 * step, A: 128 * step})
	want := color.NRGBA{R: 10, G: 200, B: 90, A: 128}
	exact := with(t, Overrides{"tolerance": "zero"})
	for _, img := range []image.Image{deep, image.NewPaletted(deep.Rect, color.Palette{want})} {
		if d := Compare(decoded(t, asPNG(t, img)), solid(1, 1, want), exact); d.Changed != 0 {
			t.Errorf("%T is off by %v", img, d.Worst)
		}
	}
	if d := Compare(decoded(t, asJPEG(t, solid(33, 17, slate))), solid(33, 17, slate), exact); d.Worst > 2 {
		t.Errorf("JPEG is off by %v", d.Worst)
	}
	deeper := &image.NRGBA64{Pix: bytes.Clone(deep.Pix), Stride: deep.Stride, Rect: deep.Rect}
	deeper.Pix[1]++
	if d := Compare(deep, deeper, exact); d.Differing != 1 {
		t.Error("two 16-bit images must be compared at 16 bits")
	}
}

func TestColourUnderTransparency(t *testing.T) {
	sprite := painted(solid(8, 8, color.NRGBA{}), 0, 0, 2, 2, slate)
	if d := Compare(sprite, painted(sprite, 4, 4, 2, 2, color.NRGBA{R: 255}), DefaultSettings()); d.Changed != 0 {
		t.Error("a colour that cannot be seen was counted")
	}
	if d := Compare(solid(8, 8, color.NRGBA{B: 255}), solid(8, 8, color.NRGBA{R: 255}), DefaultSettings()); d.Differing != 64 {
		t.Error("captures without alpha must be compared by colour")
	}
}

func TestBrokenImagesAreRefusedWithoutAllocating(t *testing.T) {
	good, photo := asPNG(t, solid(2000, 2000, slate)), asJPEG(t, solid(2000, 2000, slate))
	claiming := func(side uint32) []byte {
		data := asPNG(t, solid(4, 4, slate))
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	flipped := bytes.Clone(good)
	flipped[len(flipped)/2]++
	hollow := asJPEG(t, solid(8, 8, slate))
	copy(hollow[bytes.Index(hollow, []byte("\xff\xc0"))+5:], "\x1f\x40\x1f\x40")
	for want, data := range map[string][]byte{
		"empty":                       nil,
		"not a PNG or JPEG":           []byte("GIF89a"),
		"LFS pointer":                 []byte("version https://git-lfs.github.com/spec/v1\n"),
		"claims 100000x100000":        claiming(100000),
		"cannot hold 49000000 pixels": claiming(7000),
		"cannot hold 64000000 pixels": hollow,
		"cut short in the chunk":      good[:len(good)/2],
		"wrong checksum":              flipped,
		"cut short before its end":    photo[:len(photo)/2],
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%s: allocated %d bytes", want, spent)
		}
	}
}

func TestJPEGColoursAreTheStandardLibrarys(t *testing.T) {
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		img := image.NewYCbCr(image.Rect(0, 0, 301, 9), ratio)
		for i, plane := range [][]uint8{img.Y, img.Cb, img.Cr} {
			for j := range plane {
				plane[j] = uint8(j * (7 + 30*i) >> i)
			}
		}
		row := make([]pixel, 301)
		for y := range 9 {
			readRow(img, y, row)
			for x, got := range row {
				c := img.YCbCrAt(x, y)
				if r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr); got != pixel8(r, g, b, 0xff) {
					t.Fatalf("%v: %v became %x", ratio, c, got)
				}
			}
		}
		other := *img
		other.Cr = bytes.Clone(img.Cr)
		other.Cr[other.COffset(300, 8)] ^= 0x80
		if Compare(img, &other, DefaultSettings()).Changed == 0 {
			t.Errorf("%v: a change of colour in the last pixel was missed", ratio)
		}
	}
}
