package registry

import (
	"reflect"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

const (
	door = "11111111222222223333333344444444"

	sample = `# Ours.
version = 1

# Until the release has shipped.
engine = "5.4"
changelist = 33043543

[file]
ue4 = 522
ue5 = 1012
licensee = 0

[custom]
# From the door plugin.
` + door + ` = { latest = 3, name = "F\"Door\"" }
`
	doorLine = door + ` = { latest = 3, name = "F\"Door\"" }` + "\n"
)

func edited(t *testing.T, oldNew ...string) *Registry {
	t.Helper()
	r, err := Parse(FileName, strings.NewReplacer(oldNew...).Replace(sample))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSpellingsReadAlike(t *testing.T) {
	for name, edits := range map[string][]string{
		"as written":       nil,
		"CRLF":             {"\n", "\r\n"},
		"patch release":    {`"5.4"`, `"5.4.4"`},
		"hyphens":          {door, `"{11111111-2222-2222-3333-333344444444}"`},
		"trailing comment": {"# Until the release has shipped.\n", "", `"5.4"`, `"5.4" # Until the release has shipped.`},
	} {
		if got := edited(t, edits...).Format(); got != sample {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestFaultsGiveTheirLine(t *testing.T) {
	for _, tc := range []struct {
		old, new string
		code     diag.Code
		line     int
	}{
		{"version = 1", "version = 2\nnovelty = 1", TooNew, 0},
		{`"5.4"`, `"five"`, Invalid, 5},
		{`"5.4"`, `5.4`, Invalid, 5},
		{"ue5 =", "ue6 =", Invalid, 10},
		{door, "1234", Invalid, 15},
		{"latest = 3, ", "", Invalid, 15},
		{"[file]", "<<<<<<< ours\n[file]", Invalid, 8},
		{doorLine, doorLine + `"{11111111-2222-2222-3333-333344444444}" = { latest = 1 }`, Invalid, 16},
	} {
		_, err := Parse(FileName, strings.Replace(sample, tc.old, tc.new, 1))
		if !diag.Is(err, tc.code) || diag.From(err).Line != tc.line {
			t.Errorf("%q: %v", tc.new, err)
		}
	}
}

func TestMerge(t *testing.T) {
	latest := func(n string) []string { return []string{"latest = 3", "latest = " + n} }
	upgrade, removal := []string{`"5.4"`, `"5.5"`, "33043543", "37670630", "1012", "1013"}, []string{"# From the door plugin.\n" + doorLine, ""}
	for name, tc := range map[string]struct{ ours, theirs, want []string }{
		"the larger":             {latest("5"), latest("7"), latest("7")},
		"a revert holds":         {latest("2"), upgrade, append(latest("2"), upgrade...)},
		"a raise beats a revert": {latest("2"), latest("4"), latest("4")},
		"a removal holds":        {removal, nil, removal},
		"a raise beats removal":  {[]string{doorLine, "", "# From the door plugin.\n", ""}, latest("4"), append(latest("4"), "# From the door plugin.\n", "")},
		"the same upgrade":       {upgrade, upgrade, upgrade},
	} {
		base, ours, theirs := edited(t), edited(t, tc.ours...), edited(t, tc.theirs...)
		for _, sides := range [][2]*Registry{{ours, theirs}, {theirs, ours}} {
			if got, err := Merge(base, sides[0], sides[1]); err != nil || got != edited(t, tc.want...).Format() {
				t.Errorf("%s: %v\n%s", name, err, got)
			}
		}
	}
	if text, err := Merge(nil, edited(t), edited(t, upgrade...)); !diag.Is(err, Conflict) || !strings.Contains(text, "<<<<<<<") {
		t.Errorf("added on both sides with two releases: %v\n%s", err, text)
	}
}

func TestReleaseOfAPackageThatNamesNone(t *testing.T) {
	// 4.24 and 4.25, 5.2 and 5.3, and 5.7 and 5.8 each share their file versions.
	for _, engine := range versions.Engines() {
		v := engine.Versions()
		v.CompatibleWith = core.EngineVersion{}
		if got := ReleaseOf(v); got != releaseOf(engine) {
			t.Errorf("%s was taken for %s", engine, got)
		}
		r := New()
		r.SetEngine(Release{5, 2})
		if newer := r.Learn(nil, []Package{{"A.uasset", v}}, false); len(newer) > 0 != (releaseOf(engine).Compare(r.Engine) > 0) {
			t.Errorf("%s in a project of 5.2: %v", engine, newer)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("version = 1\nengine = 'unknown'\n[custom." + door + "] # a\n# b\nlatest = 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(FileName, text)
		if err != nil {
			return
		}
		again, err := Parse(FileName, r.Format())
		if err != nil {
			t.Fatalf("%v\n%s", err, r.Format())
		}
		if r.comments, again.comments = nil, nil; !reflect.DeepEqual(r, again) {
			t.Errorf("%+v became %+v", r, again)
		}
	})
}
