package plaintext

import "testing"

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "\xef\xbb\xbfé\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if got, err := Decode([]byte(saved)); err != nil || got != "é\n" {
			t.Errorf("%q gave %q, %v", saved, got, err)
		}
	}
	if got, _ := Decode([]byte("\xe9")); got != "\xe9" {
		t.Errorf("a byte that is not UTF-8 became %q", got)
	}
}

func TestCarriageReturnsEndLinesWhereNothingElseDoes(t *testing.T) {
	for saved, want := range map[string]string{"# a\rb\r": "# a\nb\n", "a\rb\r\n": "a\rb\n"} {
		if got, err := Decode([]byte(saved)); err != nil || got != want {
			t.Errorf("%q gave %q, %v", saved, got, err)
		}
	}
}
