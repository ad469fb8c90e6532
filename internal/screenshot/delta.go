package screenshot

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
)

// backdropShades is how many greys draw the unchanged part of a delta.
const backdropShades = 16

// delta draws the marks over a dim, grey copy of the approved image, as a PNG.
func (d *Difference) delta(approved image.Image) ([]byte, error) {
	palette := color.Palette{
		markSame:        color.Black,
		markTolerated:   color.RGBA{R: 0x2f, G: 0x62, B: 0xb8, A: 0xff},
		markAntiAliased: color.RGBA{R: 0xf2, G: 0xc2, B: 0x30, A: 0xff},
		markDiffering:   color.RGBA{R: 0xff, G: 0x22, B: 0x33, A: 0xff},
	}
	firstShade := uint8(len(palette))
	for shade := range backdropShades {
		palette = append(palette, color.Gray{Y: uint8(12 + 6*shade)})
	}

	out := image.NewPaletted(approved.Bounds(), palette)
	copy(out.Pix, d.marks)
	row := make([]pixel, out.Rect.Dx())
	for y := range out.Rect.Dy() {
		readRow(approved, y, row)
		indices := out.Pix[y*out.Stride:]
		for x, p := range row {
			if indices[x] == markSame {
				indices[x] = firstShade + uint8(p.luma()*backdropShades>>16)
			}
		}
	}

	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, out); err != nil {
		return nil, fmt.Errorf("encode the delta image: %w", err)
	}
	return file.Bytes(), nil
}
