package merge_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

func TestAFaultMidwayIsAConflictThatLeavesOurs(t *testing.T) {
	ours := fixture.Table.With(t, "Damage = 10", "Damage = 11").Document(t)
	theirs := fixture.Table.With(t, "Damage = 10", "Damage = 12", "Oak", "Elm").Document(t)
	result, err := merge.Merge(fixture.Table.Document(t), ours, theirs, merge.Options{Choose: func(c merge.Conflict) merge.Side {
		if c.Code == merge.BothChanged {
			panic("a fault")
		}
		return merge.Ours
	}})
	if err != nil {
		t.Fatal(err)
	}
	if c := result.Conflicts; len(c) != 1 || c[0].Code != merge.Unverified || !c[0].WholePackage() || result.Document != ours {
		t.Errorf("got %+v, want ours and one conflict about the whole package", c)
	}
}
