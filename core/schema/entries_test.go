package schema

import (
	"strings"
	"testing"
)

func TestBuiltInEntriesHaveOwners(t *testing.T) {
	for _, e := range Default().entries {
		hasRule := e.Trait == "" && e.Field != ""
		if hasRule && strings.Trim(e.Owner, "*") == "" && !strings.HasPrefix(e.Field, "$") {
			t.Errorf("%s has no owner", e.Field)
		}
		if err := checkPatterns(e.Owner, e.Field, e.Name, e.Outer); err != nil {
			t.Error(err)
		}
		if base, inherits := strings.CutPrefix(e.Owner, "+"); inherits && Default().signs[base] == nil {
			t.Errorf("nothing tells a subclass of %s", base)
		}
	}
	for _, inv := range Default().invariants {
		if err := inv.Check(); err != nil {
			t.Errorf("%+v: %v", inv, err)
		}
	}
}
