package resolve

import (
	"regexp"
	"strings"

	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// Mine is the side that has the user's own work. In a rebase, and for a stash, that is Git's theirs.
func (c *Case) Mine() threeway.Side {
	if c.TheirsIs.Mine {
		return threeway.Theirs
	}
	return threeway.Ours
}

var (
	sideInSentence = regexp.MustCompile(`(^| )(ours|theirs)([ ,;:]|$)`)
	// sideInValue is narrower, because a value may hold a user's own text.
	sideInValue = regexp.MustCompile(`(, as |, the one that |^the whole package of |^the bounds and references of )(ours|theirs)( made it$| has$|,|$)`)
)

// Personal turns Git's names for the sides, in one of this program's sentences, into "my side" and "their side".
func (c *Case) Personal(sentence string) string { return c.personal(sideInSentence, sentence) }

// PersonalValue is Personal for the words of a conflict's option.
func (c *Case) PersonalValue(value string) string { return c.personal(sideInValue, value) }

func (c *Case) personal(mention *regexp.Regexp, text string) string {
	return mention.ReplaceAllStringFunc(text, func(found string) string {
		side := mention.FindStringSubmatch(found)[2]
		if threeway.Side(side) == c.Mine() {
			return strings.Replace(found, side, "my side", 1)
		}
		return strings.Replace(found, side, "their side", 1)
	})
}
