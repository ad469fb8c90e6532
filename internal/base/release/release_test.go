package release

import "testing"

func TestAtLeast(t *testing.T) {
	for name, want := range map[string][2]bool{
		Number: {true, true}, "v" + Number: {true, true}, "0": {true, true}, "0.0.99": {true, true},
		"999.0": {false, true}, "": {}, "latest": {}, "1.2.3.4": {}, ">=0.1": {},
	} {
		if reached, valid := AtLeast(name); [2]bool{reached, valid} != want {
			t.Errorf("%q: reached %v, valid %v", name, reached, valid)
		}
	}
}
