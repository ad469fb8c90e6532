// Package screenshot compares a captured image with its approved ground truth.
//
// A pixel differs when a channel or its brightness is off by more than a
// tolerance, and it is not anti-aliasing. The share of differing pixels must
// then stay within two budgets: one for the image, and one for every position
// of a small window that slides over it. docs/screenshots.md has the details.
package screenshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"path"
	"strings"
)

const (
	// maxPixels is twice an 8K frame.
	maxPixels = 1 << 26
	// maxFileBytes is a little more than maxPixels of uncompressed 16-bit RGBA.
	maxFileBytes = 9 * maxPixels

	pngSignature  = "\x89PNG\r\n\x1a\n"
	jpegScanStart = "\xff\xda"
	jpegEnd       = "\xff\xd9"

	// Deflate expands one byte to 1,032 at most.
	deflateMaxRatio = 1032
	// JPEG spends at least one bit on each block of 8 by 8 pixels.
	jpegMaxPixelsPerByte = 8 * 64
)

// IsImage reports whether a file name has the extension of a PNG or a JPEG.
func IsImage(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg":
		return true
	}
	return false
}

// Decode reads a PNG or a JPEG, by content. A file that is cut short, fails a
// checksum, or claims more pixels than its bytes can hold is refused before any
// pixel is allocated.
func Decode(data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	pixels := int64(config.Width) * int64(config.Height)
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("LFS pointer, content missing: run `git lfs pull`")
	case format != "png" && format != "jpeg":
		return nil, errors.New("not a PNG or JPEG image")
	case err != nil:
	case pixels <= 0 || pixels > maxPixels:
		return nil, fmt.Errorf("the image claims %dx%d pixels; 1 to %d can be compared", config.Width, config.Height, maxPixels)
	case format == "png":
		err = checkPNG(data, pixels)
	default:
		err = checkJPEG(data, pixels)
	}
	var img image.Image
	if err == nil {
		img, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("broken %s: %w", strings.ToUpper(format), err)
	}
	return img, nil
}

// checkPNG walks the chunks, each a length, a type, data and a checksum of the
// type and the data.
func checkPNG(data []byte, pixels int64) error {
	const framing = 12
	var compressed int64
	for offset := len(pngSignature); ; {
		rest := data[offset:]
		if len(rest) < framing || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-framing) {
			return fmt.Errorf("cut short in the chunk at offset %d", offset)
		}
		length := int(binary.BigEndian.Uint32(rest))
		if crc32.ChecksumIEEE(rest[4:8+length]) != binary.BigEndian.Uint32(rest[8+length:]) {
			return fmt.Errorf("wrong checksum in the chunk at offset %d", offset)
		}
		switch string(rest[4:8]) {
		case "IDAT":
			compressed += int64(length)
		case "IEND":
			if pixels*pngBitsPerPixel(data)/8 > compressed*deflateMaxRatio {
				return fmt.Errorf("%d bytes of data cannot hold %d pixels", compressed, pixels)
			}
			return nil
		}
		offset += framing + length
	}
}

// pngBitsPerPixel reads the header chunk, which the decoder has accepted.
func pngBitsPerPixel(data []byte) int64 {
	const depthOffset, colorTypeOffset = 24, 25
	channels := map[byte]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	return int64(data[depthOffset]) * channels[data[colorTypeOffset]]
}

func checkJPEG(data []byte, pixels int64) error {
	// A thumbnail has an end marker of its own, so ours must follow the last scan.
	if bytes.LastIndex(data, []byte(jpegEnd)) < bytes.LastIndex(data, []byte(jpegScanStart)) {
		return errors.New("cut short before its end marker")
	}
	if pixels > int64(len(data))*jpegMaxPixelsPerByte {
		return fmt.Errorf("%d bytes cannot hold %d pixels", len(data), pixels)
	}
	return nil
}
