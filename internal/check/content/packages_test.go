package content

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestComparerStopsAtTheFirstDifference(t *testing.T) {
	original := strings.Repeat("0123456789", 60_000)
	for written, offset := range map[string]int{
		original[:7] + "x":       7,
		original[:500_001] + "x": 500_001,
		original + "0":           len(original),
	} {
		c := &comparer{original: strings.NewReader(original)}
		_, first := io.WriteString(c, written[:5])
		_, second := io.WriteString(c, written[5:])
		if first != nil || !errors.Is(second, errDiffers) || c.offset != int64(offset) {
			t.Errorf("stopped at %d with %v and %v, want %d", c.offset, first, second, offset)
		}
	}
}
