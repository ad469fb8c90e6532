package plaintext

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as text with LF line ends. A byte-order mark selects UTF-8
// or UTF-16 and is dropped. Without one the bytes pass through, valid UTF-8 or
// not, so that a parser can point at a bad byte instead of storing a guess.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fmt.Errorf("decode text: %w", err)
	}
	lineEnd := "\r\n"
	if !slices.Contains(text, '\n') {
		// A comment would otherwise swallow the rest of the file.
		lineEnd = "\r"
	}
	return strings.ReplaceAll(string(text), lineEnd, "\n"), nil
}
