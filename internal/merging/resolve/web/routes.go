package web

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
)

func (s *Server) routes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		// An error here is a browser that has gone away.
		_ = htmlpage.Write(w, shell(), templates().Lookup("shell"), struct{}{})
	})
	routes.HandleFunc("GET /view", s.answer(func(*http.Request) error { return nil }))
	routes.HandleFunc("GET /wait", s.waitForChange)
	for name, act := range map[string]func(*http.Request) error{
		"pick": func(r *http.Request) error {
			return s.session.pick(r.FormValue("scope"), answer(r.FormValue("answer")))
		},
		"undo":  func(*http.Request) error { return s.session.undo() },
		"write": func(r *http.Request) error { return s.session.writeReady(r.FormValue("seen")) },
		"replace": func(r *http.Request) error {
			return s.session.writeSaved(r.FormValue("seen"), r.FormValue("scope"), false)
		},
		"keep": func(r *http.Request) error {
			return s.session.writeSaved(r.FormValue("seen"), r.FormValue("scope"), true)
		},
		"stop": func(*http.Request) error { s.session.finish(stopped); return nil },
	} {
		routes.HandleFunc("POST /"+name, s.answer(act))
	}
	return routes
}

// answer does what a request asks, and sends the page as it is then.
func (s *Server) answer(act func(*http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.session.Lock()
		defer s.session.Unlock()
		err := s.session.refresh()
		if err == nil && s.session.ending == "" {
			err = act(r)
		} else if err == nil && r.Method == http.MethodPost {
			err = diag.Refuse(outdated, "This page was out of date, so your last step changed nothing.")
		}
		tab, _ := strconv.Atoi(r.FormValue("tab"))
		parts, err := s.session.render(r.FormValue("at"), tab, err)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(parts)
		if s.session.ending != "" {
			s.end()
		}
	}
}

// waitForChange answers with the revision once that is no longer the one seen. An open page
// always has this request waiting, which also keeps the server alive.
func (s *Server) waitForChange(w http.ResponseWriter, r *http.Request) {
	// A browser has few connections to one host, so none is held for long.
	const longest, looks = 20 * time.Second, time.Second
	for start := time.Now(); ; {
		s.session.Lock()
		// The request for the view that follows a change tells of any error.
		_ = s.session.refresh()
		revision, changed := strconv.Itoa(s.session.revision), s.session.changed
		s.session.Unlock()
		if revision != r.FormValue("seen") || time.Since(start) > longest {
			_, _ = w.Write([]byte(revision))
			return
		}
		select {
		case <-changed:
		case <-time.After(looks):
		case <-s.ended:
			start = time.Time{}
		case <-r.Context().Done():
			return
		}
	}
}
