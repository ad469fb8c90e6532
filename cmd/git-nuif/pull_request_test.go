package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

// fakeGitHub serves a list of pull requests, and keeps the comments on each.
type fakeGitHub struct {
	mu       sync.Mutex
	pulls    string
	comments map[string][]string
}

func (g *fakeGitHub) handler(t *testing.T) http.Handler {
	routes := http.NewServeMux()
	body := func(r *http.Request) string {
		var comment struct{ Body string }
		if err := json.NewDecoder(r.Body).Decode(&comment); err != nil {
			t.Error(err)
		}
		return comment.Body
	}
	routes.HandleFunc("GET /repos/team/game/pulls", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, g.pulls) })
	routes.HandleFunc("GET /repos/team/game/issues/{number}/comments", func(w http.ResponseWriter, r *http.Request) {
		var listed []string
		for _, comment := range g.comments[r.PathValue("number")] {
			quoted, _ := json.Marshal(comment)
			listed = append(listed, fmt.Sprintf(`{"id": %s, "body": %s, "user": {"type": "Bot"}}`, r.PathValue("number"), quoted))
		}
		fmt.Fprintf(w, "[%s]", strings.Join(listed, ","))
	})
	routes.HandleFunc("POST /repos/team/game/issues/{number}/comments", func(_ http.ResponseWriter, r *http.Request) {
		g.comments[r.PathValue("number")] = append(g.comments[r.PathValue("number")], body(r))
	})
	routes.HandleFunc("PATCH /repos/team/game/issues/comments/{id}", func(_ http.ResponseWriter, r *http.Request) {
		g.comments[r.PathValue("id")][0] = body(r)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if r.Header.Get("Authorization") != "Bearer test-token" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

func (g *fakeGitHub) on(number string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return fmt.Sprint(len(g.comments[number]), g.comments[number])
}

const pull = `{"number": %d, "base": {"ref": %q}, "head": {"ref": %q, "repo": {"full_name": %q}}}`

func (g *fakeGitHub) serve(t *testing.T) {
	server := httptest.NewServer(g.handler(t))
	t.Cleanup(server.Close)
	event := filepath.Join(t.TempDir(), "event.json")
	for name, value := range map[string]string{"API_URL": server.URL, "REPOSITORY": "team/game", "TOKEN": "test-token", "EVENT_PATH": event} {
		t.Setenv("GITHUB_"+name, value)
	}
}

// runOn runs the job for an event with these fields.
func runOn(t *testing.T, job *gittest.Repo, fields string) (log string, err error) {
	if err := os.WriteFile(os.Getenv("GITHUB_EVENT_PATH"), []byte(`{"repository": {"default_branch": "main"}, `+fields+`}`), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := job.Output("nuif", "pull-request", "--github")
	return string(out), err
}

func TestPullRequestsOnGitHub(t *testing.T) {
	origin := resolvetest.Branches(t, map[string]resolvetest.Versions{"T.uasset": {
		Base:  fixture.Table,
		Main:  fixture.Table.With(t, "Oak staff", "Ash staff"),
		Other: fixture.Table.With(t, "Damage = 10", "Damage = 11"),
	}})
	origin.Git("update-ref", "refs/pull/3/head", "other")
	origin.Git("switch", "-c", "conflict", "main~")
	fixture.Table.With(t, "Oak staff", "```\\n@team ##[error]").Write(t, origin.Abs("T.uasset"))
	origin.CommitAll("Conflict")
	origin.Git("switch", "main")
	job := origin.Clone()
	job.Git("nuif", "install")

	github := &fakeGitHub{comments: map[string][]string{}, pulls: "[" + strings.Join([]string{
		fmt.Sprintf(pull, 1, "main", "other", "team/game"),
		fmt.Sprintf(pull, 2, "main", "conflict", "team/game"),
		fmt.Sprintf(pull, 3, "main", "main", "stranger/game"),
		fmt.Sprintf(pull, 4, "other", "main", "team/game"),
	}, ",") + "]"}
	github.serve(t)
	run := func(fields string) string {
		log, err := runOn(t, job, fields)
		if err != nil {
			t.Fatal(err)
		}
		return log
	}
	branches := origin.Git("for-each-ref")
	run(`"issue": {"number": 1}, "comment": {"body": "/nuif merge", "author_association": "NONE"}`)
	if origin.Git("for-each-ref") != branches || github.on("1") != "0 []" {
		t.Fatal("a stranger's comment was obeyed")
	}

	mainBefore := origin.Git("rev-parse", "main")
	const push = `"ref": "refs/heads/main", "pusher": {}`
	log := run(push)
	if origin.Git("rev-parse", "other^2") != mainBefore || origin.Git("rev-parse", "main") != mainBefore {
		t.Errorf("the branches are:\n%s", origin.Git("log", "--graph", "--oneline", "--all", "--decorate"))
	}
	for number, want := range map[string]string{"1": "merged the base branch", "2": "    " + `       ours    "` + "```" + `\n@team`, "3": "does not push to a fork", "4": "0 []"} {
		if got := github.on(number); !strings.Contains(got, want) {
			t.Errorf("pull request %s has %s", number, got)
		}
	}
	if strings.Contains(log, "##[") {
		t.Errorf("a package gave the runner a command:\n%s", log)
	}

	// The one comment follows the pull request.
	origin.Git("branch", "--force", "conflict", "main")
	run(`"issue": {"number": 2}, "comment": {"body": "/nuif merge\r\n", "author_association": "MEMBER"}`)
	if got := github.on("2"); !strings.HasPrefix(got, "1 ") || !strings.Contains(got, "nothing to merge") {
		t.Errorf("pull request 2 has %s", got)
	}
}

func TestRefusedPushesAreExplained(t *testing.T) {
	origin := gittest.New(t)
	origin.TrackWithLFS()
	commit := func(edits ...string) {
		fixture.Table.With(t, edits...).Write(t, origin.Abs("T.uasset"))
		origin.CommitAll("Edit")
	}
	commit()
	origin.Git("switch", "-c", "sword")
	commit("Damage = 10", "Damage = 11")
	origin.Git("switch", "main")
	commit("Damage = 7", "Damage = 8")
	job := origin.Clone()
	job.Git("nuif", "install")
	github := &fakeGitHub{comments: map[string][]string{}, pulls: "[" + fmt.Sprintf(pull, 1, "main", "sword", "team/game") + "," + fmt.Sprintf(pull, 2, "main", "gone", "team/game") + "]"}
	github.serve(t)
	const opened = `"action": "opened", "pull_request": {"number": 1}`
	expect := func(event string, fails bool, phrases ...string) {
		t.Helper()
		_, err := runOn(t, job, event)
		for _, phrase := range phrases {
			if got := github.on("1"); (err != nil) != fails || !strings.HasPrefix(got, "1 ") || !strings.Contains(got, phrase) {
				t.Fatalf("expected %q, and got %v with %s", phrase, err, got)
			}
		}
	}

	locks := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/vnd.git-lfs+json")
		fmt.Fprint(w, `{"theirs": [{"id": "1", "path": "T.uasset", "owner": {"name": "Bo"}}]}`)
	}))
	defer locks.Close()
	job.Git("config", "lfs.pushurl", locks.URL)
	job.Git("config", "lfs.locksverify", "true")
	expect(opened, true, "push was refused", "T.uasset - Bo", "git lfs unlock")
	job.Git("config", "--remove-section", "lfs")

	hook := filepath.Join(origin.GitDir, "hooks", "pre-receive")
	onPush := func(script string) {
		if err := os.WriteFile(hook, []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	onPush("echo 'error: GH006: Protected branch update failed for refs/heads/sword.'; exit 1")
	expect(opened, true, "GH006", "the branch is protected")

	// Someone else's push comes first, once.
	note := origin.Git("commit-tree", "-p", "sword", "-m", "Note", "sword^{tree}")
	onPush("unset GIT_QUARANTINE_PATH; git update-ref refs/heads/sword " + note)
	expect(opened, false, "merged the base branch")

	// The job's own push starts it again, and the list stays until an editor has saved.
	const pushed = `"ref": "refs/heads/sword", "pusher": {}`
	expect(pushed, false, "compile and save", "      T.uasset")
	origin.Git("switch", "sword")
	commit("Damage = 10", "Damage = 11", "Damage = 7", "Damage = 8")
	expect(pushed, false, "has nothing to merge")

	if _, err := runOn(t, job, `"pull_request": {"number": 2}`); err == nil || !strings.Contains(github.on("2"), "could not look") {
		t.Errorf("got %v with %s", err, github.on("2"))
	}
}

// The workflows' own installing step runs, with a source that holds a program of one line.
func TestWorkflowsInstallOnlyThePinnedCommit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the workflows run on Linux")
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
	source, bin := gittest.New(t), t.TempDir()
	source.Write("go.mod", "module example.test/nuif\n")
	source.Write("cmd/git-nuif/main.go", `package main; func main() { print("pinned") }`)
	pinned := source.CommitAll("Pinned")
	source.Write("cmd/git-nuif/main.go", `package main; func main() { print("later") }`)
	source.CommitAll("Later")

	steps, step := map[string]bool{}, regexp.MustCompile(`(?s)if \[ -z "\$NUIF_SOURCE".*?\./cmd/git-nuif`)
	for _, name := range []string{"docs/workflows/github.yml", "docs/workflows/gitlab.yml", "internal/merging/pullrequest/workflow.yml"} {
		text := projectFiles(t, ".yml")[name]
		if strings.Count(text, "go install") != 1 {
			t.Errorf("%s installs something else", name)
		}
		steps[regexp.MustCompile(`(?m)^ +`).ReplaceAllString(step.FindString(text), "")] = true
	}
	for script := range steps {
		for _, commit := range []string{"", "main", pinned[:12], pinned} {
			cmd := exec.Command("sh", "-ec", script+`; "$GOBIN/git-nuif"`)
			cmd.Env = append(os.Environ(), "NUIF_SOURCE="+source.Root, "NUIF_COMMIT="+commit, "GOBIN="+bin, "TMPDIR="+bin, "GOPROXY=off")
			out, err := cmd.CombinedOutput()
			if commit == pinned && string(out) != "pinned" || commit != pinned && (err == nil || !strings.HasPrefix(string(out), "Set NUIF_SOURCE")) {
				t.Errorf("with %q: %v\n%s", commit, err, out)
			}
		}
	}
}
