package web

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func start(t *testing.T, repo *gittest.Repo) *Server {
	t.Helper()
	r, err := resolve.NewResolver(repo.Repo)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Start(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.end()
		if err := s.Wait(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func TestChoosingInABrowser(t *testing.T) {
	const markup = "</code><img src=x onerror=alert(1)>"
	repo := resolvetest.Stopped(t, "rebase", map[string]resolvetest.Versions{
		"BP_Door.uasset": {
			Base:  fixture.Blueprint,
			Main:  fixture.Blueprint.With(t, "The door is locked", "It will not open", "Intensity: float = 5000.0", "Intensity: float = 1.0", "Health = 80.0", "Health = 60.0"),
			Other: fixture.Blueprint.With(t, "The door is locked", markup, "Intensity: float = 5000.0", "Intensity: float = 2.0", "Health: float = 100.0", "Health: float = 55.0"),
		},
		"C_Skipped.umap": {
			Base:  fixture.Level,
			Main:  fixture.Level.With(t, "X = 300.0", "X = 900.0"),
			Other: fixture.Level.With(t, "X = 300.0, Y = 0.0", "X = 300.0, Y = 500.0"),
		},
		"DT_Weapons.uasset": resolvetest.Table(t),
	})
	s := start(t, repo)
	page := browsertest.Open(t, s.Address)

	// In a rebase the user's own work is what Git calls theirs.
	if mine, theirs := page.Text(".whose.Mine"), page.Text(".whose.Theirs"); !strings.Contains(mine, "Designer") || !strings.Contains(theirs, "Artist") {
		t.Errorf("mine is %q and theirs is %q", mine, theirs)
	}
	if !strings.Contains(page.Text("form"), markup) || page.Count("img[src=x]") > 0 {
		t.Error("a package's text did not stay text")
	}
	page.Click("[data-all=Mine]")
	page.Click(".choice:nth-of-type(2) .option.Theirs > label")
	if got := page.Text("#progress"); got != "2 of 2 chosen" {
		t.Errorf("progress is %q", got)
	}
	if graph, tree := browsertest.Eval[string](page, `document.querySelector(".option.Mine svg").textContent`), page.Text(".option.Theirs .tree .here"); !strings.Contains(graph, "It will not") || !strings.Contains(tree, "Lamp") {
		t.Errorf("the graph shows %q, and the tree %q", graph, tree)
	}
	page.Shot("resolve-blueprint")
	page.Click("#write")
	page.Wait("[data-package='2']")
	resolvetest.WantStaged(t, repo, "BP_Door.uasset", "It will not open", "Intensity = 2.0", "Health = 60.0", "55.0")

	if page.Count("svg.plot") != 2 || page.Count(".plot .in-conflict") == 0 {
		t.Error("the level is not drawn for each side")
	}
	page.Shot("resolve-level")
	page.Click("#skip")
	page.Wait("[data-package='3']")
	page.Click("[data-all=Theirs]")
	if mine, theirs := page.Text(".option.Mine .rows .here"), page.Text(".option.Theirs .rows .here"); mine != "11" || theirs != "12" {
		t.Errorf("the tables mark %q and %q", mine, theirs)
	}
	page.Shot("resolve-table")
	page.Click("#write")
	page.Wait("#end")
	page.Shot("resolve-end")
	resolvetest.WantStaged(t, repo, "DT_Weapons.uasset", "Damage = 12", "Damage = 9", "Damage = 5", "Elm staff")
	if got := page.Text("#end"); !strings.Contains(got, "2 packages of 3") || !strings.Contains(got, "Still in conflict: 1 file") {
		t.Errorf("the end says %q", got)
	}
	<-s.ended
}

type answer struct {
	status    int
	url, body string
}

// send makes a request with the given headers, in pairs; "Host" is one of them.
func send(t *testing.T, method, address string, form url.Values, headers ...string) answer {
	t.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader(form.Encode()))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for ; len(headers) > 0; headers = headers[2:] {
		request.Header.Set(headers[0], headers[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Request.URL.String(), string(body)}
}

func TestOnlyTheFirstVisitorGetsIn(t *testing.T) {
	repo := resolvetest.Stopped(t, "merge", map[string]resolvetest.Versions{"A.uasset": resolvetest.Table(t)})
	s := start(t, repo)
	origin, _, _ := strings.Cut(s.Address, "/?")
	if !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Fatalf("listens on %s", origin)
	}
	refused := func(what string, a answer) {
		t.Helper()
		if a.status != http.StatusForbidden || strings.Contains(a.body, "A.uasset") {
			t.Errorf("%s: %d %s", what, a.status, a.body)
		}
	}
	refused("no token", send(t, http.MethodGet, origin, nil))
	refused("wrong token", send(t, http.MethodGet, s.Address+"x", nil))
	refused("another host", send(t, http.MethodGet, s.Address, nil, "Host", "game.example"))
	refused("another site", send(t, http.MethodGet, s.Address, nil, "Sec-Fetch-Site", "cross-site"))
	refused("a prefetch", send(t, http.MethodGet, s.Address, nil, "Sec-Purpose", "prefetch"))
	page := send(t, http.MethodGet, s.Address, nil)
	if page.status != http.StatusOK {
		t.Fatalf("the first visit: %v", page)
	}
	refused("the token again", send(t, http.MethodGet, s.Address, nil))

	form := url.Values{"turn": {"0"}, "action": {"write"}}
	for _, c := range s.walk.current.Conflicts {
		form.Set("side-"+c.ID, "theirs")
	}
	refused("another origin", send(t, http.MethodPost, page.url, form, "Origin", "http://game.example"))
	refused("no origin", send(t, http.MethodPost, page.url, form))
	refused("no secret", send(t, http.MethodPost, origin, form, "Origin", origin))

	if half := send(t, http.MethodPost, page.url, url.Values{"turn": {"0"}, "action": {"write"}}, "Origin", origin); !strings.Contains(half.body, "nothing was written") {
		t.Errorf("a form with no choices gave %s", half.body)
	}
	send(t, http.MethodPost, page.url, form, "Origin", origin)
	if status := repo.Git("status", "--porcelain"); status != "UU A.uasset" {
		t.Fatalf("after refused and stale forms the status is %q", status)
	}
	form.Set("turn", "1")
	send(t, http.MethodPost, page.url, form, "Origin", origin)
	resolvetest.WantStaged(t, repo, "A.uasset", "Damage = 12", "Damage = 5")
}

func TestServerEndsWhenItsPageIsGone(t *testing.T) {
	s := start(t, resolvetest.Stopped(t, "merge", map[string]resolvetest.Versions{"A.uasset": resolvetest.Table(t)}))
	s.mu.Lock()
	s.patience = time.Millisecond
	s.mu.Unlock()
	send(t, http.MethodGet, s.Address, nil)
	select {
	case <-s.ended:
	case <-time.After(time.Minute):
		t.Fatal("the server still waits")
	}
}
