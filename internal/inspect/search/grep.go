package search

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
)

// Grep is a search for lines of the text that `text --code` prints.
type Grep struct {
	Scope
	Pattern *Pattern
	// Invert finds the lines that do not match.
	Invert bool
	// Before and After are how many lines around each match to give too.
	Before, After int
	// OnlyCount leaves the lines out.
	OnlyCount bool
}

// Line is a line of a package's text.
type Line struct {
	// Graph is the graph that the line is in or, outside graphs, the actor, row, variable or other object.
	Graph  string `json:"graph"`
	Number int    `json:"line"`
	Text   string `json:"text"`
	// Context marks a line that only stands near a match.
	Context bool `json:"context,omitempty"`
}

// Result is what was found in one package.
type Result struct {
	Path    string `json:"path"`
	Matches int    `json:"count"`
	Lines   []Line `json:"lines,omitempty"`
	// Problem says why the package was not searched.
	Problem *diag.Error `json:"-"`
}

// Grep returns a result for each package, in the order of their paths, each as soon as it is known.
func (l *Library) Grep(g Grep) (iter.Seq[Result], error) {
	files, _, unread, err := l.list(g.Scope)
	if err != nil {
		return nil, err
	}
	l.expect(codeText, files)
	return func(yield func(Result) bool) {
		for _, problem := range unread {
			if !yield(Result{Problem: problem}) {
				return
			}
		}
		var stopped atomic.Bool
		for results := range pipeline.InOrder(batches(files), nil, func(batch []file) (results []Result) {
			for _, f := range batch {
				if !stopped.Load() {
					results = append(results, l.grep(g, f))
				}
			}
			return results
		}) {
			for _, r := range results {
				if stopped.Store(!yield(r)); stopped.Load() {
					return
				}
			}
		}
	}, nil
}

func (l *Library) grep(g Grep, f file) Result {
	r := Result{Path: f.Path}
	err := l.with(codeText, f, func(text []byte, b *buffers) {
		text = l.enums.Replace(text)
		starts := g.Pattern.lines(text, b)
		if r.Matches = len(starts); g.Invert {
			r.Matches = bytes.Count(text, []byte{'\n'}) - len(starts)
		}
		if r.Matches > 0 && !g.OnlyCount {
			r.Lines = g.collect(text, starts)
		}
	})
	if err != nil {
		r.Problem = l.unreadable(f, err)
	}
	return r
}

// collect returns the lines that are wanted, given where the matching ones start.
func (g Grep) collect(text []byte, starts []int) (lines []Line) {
	type seen struct {
		number      int
		graph, text []byte
	}
	var headings outline
	var recent []seen
	add := func(s seen, isContext bool) {
		lines = append(lines, Line{strings.Trim(string(s.graph), `'"`), s.number, string(s.text), isContext})
	}
	at, number, after := 0, 0, 0
	for line := range bytes.Lines(text) {
		if len(starts) == 0 && after == 0 && !g.Invert {
			break
		}
		matches := len(starts) > 0 && starts[0] == at
		if at, number = at+len(line), number+1; matches {
			starts = starts[1:]
		}
		line = bytes.TrimSuffix(line, []byte{'\n'})
		switch s := (seen{number, headings.enter(line), line}); {
		case matches != g.Invert:
			for _, before := range recent {
				add(before, true)
			}
			add(s, false)
			recent, after = recent[:0], g.After
		case after > 0:
			add(s, true)
			after--
		case g.Before > 0:
			recent = append(recent[max(len(recent)+1-g.Before, 0):], s)
		}
	}
	return lines
}

// outline holds the headings that a line of the text stands under.
type outline []heading

type heading struct {
	indent int
	name   []byte
	// closed says that what is inside goes by this heading's name, and not by an inner one's.
	closed bool
}

// enter takes the next line, and returns the name of the graph or the object that it is in.
func (o *outline) enter(line []byte) []byte {
	rest := bytes.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	for len(*o) > 0 && (*o)[len(*o)-1].indent >= indent {
		*o = (*o)[:len(*o)-1]
	}
	if len(*o) > 0 && (*o)[len(*o)-1].closed {
		return (*o)[len(*o)-1].name
	}
	switch keyword, name, _ := bytes.Cut(rest, []byte{' '}); title.Kind(keyword) {
	case title.KindPackage:
		*o = append(*o, heading{indent, keyword, true})
	case title.KindGraph, title.KindActor, title.KindComponent, title.KindWidget, title.KindDefaults, title.KindObject, "row", "variable":
		if len(name) == 0 || name[0] == '=' || name[0] == '+' {
			break
		}
		if title.Kind(keyword) != title.KindGraph || name[0] != '\'' {
			name, _, _ = bytes.Cut(name, []byte(": "))
		}
		if label, _, labelled := bytes.Cut(name, []byte(`" `)); labelled {
			name = label
		}
		*o = append(*o, heading{indent, name, title.Kind(keyword) == title.KindGraph || title.Kind(keyword) == title.KindActor})
	}
	if len(*o) == 0 {
		return nil
	}
	return (*o)[len(*o)-1].name
}

// Pickaxe tells whether a commit changed some text in a package, as -S and -G of `git log` do.
type Pickaxe struct {
	*Library
	Pattern *Pattern
	// Count asks for a change in the number of matches, and not for one to a line that matches.
	Count bool
}

// Finds reports whether two versions differ in what is looked for. It is true when one
// cannot be read, so that the log says so.
func (p *Pickaxe) Finds(old, now git.Entry) bool {
	var found [2][]string
	for i, e := range [...]git.Entry{old, now} {
		if e.Path == "" {
			continue
		}
		err := p.with(codeText, file{Entry: e}, func(text []byte, b *buffers) {
			text = p.enums.Replace(text)
			for _, start := range p.Pattern.lines(text, b) {
				if line := string(lineAt(text, start)); p.Count {
					found[i] = append(found[i], p.Pattern.expression.FindAllString(line, -1)...)
				} else {
					found[i] = append(found[i], line)
				}
			}
		})
		if err != nil {
			return true
		}
	}
	return len(found[0]) != len(found[1]) || !p.Count && !slices.Equal(found[0], found[1])
}
