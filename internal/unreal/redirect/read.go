// Package redirect reads the [CoreRedirects] of a project, and says what a name that a package was saved with means today.
package redirect

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Kind is what a redirect renames.
type Kind string

// The kinds, as their keys spell them before "Redirects".
const (
	Package  Kind = "package"
	Class    Kind = "class"
	Struct   Kind = "struct"
	Enum     Kind = "enum"
	Function Kind = "function"
	Property Kind = "property"
	Object   Kind = "object"
	Asset    Kind = "asset"
)

// match says which part of a name a redirect replaces.
type match uint8

const (
	whole match = iota
	prefix
	suffix
	substring
)

// A Redirect is one line of the configuration. It has no To if it only says that the name is gone.
type Redirect struct {
	Step
	Kind  Kind
	match match
}

const (
	section = "CoreRedirects"
	// legacySection has the redirects from before 4.16, which the engine still reads.
	legacySection = "/Script/Engine.Engine"
	wildcard      = "..."
)

// Read gathers the redirects of every file among paths that Unreal loads for the project, on any platform.
// A file or a line that cannot be read is among the Table's Faults.
func Read(p *project.Project, paths iter.Seq[string], read project.ReadText) *Table {
	t := &Table{}
	for path := range paths {
		if file, ok := p.ConfigFile(path); !ok || file.Branch == "" {
			continue
		}
		if text, err := read(path); err != nil {
			t.Faults = append(t.Faults, &ini.Error{Pos: ini.Pos{File: path}, Reason: "cannot be read: " + diag.From(err).Message})
		} else {
			t.Add(path, text)
		}
	}
	return t
}

// Add takes the redirects from one file's text.
func (t *Table) Add(file, text string) {
	if !strings.Contains(strings.ToLower(text), "redirects") {
		return
	}
	var c ini.Config
	c.Apply(file, text)
	t.Faults = append(t.Faults, c.Faults(section)...)
	for _, e := range c.Entries() {
		name, isRedirect := strings.CutSuffix(strings.ToLower(e.Key), "redirects")
		switch {
		case strings.EqualFold(e.Section, section):
			t.addEntry(e, func(v ini.Value) error { return t.addCore(Kind(name), v, e.Pos) })
		case isRedirect && strings.EqualFold(e.Section, legacySection):
			t.addEntry(e, func(v ini.Value) error { t.addLegacy(name, v, e.Pos); return nil })
		}
	}
}

func (t *Table) addEntry(e ini.Entry, add func(ini.Value) error) {
	v, err := ini.ParseValue(e.Text)
	if err == nil && e.Text != "" {
		err = add(v)
	}
	if err != nil {
		t.Faults = append(t.Faults, e.Errorf("%v", err))
	}
}

func text(v ini.Value, field string) string {
	member, _ := v.Field(field)
	return strings.TrimSpace(member.Text)
}

func isOn(v ini.Value, field string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(text(v, field)))
}

func (t *Table) addCore(kind Kind, v ini.Value, at ini.Pos) error {
	if !slices.Contains([]Kind{Package, Class, Struct, Enum, Function, Property, Object, Asset}, kind) {
		return errors.New("this is no kind of redirect")
	}
	r := Redirect{Step: Step{text(v, "OldName"), text(v, "NewName"), at}, Kind: kind}
	from, anyStart := strings.CutPrefix(r.From, wildcard)
	from, anyEnd := strings.CutSuffix(from, wildcard)
	switch {
	case isOn(v, "MatchSubstring") || anyStart && anyEnd:
		r.match = substring
	case anyEnd:
		r.match = prefix
	case anyStart:
		r.match = suffix
	}
	r.From, r.To = from, strings.TrimSuffix(strings.TrimPrefix(r.To, wildcard), wildcard)
	switch changes, _ := v.Field("ValueChanges"); {
	case r.From == "":
		return errors.New("OldName is missing")
	case isOn(v, "Removed"):
		r.To = ""
		t.add(r)
	case r.To != "":
		t.add(r)
		fallthrough
	case changes.IsGroup:
		for _, pair := range changes.Items {
			if len(pair.Items) == 2 {
				t.add(Redirect{Step: Step{pair.Items[0].Text, pair.Items[1].Text, at}, Kind: Property})
			}
		}
	case text(v, "OverrideClassName") == "":
		return errors.New("NewName is missing")
	}
	return nil
}

func (t *Table) addLegacy(name string, v ini.Value, at ini.Pos) {
	add := func(kind Kind, field, before, after string, m match) {
		if from, to := text(v, "Old"+field), text(v, "New"+field); from != "" && to != "" {
			if strings.HasPrefix(from, "/") {
				before = ""
			}
			t.add(Redirect{Step{before + from + after, before + to + after, at}, kind, m})
		}
	}
	switch name {
	case "activeclass":
		add(Class, "ClassName", "", "", whole)
	case "activestruct":
		add(Struct, "StructName", "", "", whole)
	case "activegamename":
		add(Package, "GameName", "/Script/", "", whole)
	case "activeplugin":
		add(Package, "PluginName", "/", "/", prefix)
	case "taggedproperty":
		add(Property, "PropertyName", text(v, "ClassName")+".", "", whole)
	case "k2field":
		add(Function, "FieldName", "", "", whole)
	}
}
