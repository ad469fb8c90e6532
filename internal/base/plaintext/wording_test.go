package plaintext

import "testing"

func TestWording(t *testing.T) {
	for want, got := range map[string]string{
		"0 files": Count(0, "file"), "1 file": Count(1, "file"),
		"999 B": Size(999), "1.5 kB": Size(1500), "-1.0 MB": Size(-999_999),
		"日本語": Clip("日本語", 3), "日…": Clip("日本語", 2),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
