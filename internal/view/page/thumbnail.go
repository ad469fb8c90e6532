package page

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/draw"
	"image/jpeg"
	_ "image/png" // A thumbnail is a JPEG or a PNG.

	"github.com/git-nuif/git-nuif/core"
)

// largestThumbnail is far above the editor's 256 pixels a side.
const largestThumbnail = 2048

// thumbnail returns the picture that the Content Browser shows, or "".
func thumbnail(doc *core.Document) template.URL {
	for _, item := range doc.Header().Items(core.HeaderThumbnails) {
		fields, _ := item.(*core.Struct)
		stored, _ := fields.Get("Image").(*core.Payload)
		if stored == nil {
			continue
		}
		size, _, err := image.DecodeConfig(stored.Reader())
		if err != nil || max(size.Width, size.Height) > largestThumbnail {
			continue
		}
		picture, _, err := image.Decode(stored.Reader())
		var out bytes.Buffer
		if err == nil && jpeg.Encode(&out, asShown(picture), &jpeg.Options{Quality: 90}) == nil {
			return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(out.Bytes()))
		}
	}
	return ""
}

// asShown makes a thumbnail opaque. The editor stores it with red and blue swapped.
func asShown(picture image.Image) image.Image {
	pixels, isPlain := picture.(*image.NRGBA)
	if !isPlain {
		pixels = image.NewNRGBA(picture.Bounds())
		draw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, draw.Src)
	}
	for p := pixels.Pix; len(p) >= 4; p = p[4:] {
		p[0], p[2], p[3] = p[2], p[0], 0xff
	}
	return pixels
}
