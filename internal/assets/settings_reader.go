package assets

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// A reader gives types to the values of settings. It gathers faults and reads on, so that one run shows them all.
type reader struct {
	entry  ini.Entry
	faults []*ini.Error
	notes  []Note
}

func (r *reader) each(entries []ini.Entry, read func(ini.Value)) {
	for _, r.entry = range entries {
		if r.entry.File == builtIn.File {
			r.entry.Pos = builtIn
		}
		if v, err := ini.ParseValue(r.entry.Text); err != nil {
			r.fail("%v", err)
		} else {
			read(v)
		}
	}
}

func (r *reader) fail(format string, args ...any) {
	if n := len(r.faults); n == 0 || r.faults[n-1].Pos != r.entry.Pos {
		r.faults = append(r.faults, r.entry.Errorf(format, args...))
	}
}

func (r *reader) warn(format string, args ...any) {
	r.notes = append(r.notes, noteAt(CodeSettingIgnored, r.entry.Pos, "%s: %s", r.entry.Key, fmt.Sprintf(format, args...)))
}

// fields calls the function that each member of a struct names.
func (r *reader) fields(v ini.Value, read map[string]func(ini.Value)) {
	if !v.IsGroup && v.Text != "" {
		r.fail("expected (Name=Value,...), found %q", v.Text)
	}
members:
	for _, member := range v.Items {
		for name, f := range read {
			if strings.EqualFold(name, member.Name) {
				f(member)
				continue members
			}
		}
		if member.Name == "" {
			r.fail("expected Name=Value inside the parentheses")
		} else {
			r.warn("%s is not a field that is known here, so it is ignored", member.Name)
		}
	}
}

func (r *reader) list(v ini.Value, read func(ini.Value) string) []string {
	if !v.IsGroup && v.Text != "" {
		r.fail("%s must be a list in parentheses", v.Name)
	}
	var all []string
	for _, item := range v.Items {
		if item.Name != "" {
			r.fail("%s is a list, so each of its elements needs parentheses of its own", v.Name)
		} else if text := read(item); text != "" {
			all = append(all, text)
		}
	}
	return all
}

func (r *reader) text(v ini.Value) string {
	if v.IsGroup {
		r.fail("%s must be text, not a list", cmp.Or(v.Name, "an element"))
	}
	return v.Text
}

func (r *reader) boolean(v ini.Value) bool {
	switch strings.ToLower(r.text(v)) {
	case "true", "yes", "on", "1":
		return true
	case "false", "no", "off", "0":
	default:
		r.fail("%s must be True or False, not %q", cmp.Or(v.Name, "the value"), v.Text)
	}
	return false
}

func (r *reader) integer(v ini.Value) int {
	n, err := strconv.ParseInt(r.text(v), 10, 32)
	if err != nil {
		r.fail("%s must be a whole number, not %q", v.Name, v.Text)
	}
	return int(n)
}

func (r *reader) id(text string) ID {
	id, err := ParseID(text)
	if err != nil {
		r.fail("%v", err)
	}
	return id
}

// path reads a struct whose one field is a folder or a package.
func (r *reader) path(v ini.Value, field string) (path string) {
	r.fields(v, map[string]func(ini.Value){field: func(v ini.Value) { path = contentPath(r.text(v)) }})
	return path
}

func (r *reader) rules(v ini.Value) Rules {
	rules := defaultRules()
	r.fields(v, map[string]func(ini.Value){
		typed.FieldRulePriority:  func(v ini.Value) { rules.Priority = r.integer(v) },
		typed.FieldRuleChunk:     func(v ini.Value) { rules.Chunk = r.integer(v) },
		typed.FieldRuleRecursive: func(v ini.Value) { rules.Recursive = r.boolean(v) },
		typed.FieldRuleCook: func(v ini.Value) {
			var err error
			if rules.Cook, err = parseCookRule(r.text(v)); err != nil {
				r.fail("%v", err)
			}
		},
	})
	return rules
}

func (r *reader) scan(v ini.Value) Scan {
	s := Scan{Rules: defaultRules(), Source: r.entry.Pos}
	r.fields(v, map[string]func(ini.Value){
		typed.FieldScanType:       func(v ini.Value) { s.Type = r.text(v) },
		typed.FieldScanBase:       func(v ini.Value) { s.BaseClass = r.text(v) },
		typed.FieldScanBlueprints: func(v ini.Value) { s.Blueprints = r.boolean(v) },
		typed.FieldScanEditorOnly: func(v ini.Value) { s.EditorOnly = r.boolean(v) },
		typed.FieldRules:          func(v ini.Value) { s.Rules = r.rules(v) },
		typed.FieldScanDirectories: func(v ini.Value) {
			s.Directories = r.list(v, func(v ini.Value) string { return r.path(v, typed.FieldDirectoryPath) })
		},
		typed.FieldScanAssets: func(v ini.Value) {
			s.Assets = r.list(v, func(v ini.Value) string { return redirect.PackageOf(r.text(v)) })
		},
	})
	switch {
	case s.Type == "":
		r.fail("PrimaryAssetType is missing")
	case isNone(s.BaseClass):
		r.warn("%s has no AssetBaseClass, so it finds nothing", s.Type)
	}
	return s
}

func (r *reader) override(v ini.Value) override {
	o := override{rules: defaultRules(), source: r.entry.Pos}
	r.fields(v, map[string]func(ini.Value){
		typed.FieldRules: func(v ini.Value) { o.rules = r.rules(v) },
		"PrimaryAssetId": func(v ini.Value) {
			if !v.IsGroup {
				o.id = r.id(v.Text)
				return
			}
			kind, _ := v.Field(typed.TagPrimaryType)
			if kind.IsGroup {
				kind, _ = kind.Field("Name")
			}
			name, _ := v.Field(typed.TagPrimaryName)
			o.id = r.id(kind.Text + ":" + name.Text)
		},
	})
	if o.id == (ID{}) {
		r.fail("PrimaryAssetId is missing")
	}
	return o
}

func (r *reader) redirect(v ini.Value, into *redirect.Map, name func(string) string) {
	var from, to string
	r.fields(v, map[string]func(ini.Value){
		"Old": func(v ini.Value) { from = r.text(v) },
		"New": func(v ini.Value) { to = r.text(v) },
	})
	if from == "" || to == "" {
		r.fail("both Old and New are needed")
		return
	}
	into.Add(name(from), name(to), r.entry.Pos)
}
