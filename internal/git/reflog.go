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
	// At is when it ended, in seconds since 1970.
	At int64
}

// reflogDepth is how many moves of HEAD are looked at. A rebase takes one for each commit.
const reflogDepth = 1000

// Pulls returns the recent pulls that HEAD's reflog tells of, the newest first.
func (r *Repo) Pulls() []Pull {
	// Without a reflog or a first commit there has been none.
	out, _ := r.output("log", "-g", "-z", "--no-show-signature", "--date=unix", "--format=%gd%H %gs", "-n", strconv.Itoa(reflogDepth), "HEAD", "--")
	return parsePulls(splitFields(out))
}

// parsePulls reads entries such as "HEAD@{TIME}ID pull --rebase (finish): returning to refs/heads/main".
func parsePulls(entries []string) []Pull {
	var pulls []Pull
	finished, finishedAt := "", int64(0)
	for i := 0; i+1 < len(entries); i++ {
		at, id, message := parseMove(entries[i])
		_, before, _ := parseMove(entries[i+1])
		action, _, _ := strings.Cut(message, ": ")
		command, _, _ := strings.Cut(action, " ")
		switch {
		case strings.HasSuffix(action, "(finish)"):
			finished, finishedAt = id, at
		case strings.HasSuffix(action, "(start)") && finished != "":
			pulls, finished = append(pulls, Pull{Before: before, After: finished, Onto: id, At: finishedAt}), ""
		case finished != "" || id == before:
		case action == "commit (merge)", (command == "pull" || command == "merge") && !strings.HasSuffix(action, ")"):
			pulls = append(pulls, Pull{Before: before, After: id, At: at})
		}
	}
	return pulls
}

func parseMove(entry string) (at int64, id, message string) {
	id, message, _ = strings.Cut(entry, " ")
	if seconds, rest, found := strings.Cut(strings.TrimPrefix(id, "HEAD@{"), "}"); found {
		at, _ = strconv.ParseInt(seconds, 10, 64)
		id = rest
	}
	return at, id, message
}
