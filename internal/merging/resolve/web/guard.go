package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strings"
	"sync/atomic"
)

// guard lets only one browser tab's origin through. The address that the user is
// given holds a token, which the first request trades for a secret path. A cookie
// would not do, since a browser sends it to every port of a host.
type guard struct {
	host, token, secret string
	spent               atomic.Bool
	next                http.Handler
}

func newGuard(host string, next http.Handler) *guard {
	return &guard{host: host, token: rand.Text(), secret: rand.Text(), next: next}
}

func (g *guard) origin() string  { return "http://" + g.host }
func (g *guard) address() string { return g.origin() + "/?token=" + g.token }

func equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Frame-Options", "DENY")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	switch {
	case r.Host != g.host:
		// Another name for this address is how a web page reaches a local server.
		http.Error(w, "This page is served only as "+g.host+".", http.StatusForbidden)
	case origin != g.origin() && (origin != "" || r.Method != http.MethodGet), site == "cross-site", site == "same-site":
		http.Error(w, "This page answers only itself.", http.StatusForbidden)
	case equal(first, g.secret):
		http.StripPrefix("/"+g.secret, g.next).ServeHTTP(w, r)
	case r.Header.Get("Sec-Purpose") == "" && equal(r.URL.Query().Get("token"), g.token) && !g.spent.Swap(true):
		// Sec-Purpose marks a browser's guess at what the user is typing, which must not spend the token.
		http.Redirect(w, r, "/"+g.secret+"/", http.StatusSeeOther)
	default:
		http.Error(w, "This address works only once. Run `git nuif resolve --web` again.", http.StatusForbidden)
	}
}
