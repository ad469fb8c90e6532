// Package web resolves all the conflicts of a merge on one page in a browser.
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
	// lastCall lets other tabs learn how it ended.
	lastCall = 500 * time.Millisecond
)

// Server shows the conflicts in a browser.
type Server struct {
	// Address is what the user opens. It works once.
	Address string

	session *session
	http    *http.Server
	ended   chan struct{}
	end     func()

	mu       sync.Mutex
	visitors int
	idle     *time.Timer
	patience time.Duration
}

// Run serves the resolver's packages until the person is done, and tells them where on notices.
func Run(r *resolve.Resolver, notices io.Writer, openBrowser bool) error {
	bar := terminal.NewBar(notices, "Merging", false)
	s, err := Start(r, func(done int) {
		if terminal.Interactive() {
			bar.Update(done, len(r.Set.Packages))
		}
	})
	bar.Close()
	if err != nil {
		return err
	}
	fmt.Fprintf(notices, "Choose in your browser: %s\n", s.Address)
	if openBrowser {
		terminal.Browse(s.Address)
	}
	return s.Wait()
}

// Start merges the packages and begins to listen.
func Start(r *resolve.Resolver, merged func(done int)) (*Server, error) {
	session, err := newSession(r, merged)
	if err != nil {
		return nil, err
	}
	s := &Server{session: session, ended: make(chan struct{}), patience: nextVisit}
	s.end = sync.OnceFunc(func() { close(s.ended) })
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		_ = session.close()
		return nil, fmt.Errorf("listen on this computer: %w", err)
	}
	g := newGuard(listener.Addr().String(), s.visit(s.routes().ServeHTTP))
	s.Address, s.http = g.address(), &http.Server{Handler: g, ReadHeaderTimeout: time.Minute}
	s.idle = time.AfterFunc(firstVisit, s.end)
	go func() {
		_ = s.http.Serve(listener)
		s.end()
	}()
	return s, nil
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

// Wait returns when the person is done, and its last page has been sent.
func (s *Server) Wait() error {
	<-s.ended
	time.Sleep(lastCall)
	// A browser's spare connections would hold a graceful end up for seconds.
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	if err := s.http.Shutdown(ctx); errors.Is(err, context.DeadlineExceeded) {
		_ = s.http.Close()
	}
	return s.session.close()
}
