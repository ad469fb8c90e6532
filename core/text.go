package core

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

// SaysTheSame reports whether two texts differ at most in their localization
// keys, which the editor regenerates.
func (t Text) SaysTheSame(u Text) bool { return Equal(t.withoutKeys(), u.withoutKeys()) }

func (t Text) withoutKeys() Value {
	return Rewrite(t, func(v Value) Value {
		inner, ok := v.(Text)
		if !ok || inner.Parts.Get("Table") != nil {
			return v
		}
		return Text{inner.Parts.Without("Namespace").Without("Key")}
	})
}
