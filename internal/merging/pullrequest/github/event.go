package github

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Request is the comment that asks for a pull request to be merged with its base.
const Request = "/nuif merge"

// Event is what started the workflow: a push, a comment, a change of a pull request, or anything else.
type Event struct {
	Ref         string
	Pusher      *struct{}
	PullRequest *struct{ Number int } `json:"pull_request"`
	Issue       struct{ Number int }
	Comment     *struct {
		Body        string
		Association string `json:"author_association"`
	}
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	}
}

// ReadEvent reads the event of this job.
func ReadEvent() (*Event, error) {
	path := os.Getenv("GITHUB_EVENT_PATH")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var e Event
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, diag.New(Failed, "is not an event: %w", err).In(path)
	}
	return &e, nil
}

// Concerns reports whether the event calls for a look at a pull request. A push
// concerns those from and to its branch, a comment its own if a member of the
// team asked, a pull request's event that one, and any other event all. Only a comment
// concerns one that comes from the default branch, which nobody expects a machine to push to.
func (e *Event) Concerns(p PullRequest, fromFork bool) bool {
	if e.Comment != nil {
		return e.Issue.Number == p.Number && strings.TrimSpace(e.Comment.Body) == Request &&
			slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, e.Comment.Association)
	}
	if !fromFork && p.Head.Ref == e.Repository.DefaultBranch {
		return false
	}
	if e.PullRequest != nil {
		return e.PullRequest.Number == p.Number
	}
	return e.Pusher == nil || e.Ref == "refs/heads/"+p.Base.Ref || !fromFork && e.Ref == "refs/heads/"+p.Head.Ref
}
