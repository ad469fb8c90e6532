// Package htmlpage is the shell of every HTML page that the program writes:
// one file that needs no network, with a shared stylesheet for light and dark
// screens.
//
// The page's content security policy lets only its own Script run, so an
// inline handler such as onclick does nothing. Pictures must be data URLs or
// inline SVG.
package htmlpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"io"
	"strings"
)

//go:embed page.css
var baseStyle string

// Page holds what surrounds a page's body. Style and Script are the program's
// own text and are written unescaped: data belongs in the body.
type Page struct {
	Title  string
	Style  string
	Script string
	// Served lets the page call and post to the origin that it came from.
	Served bool
}

// Write writes the whole page, with body executed over data inside <main>.
func Write[T any](w io.Writer, p Page, body *template.Template, data T) error {
	_, err := fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s%s</style>
</head>
<body>
<main>
`, p.policy(), html.EscapeString(p.Title), baseStyle, p.Style)
	if err == nil {
		err = body.Execute(w, data)
	}
	if err == nil {
		_, err = fmt.Fprintf(w, "</main>\n<script>%s</script>\n</body>\n</html>\n", p.script())
	}
	if err != nil {
		return fmt.Errorf("write page: %w", err)
	}
	return nil
}

// script has LF line ends, because a browser converts CRLF before it hashes.
func (p Page) script() string {
	return strings.ReplaceAll(p.Script, "\r\n", "\n")
}

func (p Page) policy() string {
	origin := "'none'"
	if p.Served {
		origin = "'self'"
	}
	sum := sha256.Sum256([]byte(p.script()))
	return fmt.Sprintf("default-src 'none'; base-uri 'none'; img-src data:; style-src 'unsafe-inline'; "+
		"script-src 'sha256-%s'; connect-src %s; form-action %[2]s",
		base64.StdEncoding.EncodeToString(sum[:]), origin)
}
