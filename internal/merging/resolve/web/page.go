package web

import (
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
	"github.com/git-nuif/git-nuif/internal/view/page"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"count": plaintext.Count, "text": plaintext.Line, "sentence": sentence, "split": strings.Split, "odd": func(n int) bool { return n%2 == 1 },
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(assets, "assets/*.html"))
})

func shell() htmlpage.Page {
	join := func(names ...string) (all string) {
		for _, name := range names {
			// The files are embedded, so reading one does not fail.
			text, _ := fs.ReadFile(assets, "assets/"+name)
			all += string(text)
		}
		return all
	}
	return htmlpage.Page{
		Title: "Resolve conflicts", Served: true,
		Style:  page.SceneStyle() + join("list.css", "stage.css"),
		Script: page.SceneScript() + join("pictures.js", "client.js", "controls.js"),
	}
}

// sentence starts one of this program's own phrases with a capital.
func sentence(phrase string) string {
	if phrase == "" || phrase[0] < 'a' || phrase[0] > 'z' {
		return phrase
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

// parts is the page as a tab gets it after each step.
type parts struct {
	Revision int    `json:"revision"`
	At       string `json:"at"`
	Ended    bool   `json:"ended"`
	// Problem is plain text, and the others are HTML.
	Problem string `json:"problem"`
	List    string `json:"list"`
	Stage   string `json:"stage"`
}

// overview is the list of questions, and what concerns the whole merge.
type overview struct {
	list
	At                     *question
	Operation              string
	Mine, Theirs           string
	Asked, Answered, Ready int
	CanUndo                bool
	Others                 []string
}

// Row gives a question's line of the list what it needs to know of the page.
func (o overview) Row(q *question) row { return row{q, o} }

type row struct {
	*question
	Page overview
}

// Unfolded reports whether the list shows a group's members.
func (r row) Unfolded() bool { return r.Page.At.Group == r.question }

// savedFile is a package that someone saved after the merge stopped.
type savedFile struct {
	Path, Title       string
	Answered, CanKeep bool
}

func (s *session) render(at string, tab int, problem error) (p parts, err error) {
	if p.Revision, p.Ended = s.revision, s.ending != ""; problem != nil {
		e := diag.From(problem)
		if p.Problem = e.Error(); e.Remedy != "" {
			p.Problem += "; " + e.Remedy
		}
	}
	if p.Ended {
		p.Stage, err = execute("end", s.farewell())
		return p, err
	}
	o := s.overview(at)
	if p.List, err = execute("list", o); err != nil {
		return p, err
	}
	view := struct {
		stage
		Notice string
		Saved  []savedFile
	}{s.stage(o.At, tab), s.notice, nil}
	for _, e := range s.packages {
		if e.saved && e.standing == conflicted {
			view.Saved = append(view.Saved, savedFile{e.Path, e.title, e.answered(), e.MovedTo == ""})
		}
	}
	p.At = o.At.Key
	p.Stage, err = execute("stage", view)
	return p, err
}

func (s *session) overview(at string) overview {
	first := s.packages[0]
	o := overview{
		list: s.list(), Operation: s.operation(), Mine: first.OursIs.Branch, Theirs: first.TheirsIs.Branch,
		Ready: len(s.ready()), CanUndo: len(s.earlier) > 0, Others: s.resolver.Set.Others,
	}
	if first.TheirsIs.Mine {
		o.Mine, o.Theirs = o.Theirs, o.Mine
	}
	if o.At = o.find(at); o.At == nil {
		o.At = o.first()
	}
	o.Asked = len(o.asked())
	o.Answered = len(slices.DeleteFunc(o.asked(), (*question).Open))
	return o
}

func execute[T any](name string, data T) (string, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, name, data)
	return html.String(), err
}

// IsIn reports whether the question that is shown belongs to a section.
func (o overview) IsIn(s *section) bool {
	return slices.Contains(s.Questions, cmp.Or(o.At.Group, o.At))
}
