// Package treemap writes a page of nested rectangles whose areas are the sizes of packages.
package treemap

import (
	_ "embed"
	"encoding/json"
	"html/template"
	"io"

	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
)

var (
	//go:embed treemap.html
	body string
	//go:embed treemap.css
	style string
	//go:embed treemap.js
	script string
)

// A Map is groups of packages. The page sorts each group's packages into their folders.
type Map struct {
	Title    string    `json:"-"`
	Subtitle string    `json:"-"`
	Notes    []string  `json:"-"`
	Packages []Package `json:"packages"`
	Groups   []Group   `json:"groups"`
}

// A Package has a name with slashes between its folders.
type Package struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	Bytes int64  `json:"bytes"`
}

// A Group lists places in Map.Packages. Groups may share packages.
type Group struct {
	Name     string `json:"name"`
	Packages []int  `json:"packages"`
}

// Write writes the page, which needs no other file.
func (m *Map) Write(w io.Writer) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	page, err := template.New("treemap").Parse(body)
	if err != nil {
		return err
	}
	return htmlpage.Write(w, htmlpage.Page{Title: m.Title, Style: style, Script: script}, page, struct {
		*Map
		Data string
	}{m, string(data)})
}
