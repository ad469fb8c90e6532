package core_test

import (
	"fmt"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func TestALargeMapAnswersTheSameOnceItIsIndexed(t *testing.T) {
	const size = 200
	var entries []core.Entry
	for n := range 2 * size {
		entries = append(entries, core.Entry{Key: core.Name(fmt.Sprint("Row", n%size)), Value: core.Int32(int32(n))})
	}
	m := core.NewMap(entries, nil)
	for n := range size {
		key := fmt.Sprint("Row", n)
		if got := m.Get(core.Name(key)); got != core.Int32(int32(n)) {
			t.Fatalf("%s gives %v, not its first value", key, got)
		}
		if got := m.Get(core.String(key)); got != nil {
			t.Fatalf("the string %s finds a name's value, %v", key, got)
		}
	}
}
