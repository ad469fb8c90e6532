package web

import (
	"bytes"
	"net/http"
	"strconv"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// walk goes through the conflicted packages.
type walk struct {
	mu       sync.Mutex
	resolver *resolve.Resolver
	at       int
	// current is nil once the walk is over.
	current *resolve.Case
	// turn counts the forms that were sent, so that one from the Back button does nothing.
	turn int
	// problem is why the last form did not finish its package.
	problem string
	// failure is what ended the walk early.
	failure error
}

// open starts on the package at s.at, with no choice made but those of the command line.
func (s *walk) open() error {
	if s.current != nil {
		s.current.Close()
		s.current = nil
	}
	r := s.resolver
	if s.at >= len(r.Set.Packages) {
		return nil
	}
	c, err := resolve.Open(r.Set, r.Set.Packages[s.at], r.Moves)
	if err != nil {
		return err
	}
	if err := c.Pick(r.Picks); err != nil {
		c.Close()
		return err
	}
	s.current = c
	return nil
}

func (s *walk) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.current.Close()
		s.current = nil
	}
	return s.failure
}

// serve answers with the page as it is after the request, and reports whether that is the last.
func (s *walk) serve(w http.ResponseWriter, r *http.Request) (finished bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Method == http.MethodPost && s.current != nil && r.PostFormValue("turn") == strconv.Itoa(s.turn) {
		s.turn++
		s.problem = ""
		s.failure = s.act(r)
	}
	var page bytes.Buffer
	if err := s.writePage(&page); err != nil {
		s.failure = err
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return true
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = page.WriteTo(w)
	return s.current == nil
}

func (s *walk) act(form *http.Request) error {
	switch form.PostFormValue("action") {
	case "write":
		if err := s.write(form); err != nil {
			e := diag.From(err)
			if s.problem = e.Error(); e.Remedy != "" {
				s.problem += "; " + e.Remedy
			}
			return nil
		}
		s.at++
	case "skip":
		s.at++
	case "stop":
		s.at = len(s.resolver.Set.Packages)
	}
	return s.open()
}

func (s *walk) write(form *http.Request) error {
	choices := threeway.Choices{}
	for _, c := range s.current.Conflicts {
		if side := threeway.Side(form.PostFormValue("side-" + c.ID)); side == threeway.Ours || side == threeway.Theirs {
			choices[c.ID] = side
		}
	}
	if err := s.current.Choose(choices); err != nil {
		return err
	}
	if open := len(s.current.Open()); open > 0 {
		return diag.Refuse(resolve.Undecided, "nothing was written yet: choose a side for %s", plaintext.Count(open, "more conflict"))
	}
	usual := s.resolver.Force
	defer func() { s.resolver.Force = usual }()
	s.resolver.Force = usual || form.PostFormValue("force") != ""
	return s.resolver.Commit(s.current)
}
