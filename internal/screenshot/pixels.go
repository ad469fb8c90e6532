package screenshot

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
)

// pixel holds red, green, blue and alpha, 16 bits each from the lowest up, not
// premultiplied.
type pixel uint64

const (
	red = iota
	green
	blue
	alpha
	// brightness is no stored channel, but is read like one.
	brightness

	// step is one level of an 8-bit channel, on the 16-bit scale.
	step   = 0x101
	opaque = pixel(0xffff) << 48
)

func pixel8(r, g, b, a uint8) pixel {
	return (pixel(r) | pixel(g)<<16 | pixel(b)<<32 | pixel(a)<<48) * step
}

func (p pixel) channel(c int) int32 { return int32(p >> (16 * (c & 3)) & 0xffff) }

// luma uses the weights of BT.601, as JPEG does.
func (p pixel) luma() int32 {
	return int32((19595*(p&0xffff) + 38470*(p>>16&0xffff) + 7471*(p>>32&0xffff) + 1<<15) >> 16)
}

func (p pixel) value(c int) int32 {
	if c == brightness {
		return p.luma()
	}
	return p.channel(c)
}

func isDeep(img image.Image) bool {
	switch img.(type) {
	case *image.NRGBA64, *image.RGBA64, *image.Gray16:
		return true
	}
	return false
}

// packedRow returns the stored bytes of a row, for the formats that have them.
func packedRow(img image.Image, y int) []byte {
	width := img.Bounds().Dx()
	switch m := img.(type) {
	case *image.NRGBA:
		return m.Pix[y*m.Stride:][:4*width]
	case *image.RGBA:
		return m.Pix[y*m.Stride:][:4*width]
	case *image.NRGBA64:
		return m.Pix[y*m.Stride:][:8*width]
	case *image.RGBA64:
		return m.Pix[y*m.Stride:][:8*width]
	case *image.Gray:
		return m.Pix[y*m.Stride:][:width]
	case *image.Gray16:
		return m.Pix[y*m.Stride:][:2*width]
	}
	return nil
}

// sameRow is a quick test for rows that are stored alike. False says nothing.
func sameRow(a, b image.Image, y int) bool {
	if m, ok := a.(*image.YCbCr); ok {
		n, ok := b.(*image.YCbCr)
		return ok && m.SubsampleRatio == n.SubsampleRatio && sameYCbCrRow(m, n, y)
	}
	row := packedRow(a, y)
	return row != nil && a.ColorModel() == packedModel(b, y) && bytes.Equal(row, packedRow(b, y))
}

func sameYCbCrRow(m, n *image.YCbCr, y int) bool {
	width := m.Rect.Dx()
	chromas := m.COffset(width-1, 0) + 1
	i, j := m.COffset(0, y), n.COffset(0, y)
	return bytes.Equal(m.Y[m.YOffset(0, y):][:width], n.Y[n.YOffset(0, y):][:width]) &&
		bytes.Equal(m.Cb[i:][:chromas], n.Cb[j:][:chromas]) && bytes.Equal(m.Cr[i:][:chromas], n.Cr[j:][:chromas])
}

// packedModel is nil for a palette, whose model cannot be compared with ==.
func packedModel(img image.Image, y int) color.Model {
	if packedRow(img, y) == nil {
		return nil
	}
	return img.ColorModel()
}

// readRow converts one row of an image from Decode. The decoders use the
// premultiplied types for opaque images only, where the two forms agree.
func readRow(img image.Image, y int, row []pixel) {
	packed := packedRow(img, y)
	switch m := img.(type) {
	case *image.NRGBA, *image.RGBA:
		for x := range row {
			v := pixel(binary.LittleEndian.Uint32(packed[4*x:]))
			v = (v | v<<16) & 0x0000ffff0000ffff
			row[x] = ((v | v<<8) & 0x00ff00ff00ff00ff) * step
		}
	case *image.NRGBA64, *image.RGBA64:
		for x := range row {
			v := pixel(binary.LittleEndian.Uint64(packed[8*x:]))
			row[x] = v&0x00ff00ff00ff00ff<<8 | v>>8&0x00ff00ff00ff00ff
		}
	case *image.Gray:
		for x, v := range packed {
			row[x] = pixel8(v, v, v, 0xff)
		}
	case *image.Gray16:
		for x := range row {
			row[x] = pixel(binary.BigEndian.Uint16(packed[2*x:]))*0x100010001 | opaque
		}
	case *image.YCbCr:
		readYCbCrRow(m, y, row)
	case *image.Paletted:
		var palette [256]pixel
		for i, c := range m.Palette {
			palette[i] = pixelOf(c)
		}
		for x, index := range m.Pix[y*m.Stride:][:len(row)] {
			row[x] = palette[index]
		}
	default:
		for x := range row {
			row[x] = pixelOf(img.At(x, y))
		}
	}
}

func readYCbCrRow(m *image.YCbCr, y int, row []pixel) {
	var shift uint
	switch m.SubsampleRatio {
	case image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420:
		shift = 1
	case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
		shift = 2
	}
	lumas, blues, reds := m.Y[m.YOffset(0, y):][:len(row)], m.Cb[m.COffset(0, y):], m.Cr[m.COffset(0, y):]
	// This is color.YCbCrToRGB, with the part that neighbours share computed once.
	for x := 0; x < len(row); {
		cb, cr := int32(blues[x>>shift])-128, int32(reds[x>>shift])-128
		toRed, toGreen, toBlue := 91881*cr, -22554*cb-46802*cr, 116130*cb
		for end := min(x+1<<shift, len(row)); x < end; x++ {
			luma := int32(lumas[x]) * 0x10101
			r, g, b := (luma+toRed)>>16, (luma+toGreen)>>16, (luma+toBlue)>>16
			if uint32(r|g|b) > 0xff {
				r, g, b = min(max(r, 0), 0xff), min(max(g, 0), 0xff), min(max(b, 0), 0xff)
			}
			row[x] = (pixel(r)|pixel(g)<<16|pixel(b)<<32)*step | opaque
		}
	}
}

func pixelOf(c color.Color) pixel {
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return pixel8(n.R, n.G, n.B, n.A)
}

func roundTo8Bits(row []pixel) {
	for x, p := range row {
		level := func(c int) uint8 { return uint8((p.channel(c) + step/2) / step) }
		row[x] = pixel8(level(red), level(green), level(blue), level(alpha))
	}
}

// hasVisiblePixel is false for a capture whose alpha was never written.
func hasVisiblePixel(img image.Image) bool {
	row := make([]pixel, img.Bounds().Dx())
	for y := range img.Bounds().Dy() {
		readRow(img, y, row)
		for _, p := range row {
			if p&opaque != 0 {
				return true
			}
		}
	}
	return false
}

// rows keeps the last three converted rows of an image, so that a comparison
// never holds a second copy of it.
type rows struct {
	img image.Image
	// shallow rounds to 8 bits, for a comparison with an 8-bit image.
	shallow bool
	kept    [3][]pixel
	held    [3]int
}

func newRows(img, other image.Image) *rows {
	r := &rows{img: img, shallow: isDeep(img) && !isDeep(other)}
	for i := range r.kept {
		r.kept[i], r.held[i] = make([]pixel, img.Bounds().Dx()), -1
	}
	return r
}

// at returns row y, or the nearest one for a row outside the image.
func (r *rows) at(y int) []pixel {
	y = min(max(y, 0), r.img.Bounds().Dy()-1)
	slot := y % len(r.kept)
	if r.held[slot] != y {
		r.held[slot] = y
		readRow(r.img, y, r.kept[slot])
		if r.shallow {
			roundTo8Bits(r.kept[slot])
		}
	}
	return r.kept[slot]
}
