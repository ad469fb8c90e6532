package web

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func start(t *testing.T, repo *gittest.Repo) *Server {
	t.Helper()
	r, err := resolve.NewResolver(repo.Repo)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Start(r, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.end()
		_ = s.http.Close()
		_ = s.session.close()
	})
	return s
}

type reply struct {
	status    int
	url, body string
}

// send makes a request with the given headers, in pairs; "Host" is one of them.
func send(t *testing.T, method, address string, form url.Values, headers ...string) reply {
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
	return reply{response.StatusCode, response.Request.URL.String(), string(body)}
}

func TestOnlyTheFirstVisitorGetsIn(t *testing.T) {
	repo := resolvetest.Stopped(t, "merge", map[string]resolvetest.Versions{"A.uasset": resolvetest.Table(t)})
	s := start(t, repo)
	origin, _, _ := strings.Cut(s.Address, "/?")
	if !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Fatalf("listens on %s", origin)
	}
	refused := func(what string, a reply) {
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

	pick, write := url.Values{"scope": {everything}, "answer": {"theirs"}}, url.Values{"seen": {"1"}}
	refused("another origin", send(t, http.MethodPost, page.url+"pick", pick, "Origin", "http://game.example"))
	refused("no origin", send(t, http.MethodPost, page.url+"pick", pick))
	refused("no secret", send(t, http.MethodPost, origin+"/pick", pick, "Origin", origin))
	refused("the view without the secret", send(t, http.MethodGet, origin+"/view", nil))
	refused("the view under another name", send(t, http.MethodGet, page.url+"view", nil, "Host", "game.example"))

	if early := send(t, http.MethodPost, page.url+"write", url.Values{"seen": {"0"}}, "Origin", origin); !strings.Contains(early.body, "no package has all of its answers") {
		t.Errorf("writing with no picks gave %s", early.body)
	}
	send(t, http.MethodPost, page.url+"pick", pick, "Origin", origin)
	if status := repo.Git("status", "--porcelain"); status != "UU A.uasset" {
		t.Fatalf("before the write the status is %q", status)
	}
	send(t, http.MethodPost, page.url+"write", write, "Origin", origin)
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
