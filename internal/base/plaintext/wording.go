package plaintext

import (
	"fmt"
	"math"
	"unicode/utf8"
)

// Count gives "1 package" and "2 packages".
func Count(n int, noun string) string { return fmt.Sprintf("%d %s", n, Noun(n, noun)) }

// Noun is Count without the number.
func Noun(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Size gives a number of bytes in decimal units, as downloads are measured.
func Size(bytes int64) string {
	n, unit := float64(bytes), "B"
	for _, next := range [...]string{"kB", "MB", "GB", "TB"} {
		if math.Abs(n) < 999.95 {
			break
		}
		n, unit = n/1000, next
	}
	if unit == "B" {
		return fmt.Sprintf("%d B", bytes)
	}
	return fmt.Sprintf("%.1f %s", n, unit)
}

// Clip shortens text to at most that many letters, of which the last is "…".
func Clip(text string, letters int) string {
	if len(text) <= letters || utf8.RuneCountInString(text) <= letters {
		return text
	}
	return string([]rune(text)[:letters-1]) + "…"
}
