package git

import (
	"slices"
	"strings"
	"testing"
)

const reflogSample = `k commit: Merge the lists (finish)
HEAD@{9}j pull --rebase https://example.com/game.git (finish): returning to refs/heads/main
j rebase (continue): Tune the door
i pull --rebase https://example.com/game.git (start): checkout i
h rebase (abort): returning to refs/heads/main
g rebase (start): checkout main
h commit (merge): Merge branch 'side'
HEAD@{5}f pull: Fast-forward
e merge side: Merge made by the 'ort' strategy.
d checkout: moving from side to main
c commit (initial): Start`

func TestPullsInAReflog(t *testing.T) {
	want := []Pull{{"h", "j", "i", 9}, {"f", "h", "", 0}, {"e", "f", "", 5}, {"d", "e", "", 0}}
	if got := parsePulls(strings.Split(reflogSample, "\n")); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzPulls(f *testing.F) {
	f.Add(reflogSample)
	f.Fuzz(func(t *testing.T, reflog string) {
		entries := strings.Split(reflog, "\n")
		if pulls := parsePulls(entries); len(pulls) >= len(entries) {
			t.Errorf("%d pulls in %d entries", len(pulls), len(entries))
		}
	})
}
