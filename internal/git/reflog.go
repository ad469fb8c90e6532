package git

import (
	"strconv"
	"strings"
)

// Pull is a time when other people's work came into the work tree: a pull, a merge or a rebase.
type Pull struct {
	// Before and After are the commits that HEAD stood at.
	Before, After string
	// Onto is the commit that a rebase built on, and "" for anything else.
	Onto string
}

// reflogDepth is how many moves of HEAD are looked at. A rebase takes one for each commit.
const reflogDepth = 1000

// Pulls returns the recent pulls that HEAD's reflog tells of, the newest first.
func (r *Repo) Pulls() []Pull {
	// Without a reflog or a first commit there has been none.
	out, _ := r.output("log", "-g", "-z", "--no-show-signature", "--format=%H %gs", "-n", strconv.Itoa(reflogDepth), "HEAD", "--")
	return parsePulls(splitFields(out))
}

// parsePulls reads entries such as "ID pull --rebase (finish): returning to refs/heads/main".
func parsePulls(entries []string) []Pull {
	var pulls []Pull
	finished := ""
	for i := 0; i+1 < len(entries); i++ {
		id, message, _ := strings.Cut(entries[i], " ")
		before, _, _ := strings.Cut(entries[i+1], " ")
		action, _, _ := strings.Cut(message, ": ")
		command, _, _ := strings.Cut(action, " ")
		switch {
		case strings.HasSuffix(action, "(finish)"):
			finished = id
		case strings.HasSuffix(action, "(start)") && finished != "":
			pulls, finished = append(pulls, Pull{Before: before, After: finished, Onto: id}), ""
		case finished != "" || id == before:
		case action == "commit (merge)", (command == "pull" || command == "merge") && !strings.HasSuffix(action, ")"):
			pulls = append(pulls, Pull{Before: before, After: id})
		}
	}
	return pulls
}
