package core

import (
	"regexp"
	"strings"
)

// Text is localizable text. Its parts are native fields, each absent when it
// is zero or empty:
//
//	Flags      the text's flags
//	History    how it was made: absent for a source string, -1 for a text
//	           with no history, 1 and 2 for a format, 11 for a table entry
//	Namespace  with Key, where its translations are found
//	Key
//	Source     the string itself
//	Format     a Text, with Arguments
//	Table      the string table, with Key
type Text struct{ Parts *Struct }

// Source returns the text's own string. A formatted text gives its pattern,
// and a string table entry gives its key.
func (t Text) Source() string {
	if format, ok := t.Parts.Get("Format").(Text); ok {
		return format.Source()
	}
	if t.Parts.Get("Table") != nil {
		return t.Parts.Text("Key")
	}
	return t.Parts.Text("Source")
}

// SaysTheSame reports whether two texts differ at most in the localization keys
// that the editor regenerates. A key or a namespace that a person chose counts.
func (t Text) SaysTheSame(u Text) bool { return Equal(t.withoutKeys(), u.withoutKeys()) }

var generatedKey = regexp.MustCompile(`^[0-9A-Fa-f]{32}$`)

func (t Text) withoutKeys() Value {
	return Rewrite(t, func(v Value) Value {
		inner, ok := v.(Text)
		if !ok || inner.Parts.Get("Table") != nil {
			return v
		}
		// The editor ends a namespace with its package's id, in brackets.
		namespace, _, _ := strings.Cut(inner.Parts.Text("Namespace"), "[")
		parts := inner.Parts.Without("Namespace").Without("Key")
		if key := inner.Parts.Text("Key"); key != "" && key != "\x00" && !generatedKey.MatchString(key) {
			parts = parts.WithValue("Key", String(key))
		}
		if namespace = strings.Trim(namespace, " \x00"); namespace != "" {
			parts = parts.WithValue("Namespace", String(namespace))
		}
		return Text{parts}
	})
}
