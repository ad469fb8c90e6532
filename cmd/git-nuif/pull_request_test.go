package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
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

	const pull = `{"number": %d, "base": {"ref": %q}, "head": {"ref": %q, "repo": {"full_name": %q}}}`
	github := &fakeGitHub{comments: map[string][]string{}, pulls: "[" + strings.Join([]string{
		fmt.Sprintf(pull, 1, "main", "other", "team/game"),
		fmt.Sprintf(pull, 2, "main", "conflict", "team/game"),
		fmt.Sprintf(pull, 3, "main", "main", "stranger/game"),
		fmt.Sprintf(pull, 4, "other", "main", "team/game"),
	}, ",") + "]"}
	server := httptest.NewServer(github.handler(t))
	defer server.Close()
	event := filepath.Join(t.TempDir(), "event.json")
	for name, value := range map[string]string{"API_URL": server.URL, "REPOSITORY": "team/game", "TOKEN": "test-token", "EVENT_PATH": event} {
		t.Setenv("GITHUB_"+name, value)
	}
	run := func(fields string) string {
		if err := os.WriteFile(event, []byte(`{"repository": {"default_branch": "main"}, `+fields+`}`), 0o666); err != nil {
			t.Fatal(err)
		}
		return job.Git("nuif", "pull-request", "--github")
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
