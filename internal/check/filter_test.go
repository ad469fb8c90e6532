package check

import (
	"strings"
	"testing"
)

func TestSelect(t *testing.T) {
	checks := []Check{{Name: "Set.Sub.One", Weight: Smoke}, {Name: "Set.Sub.Two"}, {Name: "Set.Subway", Weight: Stress}, {Name: "Other"}}
	groups := Groups{"Nightly": "Group:Stress + Other", "Loop": "Other+Group:loop", "Stale": "Gone"}
	for filter, want := range map[string]string{
		"":                    "Set.Sub.One Set.Sub.Two Set.Subway Other",
		"Set.Sub":             "Set.Sub.One Set.Sub.Two",
		"other+set.sub.two":   "Set.Sub.Two Other",
		"Group:Smoke+Set.Sub": "Set.Sub.One Set.Sub.Two",
		"group:nightly":       "Set.Subway Other",
		"Set.Su":              `"Set.Su" matches no check`,
		"Other+Typo":          `"Typo" matches no check`,
		"Other+":              `"" matches no check`,
		"Group:None":          `there is no group "None"`,
		"Group:Loop":          `the group "loop" contains itself`,
		"Group:Stale":         `"Gone" in Group:Stale matches no check`,
	} {
		chosen, err := Select(checks, filter, groups)
		var got []string
		for _, c := range chosen {
			got = append(got, c.Name)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", filter, got, want)
		}
	}
}
