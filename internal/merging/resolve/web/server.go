// Package web resolves conflicts in a browser, one package after another.
// The server listens on loopback only, and ends with the last package or when
// its page is closed.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

// How long the server waits without an open page. A GUI that started it as its
// mergetool has no Ctrl-C, so it must end by itself.
const (
	firstVisit = 10 * time.Minute
	nextVisit  = 15 * time.Second
)

// Server shows one walk through the conflicts in a browser.
type Server struct {
	// Address is what the user opens. It works once.
	Address string

	walk  *walk
	http  *http.Server
	ended chan struct{}
	end   func()

	mu       sync.Mutex
	visitors int
	idle     *time.Timer
	patience time.Duration
}

// Run serves the resolver's packages until the person is done, and tells them where on notices.
func Run(r *resolve.Resolver, notices io.Writer, openBrowser bool) error {
	s, err := Start(r)
	if err != nil {
		return err
	}
	fmt.Fprintf(notices, "Choose in your browser: %s\n", s.Address)
	if openBrowser {
		terminal.Browse(s.Address)
	}
	return s.Wait()
}

// Start merges the first package and begins to listen.
func Start(r *resolve.Resolver) (*Server, error) {
	s := &Server{walk: &walk{resolver: r}, ended: make(chan struct{}), patience: nextVisit}
	s.end = sync.OnceFunc(func() { close(s.ended) })
	if err := s.walk.open(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		s.walk.close()
		return nil, fmt.Errorf("listen on this computer: %w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.visit(s.serve))
	routes.HandleFunc("POST /{$}", s.visit(s.serve))
	// An open page keeps this request waiting, and closing the page ends it.
	routes.HandleFunc("GET /open", s.visit(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-r.Context().Done():
		case <-s.ended:
		}
	}))
	g := newGuard(listener.Addr().String(), routes)
	s.Address, s.http = g.address(), &http.Server{Handler: g, ReadHeaderTimeout: time.Minute}
	s.idle = time.AfterFunc(firstVisit, s.end)
	go func() {
		_ = s.http.Serve(listener)
		s.end()
	}()
	return s, nil
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if finished := s.walk.serve(w, r); finished {
		s.end()
	}
}

func (s *Server) visit(handle http.HandlerFunc) http.HandlerFunc {
	count := func(change int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.visitors += change; s.visitors == 0 {
			s.idle.Reset(s.patience)
		} else {
			s.idle.Stop()
		}
	}
	return func(w http.ResponseWriter, r *http.Request) {
		count(+1)
		defer count(-1)
		handle(w, r)
	}
}

// Wait returns when the walk has ended, and its last page has been sent.
func (s *Server) Wait() error {
	<-s.ended
	// A browser's spare connections would hold a graceful end up for seconds.
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	if err := s.http.Shutdown(ctx); errors.Is(err, context.DeadlineExceeded) {
		_ = s.http.Close()
	}
	return s.walk.close()
}
