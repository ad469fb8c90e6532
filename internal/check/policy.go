package check

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/repo/config"
)

// applyPolicy drops the findings that the team excepts, and gives the others the team's severity.
func applyPolicy(findings []Finding, policy config.Check, ci bool) []Finding {
	kept := findings[:0]
	for _, f := range findings {
		if slices.ContainsFunc(policy.Except, func(e config.Exception) bool { return excepts(e, f) }) {
			continue
		}
		switch LevelOf(f, policy.Severity) {
		case config.LevelOff:
			continue
		case config.LevelError:
			f.Severity = Error
		case config.LevelWarning:
			f.Severity = Warning
		case config.LevelCI:
			f.Severity = Warning
			if ci {
				f.Severity = Error
			}
		}
		kept = append(kept, f)
	}
	return kept
}

func excepts(e config.Exception, f Finding) bool {
	return e.Covers(f.File) && slices.ContainsFunc(e.Checks, func(name string) bool {
		return name == string(f.Code) || Covers(name, f.Check)
	})
}

// LevelOf prefers the finding's code, then the longest prefix of its check's
// name. A notice is no fault, so only its code or "off" changes it.
func LevelOf(f Finding, levels map[string]config.Level) config.Level {
	if level, ok := levels[string(f.Code)]; ok {
		return level
	}
	longest := ""
	for prefix := range levels {
		if Covers(prefix, f.Check) && len(prefix) > len(longest) {
			longest = prefix
		}
	}
	if f.Severity == Notice && levels[longest] != config.LevelOff {
		return ""
	}
	return levels[longest]
}
