// Package github is the little of GitHub that merging pull requests needs: the
// event that started a workflow, the open pull requests, and one comment on each.
package github

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Failed is the code of this package's errors.
const Failed diag.Code = "github.failed"

// Client calls one repository's API.
type Client struct {
	base, token string
	repository  string
	sleep       func(time.Duration)
	// limit is a rate limit that was too long to wait out. GitHub may ban a client that goes on asking.
	limit *diag.Error
}

// FromEnvironment reads the variables of a GitHub Actions job.
func FromEnvironment() (*Client, error) {
	for _, name := range []string{"GITHUB_API_URL", "GITHUB_REPOSITORY", "GITHUB_EVENT_PATH", "GITHUB_TOKEN"} {
		if os.Getenv(name) == "" {
			return nil, diag.New(Failed, "%s is not set", name).WithRemedy("run this in a GitHub workflow, as docs/pull-requests.md shows")
		}
	}
	repository := os.Getenv("GITHUB_REPOSITORY")
	return &Client{base: os.Getenv("GITHUB_API_URL") + "/repos/" + repository, token: os.Getenv("GITHUB_TOKEN"), repository: repository, sleep: time.Sleep}, nil
}

// PullRequest is an open request to merge Head into Base.
type PullRequest struct {
	Number     int
	Base, Head Branch
}

// Branch is one end of a pull request.
type Branch struct {
	Ref  string
	Repo struct {
		FullName string `json:"full_name"`
	}
}

// FromFork reports whether the branch is in another repository, or in one that is gone.
func (c *Client) FromFork(p PullRequest) bool {
	return !strings.EqualFold(p.Head.Repo.FullName, c.repository)
}

// OpenPullRequests lists them all.
func (c *Client) OpenPullRequests() ([]PullRequest, error) {
	return list[PullRequest](c, "/pulls?state=open&")
}

type comment struct {
	ID   int64  `json:"id,omitempty"`
	Body string `json:"body"`
	User *struct {
		Type string
	} `json:"user,omitempty"`
}

// signature is invisible on the page, and finds this program's earlier comment.
const signature = "<!-- git-nuif pull-request -->\n"

// Comment writes this program's one comment on a pull request. With onlyUpdate
// it corrects an earlier one and starts none.
func (c *Client) Comment(number int, markdown string, onlyUpdate bool) error {
	path := fmt.Sprintf("/issues/%d/comments", number)
	comments, err := list[comment](c, path+"?")
	if err != nil {
		return err
	}
	wanted, method := comment{Body: signature + markdown}, http.MethodPost
	for _, earlier := range comments {
		if strings.HasPrefix(earlier.Body, signature) && earlier.User != nil && earlier.User.Type == "Bot" {
			if earlier.Body == wanted.Body {
				return nil
			}
			method, path = http.MethodPatch, fmt.Sprintf("/issues/comments/%d", earlier.ID)
		}
	}
	if onlyUpdate && method == http.MethodPost {
		return nil
	}
	body, err := json.Marshal(wanted)
	if err == nil {
		_, err = c.call(method, path, body)
	}
	return err
}

func list[T any](c *Client, path string) (all []T, err error) {
	const pageSize = 100
	for page := 1; ; page++ {
		data, err := c.call(http.MethodGet, fmt.Sprintf("%sper_page=%d&page=%d", path, pageSize, page), nil)
		if err != nil {
			return nil, err
		}
		var items []T
		if err := json.Unmarshal(data, &items); err != nil {
			return nil, diag.New(Failed, "read GitHub's answer: %w", err)
		}
		if all = append(all, items...); len(items) < pageSize {
			return all, nil
		}
	}
}
