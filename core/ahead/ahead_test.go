package ahead_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core/ahead"
)

func TestAPanicReachesTheCallerAfterAllHaveEnded(t *testing.T) {
	ended := make([]bool, 4)
	defer func() {
		if cause := recover(); cause != "broken" || !slices.Equal(ended, []bool{true, true, false, true}) {
			t.Errorf("recovered %v after %v", cause, ended)
		}
	}()
	ahead.Each(len(ended), func(i int) {
		if i == 2 {
			panic("broken")
		}
		ended[i] = true
	})
}
