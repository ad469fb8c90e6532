package codec

import (
	"encoding/binary"
	"hash/crc32"
	"sync"
	"unicode"

	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// appendName appends an entry of the name table. From 4.12 the low halves of two
// hashes follow the string, which the engine no longer reads but still writes.
func appendName(b []byte, entry string, ue4 int32) []byte {
	start := len(b)
	if b = archive.AppendString(b, entry); ue4 < versions.UE4NameHashes {
		return b
	}
	width := 1
	if !archive.IsASCII(entry) {
		width = 2
	}
	folded, exact := nameHashes(b[start+4:max(start+4, len(b)-width)], width)
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(folded)), uint16(exact))
}

// nameHashes returns a hash of the upper-case characters as they are stored, and
// the CRC-32 of the characters widened to four bytes each.
func nameHashes(characters []byte, width int) (folded, exact uint32) {
	forward, reflected := forwardTable(), crc32.IEEETable
	exact = ^exact
	for ; len(characters) >= width; characters = characters[width:] {
		c := uint32(characters[0])
		if width == 2 {
			c |= uint32(characters[1]) << 8
		}
		upper := c
		if c <= unicode.MaxASCII {
			upper = uint32(unicode.ToUpper(rune(c)))
		}
		folded = folded>>8 ^ forward[byte(folded^upper)]
		if width == 2 {
			folded = folded>>8 ^ forward[byte(folded^upper>>8)]
		}
		exact ^= c
		for range 4 {
			exact = exact>>8 ^ reflected[byte(exact)]
		}
	}
	return folded, ^exact
}

// forwardTable is that of CRC-32's polynomial taken most significant bit first.
var forwardTable = sync.OnceValue(func() *[256]uint32 {
	const polynomial = 0x04C11DB7
	var table [256]uint32
	for i := range table {
		crc := uint32(i) << 24
		for range 8 {
			crc = crc<<1 ^ polynomial*(crc>>31)
		}
		table[i] = crc
	}
	return &table
})
