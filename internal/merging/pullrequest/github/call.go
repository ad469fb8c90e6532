package github

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

const (
	mostAttempts = 4
	// longestWait keeps a job within its time limit.
	longestWait = 5 * time.Minute
)

// answer is GitHub's reply to one request.
type answer struct {
	status int
	header http.Header
	body   []byte
}

// call waits out a rate limit. GitHub has not carried out a request that it refused so.
func (c *Client) call(method, path string, body []byte) ([]byte, error) {
	for attempt := 1; c.limit == nil; attempt++ {
		a, err := c.send(method, path, body)
		if err != nil {
			return nil, diag.New(Failed, "%w", err).WithRemedy("see that the job can reach GITHUB_API_URL, and run it again")
		}
		if a.status < http.StatusBadRequest {
			return a.body, nil
		}
		refusal := diag.New(Failed, "GitHub answered %s %s with %d: %s", method, path, a.status, cmp.Or(a.message(), http.StatusText(a.status)))
		switch wait, limited := a.wait(attempt); {
		case !limited:
			return nil, refusal.WithRemedy("%s", a.advice())
		case wait > longestWait || attempt == mostAttempts:
			c.limit = refusal.WithRemedy("GitHub wants no more requests for now, so run the job again in %v", max(wait, time.Minute).Round(time.Second))
		default:
			c.sleep(wait)
		}
	}
	return nil, c.limit
}

func (c *Client) send(method, path string, body []byte) (answer, error) {
	request, err := http.NewRequest(method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, data}, err
}

func (a answer) message() string {
	var refusal struct{ Message string }
	_ = json.Unmarshal(a.body, &refusal)
	return refusal.Message
}

func (a answer) says(phrase string) bool {
	return strings.Contains(strings.ToLower(a.message()), phrase)
}

// wait follows the order of GitHub's "Troubleshooting the REST API".
func (a answer) wait(attempt int) (d time.Duration, limited bool) {
	if a.status != http.StatusForbidden && a.status != http.StatusTooManyRequests && a.status != http.StatusServiceUnavailable {
		return 0, false
	}
	if seconds, err := strconv.ParseUint(a.header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if until, err := http.ParseTime(a.header.Get("Retry-After")); err == nil {
		return time.Until(until), true
	}
	if reset, err := strconv.ParseInt(a.header.Get("X-RateLimit-Reset"), 10, 64); err == nil && a.header.Get("X-RateLimit-Remaining") == "0" {
		return time.Until(time.Unix(reset, 0)) + time.Second, true
	}
	return time.Minute << (attempt - 1), a.status == http.StatusTooManyRequests || a.says("rate limit")
}

func (a answer) advice() string {
	switch {
	case a.status >= http.StatusInternalServerError:
		return "the fault is GitHub's, so run the job again later"
	case a.status == http.StatusUnauthorized:
		return "GITHUB_TOKEN is wrong or has expired, so give the step a valid one"
	case a.says("locked"):
		return "unlock the pull request's conversation"
	case a.says("archived"):
		return "an archived repository takes no comment"
	case a.status == http.StatusForbidden:
		return "give the job the permission `pull-requests: write`"
	case a.status == http.StatusNotFound:
		return "see that GITHUB_REPOSITORY is right, and that the token may read that repository"
	case a.status == http.StatusGone:
		return "it was deleted, or the repository has turned that feature off"
	}
	return "GitHub did not accept the request itself; if that happens again, please report it"
}
