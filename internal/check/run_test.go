package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func repoWith(t *testing.T, packages int, content string) *gittest.Repo {
	t.Setenv("CI", "")
	repo := gittest.New(t)
	for i := range packages {
		repo.Write(fmt.Sprintf("Content/P%02d.uasset", i), content)
	}
	return repo
}

func run(t *testing.T, repo *gittest.Repo, options Options, checks ...Check) *Result {
	return must(Run(t.Context(), must(WorkTree(repo.Repo, snapshot.Offline)), checks, options))
}

// noBad reports each "bad" in a file.
func noBad() Check {
	return Check{Name: "Words.Bad", Inputs: Nothing, File: func(p *Pass, f *File) error {
		for i := range strings.Count(must(must(f.Content()).Text()), "bad") {
			p.Report(Finding{Code: "word.bad", Message: "is bad", Detail: strconv.Itoa(i), Remedy: "fix it"})
		}
		return nil
	}}
}

func TestCrashAndTimeOutAreThatChecksFailure(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	result := run(t, repoWith(t, 3, "fine"), Options{Timeout: 500 * time.Millisecond},
		Check{Name: "Crashes", File: func(_ *Pass, f *File) error {
			if f.Path == "Content/P01.uasset" {
				panic("boom")
			}
			return nil
		}},
		Check{Name: "Hangs", Whole: func(*Pass) error { <-stuck; return nil }},
		noBad())
	var got []string
	for _, f := range result.Findings() {
		got = append(got, fmt.Sprint(f.Check, " ", f.Code, " ", f.File))
	}
	if want := []string{"Crashes check.crashed Content/P01.uasset", "Hangs check.timed-out "}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
	if result.Checks[0].Calls != 3 || result.Checks[2].Calls != 3 || !result.Failed() {
		t.Errorf("the rest did not go on: %+v", result.Checks)
	}
}

func TestOneCauseMakesOneMessage(t *testing.T) {
	twin := noBad()
	twin.Name = "Words.Twin"
	var out strings.Builder
	WriteFindings(&out, run(t, repoWith(t, 100, "bad"), Options{}, noBad(), twin), Style{})
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != filesShown+2 || lines[0] != "error: 100 files: is bad; fix it [Words.Bad]" || lines[filesShown+1] != "    and 95 more" {
		t.Errorf("printed:\n%s", &out)
	}
}

func TestSharedValuesAreComputedOnce(t *testing.T) {
	var files, scopes atomic.Int32
	ofFile := PerFile(func(*File) (int32, error) { return files.Add(1), nil })
	ofScope := PerScope(func(*Scope) (int32, error) { return scopes.Add(1), nil })
	c := Check{Name: "Asks", File: func(p *Pass, f *File) error {
		must(ofFile(f))
		must(ofScope(p.Scope))
		return nil
	}}
	run(t, repoWith(t, 5, ""), Options{}, c, c, c)
	if files.Load() != 5 || scopes.Load() != 1 {
		t.Errorf("computed %d times for 5 files and %d times for the scope", files.Load(), scopes.Load())
	}
}

func TestPolicy(t *testing.T) {
	repo := repoWith(t, 2, "bad")
	for _, c := range []struct {
		settings, ci     string
		errors, warnings int
	}{
		{"", "", 2, 0},
		{`severity = {Words = "warning"}`, "", 0, 2},
		{`severity = {Words = "warning", "Words.Bad" = "off"}`, "", 0, 0},
		{`severity = {"Words.Bad" = "off", "word.bad" = "error"}`, "", 2, 0},
		{`severity = {Words = "ci"}`, "", 0, 2},
		{`severity = {Words = "ci"}`, "true", 2, 0},
		{`except = [{checks = ["Words"], paths = ["P01.uasset"]}]`, "", 1, 0},
		{`except = [{checks = ["Word"], paths = ["Content"]}]`, "", 2, 0},
	} {
		t.Setenv("CI", c.ci)
		repo.Write(".gitnuif.toml", "version = 1\n[check]\n"+c.settings)
		o := run(t, repo, Options{}, noBad()).Checks[0]
		if o.Count(Error) != c.errors || o.Count(Warning) != c.warnings {
			t.Errorf("%+v: got %d errors and %d warnings", c, o.Count(Error), o.Count(Warning))
		}
	}
}

func TestShardsDoEverythingOnce(t *testing.T) {
	repo := repoWith(t, 30, "bad")
	whole := Check{Name: "Whole", Whole: func(*Pass) error { return errors.New("fails") }}
	seen := map[string]int{}
	for i := 1; i <= 3; i++ {
		findings := run(t, repo, Options{Shard: Shard{i, 3}}, noBad(), whole).Findings()
		if len(findings) < 5 {
			t.Errorf("shard %d has only %d tasks", i, len(findings))
		}
		for _, f := range findings {
			seen[f.File]++
		}
	}
	for file, n := range seen {
		if n != 1 || len(seen) != 31 {
			t.Fatalf("%d tasks ran, %q %d times", len(seen), file, n)
		}
	}
}

func TestResumeRedoesWhatIsUnfinishedOrChanged(t *testing.T) {
	repo := repoWith(t, 6, "bad")
	var judged []string
	c := noBad()
	judge := c.File
	c.Inputs = func(path string) bool { return path == "rules.txt" }
	resume := func(want string, wantErrors int) {
		t.Helper()
		judged = nil
		log := must(OpenLog(repo.Repo, Shard{}, true))
		defer log.Close()
		o := run(t, repo, Options{Jobs: 1, Log: log}, c).Checks[0]
		if got := strings.Join(judged, " "); got != want || o.Count(Error) != wantErrors {
			t.Errorf("judged %q with %d errors, want %q with %d", got, o.Count(Error), want, wantErrors)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c.File = func(p *Pass, f *File) error {
		if f.Path == "Content/P03.uasset" {
			cancel()
			return nil
		}
		return judge(p, f)
	}
	log := must(OpenLog(repo.Repo, Shard{}, false))
	if _, err := Run(ctx, must(WorkTree(repo.Repo, snapshot.Offline)), []Check{c}, Options{Jobs: 1, Log: log}); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run returned %v", err)
	}
	must(log.file.WriteString(`{"version":1,"check":"Wor`))
	log.Close()

	c.File = func(p *Pass, f *File) error {
		judged = append(judged, f.Path[9:11])
		return judge(p, f)
	}
	resume("03 04 05", 6)
	repo.Write("Content/P01.uasset", "good")
	repo.Write("README.md", "no input")
	resume("01", 5)
	repo.Write("rules.txt", "an input")
	resume("00 01 02 03 04 05", 5)
}

func TestBaselineCoversOnlyWhatItLists(t *testing.T) {
	repo := repoWith(t, 2, "bad")
	accept := func(checks ...Check) Baseline {
		baseline := must(Accept(must(WorkTree(repo.Repo, snapshot.Offline)), run(t, repo, Options{}, checks...)))
		repo.Write(BaselineFile, string(baseline.Bytes()))
		return baseline
	}
	accept(noBad())
	repo.Write("Content/P00.uasset", "bad, and bad again")
	repo.Write("Content/P01.uasset", "good")
	if o := run(t, repo, Options{}, noBad()).Checks[0]; len(o.Findings) != 1 || len(o.Known) != 1 || o.Fixed != 1 {
		t.Errorf("got %+v", o)
	}
	if o := run(t, repo, Options{NoBaseline: true}, noBad()).Checks[0]; len(o.Findings) != 2 {
		t.Errorf("without the baseline, got %+v", o)
	}

	crashes := Check{Name: "Words.Bad", File: func(*Pass, *File) error { panic("boom") }}
	other := Check{Name: "Other", Whole: func(*Pass) error { return errors.New("fails") }}
	if got := accept(crashes, other); len(got) != 3 || slices.ContainsFunc(got, func(k KnownFinding) bool { return k.Code == Crashed }) {
		t.Errorf("after a crash the baseline is %+v", got)
	}
}

func FuzzStoredFiles(f *testing.F) {
	f.Add(string(Baseline{{File: "a", Check: "b"}, {Message: "<c>"}}.Bytes()))
	f.Add(`{"version":1,"check":"A","stamp":"00"}` + "\n{")
	f.Fuzz(func(t *testing.T, text string) {
		parseLog([]byte(text))
		baseline, err := parseBaseline(text)
		if err != nil {
			if !diag.Is(err, BadBaseline) {
				t.Fatal(err)
			}
		} else if again := must(parseBaseline(string(baseline.Bytes()))); !slices.Equal(again, baseline) {
			t.Errorf("%+v came back as %+v", baseline, again)
		}
	})
}
