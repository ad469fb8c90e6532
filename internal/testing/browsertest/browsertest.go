// Package browsertest opens pages in a real, headless Chromium, for tests.
//
// The browser is the one that NUIF_CHROMIUM names, or else the first that is
// installed. Without one a test fails when CI is set, and is skipped elsewhere.
// When NUIF_PAGE_SHOTS names a folder, Page.Shot saves pictures there.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const patience = 2 * time.Minute

// Page is one open tab. Its methods take CSS selectors and end the test when
// they fail. An uncaught exception, or anything that the page's content
// security policy blocks, fails the test too.
type Page struct {
	// Close closes the tab before the test ends.
	Close func()

	t   testing.TB
	ctx context.Context
}

// OpenHTML opens a page from its text.
func OpenHTML(t testing.TB, html []byte) *Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o600); err != nil {
		t.Fatal(err)
	}
	return OpenFile(t, path)
}

// OpenFile opens a page from an absolute path.
func OpenFile(t testing.TB, path string) *Page {
	t.Helper()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return Open(t, address.String())
}

// Open starts a browser that lives as long as the test, and loads a URL.
func Open(t testing.TB, address string) *Page {
	t.Helper()
	return Start(t).Open(t, address)
}

// Browser is one Chromium, which subtests can share.
type Browser struct{ ctx context.Context }

// Start starts a browser that lives as long as the test.
func Start(t testing.TB) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)), chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(patience))
	if os.Geteuid() == 0 {
		// Chromium's sandbox refuses to start as root.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeFirstTab := chromedp.NewContext(ctx)
	t.Cleanup(closeFirstTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return &Browser{ctx}
}

// Open loads a URL in a new tab, which lives as long as the test.
func (b *Browser) Open(t testing.TB, address string) *Page {
	t.Helper()
	ctx, stopClock := context.WithTimeout(b.ctx, patience)
	t.Cleanup(stopClock)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	p := &Page{t: t, ctx: ctx, Close: closeTab}
	p.failOnPageErrors()
	p.Do(chromedp.Navigate(address))
	return p
}

func findBrowser(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("NUIF_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
		`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const advice = "no Chromium found: install it (apt install chromium, brew install --cask google-chrome, " +
		"winget install Google.Chrome) or set NUIF_CHROMIUM to its path"
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	t.Skip(advice)
	return ""
}

func (p *Page) failOnPageErrors() {
	p.t.Helper()
	var mu sync.Mutex
	var problems []string
	err := chromedp.Listen(p.ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			problem := e.ExceptionDetails.Text
			if thrown := e.ExceptionDetails.Exception; thrown != nil {
				problem += " " + thrown.Description
			}
			problems = append(problems, problem)
		case *log.EventEntryAdded:
			if e.Entry.Level == "error" && e.Entry.Source == "security" {
				problems = append(problems, e.Entry.Text)
			}
		}
	})
	if err != nil {
		p.t.Fatalf("start Chromium: %v", err)
	}
	p.t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, problem := range problems {
			p.t.Errorf("page error: %s", problem)
		}
	})
}

// Do runs chromedp actions in the tab.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatalf("browser: %v", err)
	}
}

// Eval returns the value of a JavaScript expression, awaiting a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("evaluate %s: %v", expression, err)
	}
	return value
}

// Text returns the rendered text of the first match.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	// What has content-visibility shows no text until a frame has been drawn.
	return Eval[string](p, fmt.Sprintf(`new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))
		.then(() => (e => e.innerText ?? e.textContent)(document.querySelector(%q)))`, selector))
}

// Count returns the number of matches.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Visible returns the number of matches that are displayed.
func (p *Page) Visible(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", selector))
}

// Click waits for the first match to show, and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Type sends keys to the first match.
func (p *Page) Type(selector, keys string) {
	p.t.Helper()
	p.Do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// Press types keys into the page, wherever its focus is.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
}

// Raise brings the tab to the front, as only that one is drawn.
func (p *Page) Raise() {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, page.BringToFront, cdp.Empty{}); err != nil {
		p.t.Fatalf("browser: %v", err)
	}
}

// Wait returns once the first match shows.
func (p *Page) Wait(selector string) {
	p.t.Helper()
	p.Do(chromedp.WaitVisible(chromedp.CSS(selector)))
}

// Shot saves the whole page as name.png in NUIF_PAGE_SHOTS, if that is set.
func (p *Page) Shot(name string) {
	p.t.Helper()
	dir := os.Getenv("NUIF_PAGE_SHOTS")
	if dir == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.MkdirAll(dir, 0o750)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600)
	}
	if err != nil {
		p.t.Fatalf("save a picture of the page: %v", err)
	}
}
