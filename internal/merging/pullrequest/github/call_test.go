package github

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

func TestRefusals(t *testing.T) {
	inAnHour := fmt.Sprint(time.Now().Add(time.Hour).Unix())
	for _, test := range []struct {
		status, times int
		message       string
		header        map[string]string
		waits         []time.Duration
		advice        string
	}{
		{403, 1, "You have exceeded a secondary rate limit", map[string]string{"Retry-After": "7"}, []time.Duration{7 * time.Second}, ""},
		{429, 2, "", nil, []time.Duration{time.Minute, 2 * time.Minute}, ""},
		{429, 9, "", map[string]string{"Retry-After": "1"}, []time.Duration{time.Second, time.Second, time.Second}, "run the job again in 1m"},
		{403, 1, "API rate limit exceeded", map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": inAnHour}, nil, "no more requests"},
		{403, 1, "Resource not accessible by integration", map[string]string{"X-RateLimit-Remaining": "9", "X-RateLimit-Reset": inAnHour}, nil, "pull-requests: write"},
		{403, 1, "Unable to create comment because issue is locked.", nil, nil, "unlock"},
		{401, 1, "Bad credentials", nil, nil, "GITHUB_TOKEN"},
		{404, 1, "Not Found", nil, nil, "GITHUB_REPOSITORY"},
		{422, 1, "Validation Failed", nil, nil, "report it"},
		{502, 1, "", nil, nil, "fault is GitHub's"},
	} {
		var requests atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) > int64(test.times) {
				fmt.Fprint(w, "[]")
				return
			}
			for name, value := range test.header {
				w.Header().Set(name, value)
			}
			w.WriteHeader(test.status)
			fmt.Fprintf(w, `{"message": %q}`, test.message)
		}))
		var waits []time.Duration
		c := &Client{base: server.URL, sleep: func(d time.Duration) { waits = append(waits, d) }}
		_, err := c.OpenPullRequests()
		if !slices.Equal(waits, test.waits) || (err == nil) != (test.advice == "") || err != nil && !strings.Contains(diag.From(err).Remedy, test.advice) {
			t.Errorf("%d %s: waited %v, and got %#v", test.status, test.message, waits, err)
		}
		// Once it has given up on a limit, it asks nothing more.
		if _, err := c.OpenPullRequests(); (err != nil) != (c.limit != nil) {
			t.Errorf("%d %s: then got %v", test.status, test.message, err)
		}
		server.Close()
	}
}
