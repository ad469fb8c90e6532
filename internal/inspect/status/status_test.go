package status

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func TestLocksComeFromTheServer(t *testing.T) {
	var refuses atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/vnd.git-lfs+json")
		if refuses.Load() {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		_, _ = io.WriteString(w, `{"locks": [
			{"id": "1", "path": "T.uasset", "owner": {"name": "Ada\u001b[31m"}, "locked_at": "2025-01-02T03:04:05Z"},
			{"id": "2", "path": "Hub.umap", "owner": {"name": "Bo"}, "locked_at": "2025-02-03T03:04:05Z"}]}`)
	}))
	defer server.Close()
	repo := gittest.New(t)
	repo.Git("remote", "add", "origin", server.URL+"/game.git")
	fixture.Table.Write(t, repo.Abs("T.uasset"))
	repo.CommitAll("Start")
	fixture.Table.With(t, "Damage = 7", "Damage = 8").Write(t, repo.Abs("T.uasset"))
	r, err := history.NewReader(snapshot.NewSource(repo.Repo, snapshot.Offline), config.InForce)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	s, err := Read(r)
	if err != nil {
		t.Fatal(err)
	}

	s.AskLocks(repo.Repo)
	var text strings.Builder
	out := bufio.NewWriter(&text)
	s.Write(out, repo.Display, false)
	_ = out.Flush()
	for _, want := range []string{"row Bow changed; locked by Ada", "Hub.umap  locked by Bo since 2025-02-03"} {
		if !strings.Contains(text.String(), want) || strings.Contains(text.String(), "\x1b") {
			t.Errorf("want %q and no escape code in\n%s", want, &text)
		}
	}

	refuses.Store(true)
	if s.AskLocks(repo.Repo); s.LocksProblem == nil {
		t.Error("a server's failure passed for no locks")
	}
}
