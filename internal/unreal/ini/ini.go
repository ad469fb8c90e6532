// Package ini reads Unreal's configuration files.
//
// A file is a layer of edits over the layers before it. The character in front of a key says which edit:
//
//	Key=V     V becomes the only value
//	+Key=V    add V unless it is there
//	.Key=V    add V even if it is there
//	-Key=V    remove V
//	!Key=     remove all values
//	@Key=F    from now on, a struct that is added replaces the one with the same field F
//
// Section and key names ignore letter case. Values stay text until [Entry.Parse] reads their nesting,
// so a fault in a setting that nobody asks for stops nothing.
package ini

import (
	"fmt"
	"slices"
	"strings"
)

// Pos is a line of a file.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a fault at a line.
type Error struct {
	Pos
	Reason string
}

func (e *Error) Error() string { return e.String() + ": " + e.Reason }

// Entry is one value of a key, with the line that set it.
type Entry struct {
	Pos
	Section, Key, Text string
	// Assigned is true for a line without an operator.
	Assigned bool

	isDefault bool
}

// Errorf returns an error at the entry's line that names its key.
func (e Entry) Errorf(format string, args ...any) *Error {
	return &Error{e.Pos, e.Key + ": " + fmt.Sprintf(format, args...)}
}

// Parse reads the entry's nested value.
func (e Entry) Parse() (Value, error) {
	v, err := ParseValue(e.Text)
	if err != nil {
		return Value{}, e.Errorf("%v", err)
	}
	return v, nil
}

type address struct{ section, key string }

func addressOf(section, key string) address {
	return address{strings.ToLower(section), strings.ToLower(key)}
}

type setting struct {
	entries  []Entry
	identity string // the field that @ named
}

// Config is the result of applying files in order. The zero value is empty.
type Config struct {
	settings map[address]*setting
	order    []*setting
	// faults are keyed like settings; those of the empty address spoil every section.
	faults map[address][]*Error
}

// Apply lays a file's text over the configuration.
func (c *Config) Apply(file, text string) { c.apply(file, text, false) }

// ApplyDefaults lays down values that stand in for the engine's own files. Engine releases spell the same
// default with more or fewer fields, so a later - line removes one if it agrees on the fields given here.
func (c *Config) ApplyDefaults(name, text string) { c.apply(name, text, true) }

// Values returns a key's values in order.
func (c *Config) Values(section, key string) []Entry {
	if s := c.settings[addressOf(section, key)]; s != nil {
		return s.entries
	}
	return nil
}

// Last returns the value of a key that holds only one.
func (c *Config) Last(section, key string) (Entry, bool) {
	entries := c.Values(section, key)
	if len(entries) == 0 {
		return Entry{}, false
	}
	return entries[len(entries)-1], true
}

// Entries returns every value, with keys in order of first appearance.
func (c *Config) Entries() []Entry {
	var all []Entry
	for _, s := range c.order {
		all = append(all, s.entries...)
	}
	return all
}

// Faults returns the lines that could not be read and may have been meant for the section.
func (c *Config) Faults(section string) []*Error {
	return slices.Concat(c.faults[address{}], c.faults[addressOf(section, "")])
}

func (c *Config) apply(file, text string, isDefault bool) {
	if c.settings == nil {
		c.settings, c.faults = map[address]*setting{}, map[address][]*Error{}
	}
	section := ""
	fault := func(section string, pos Pos, reason string) {
		at := addressOf(section, "")
		// One spoils the section, and nobody reads more than these.
		const mostFaults = 100
		if len(c.faults[at]) < mostFaults {
			c.faults[at] = append(c.faults[at], &Error{pos, reason})
		}
	}
	for _, l := range logicalLines(text) {
		pos := Pos{file, l.number}
		switch {
		case strings.HasPrefix(l.text, "<<<<<<<"):
			fault("", pos, "a merge conflict is unresolved")
		case l.text[0] == '[':
			name, rest, closed := strings.Cut(l.text[1:], "]")
			if rest = strings.TrimSpace(rest); !closed || rest != "" && !isComment(rest) {
				fault("", pos, "a section's name must end the line with ]")
			}
			section = strings.TrimSpace(name)
		default:
			operator, key, value, ok := splitLine(l.text)
			if !ok {
				if section != "" {
					fault(section, pos, "expected Key=Value, on one line")
				}
				continue
			}
			entry := Entry{pos, section, key, value, operator == 0, isDefault}
			if err := c.setting(section, key).edit(operator, entry); err != nil {
				fault(section, pos, key+": "+err.Error())
			}
		}
	}
}

func (c *Config) setting(section, key string) *setting {
	at := addressOf(section, key)
	s := c.settings[at]
	if s == nil {
		s = &setting{}
		c.settings[at] = s
		c.order = append(c.order, s)
	}
	return s
}

// Each new value is compared with all the others, and under @ each of those is parsed.
const (
	mostValues      = 20_000
	mostKeyedValues = 1_000
)

func (s *setting) edit(operator byte, e Entry) error {
	switch operator {
	case '!':
		s.entries = nil
	case '@', '*':
		s.identity = e.Text
	case '-':
		return s.remove(e)
	case '+', '.':
		if len(s.entries) >= mostValues || s.identity != "" && len(s.entries) >= mostKeyedValues {
			return fmt.Errorf("has more than %d values", len(s.entries))
		}
		if i := s.sameIdentity(e); i >= 0 {
			s.entries[i] = e
		} else if operator == '.' || !s.has(e.Text) {
			s.entries = append(s.entries, e)
		}
	default:
		s.entries = []Entry{e}
	}
	return nil
}

func (s *setting) has(text string) bool {
	for i := range s.entries {
		if s.entries[i].Text == text {
			return true
		}
	}
	return false
}

func (s *setting) remove(e Entry) error {
	unwanted, err := ParseValue(e.Text)
	i := slices.IndexFunc(s.entries, func(o Entry) bool {
		if o.Text == e.Text || !o.isDefault {
			return o.Text == e.Text
		}
		v, _ := ParseValue(o.Text)
		return err == nil && unwanted.covers(v)
	})
	if i < 0 {
		return err
	}
	s.entries = slices.Delete(s.entries, i, i+1)
	return nil
}

func (s *setting) sameIdentity(e Entry) int {
	if s.identity == "" {
		return -1
	}
	identity := func(e Entry) string {
		v, _ := ParseValue(e.Text)
		field, _ := v.Field(s.identity)
		return field.Text
	}
	want := identity(e)
	return slices.IndexFunc(s.entries, func(o Entry) bool { return want != "" && strings.EqualFold(identity(o), want) })
}

func splitLine(text string) (operator byte, key, value string, ok bool) {
	if strings.IndexByte("+.-!@*", text[0]) >= 0 {
		operator, text = text[0], text[1:]
	}
	key, value, ok = strings.Cut(text, "=")
	key = strings.TrimSpace(key)
	ok = (ok || operator == '!') && key != "" && !strings.ContainsAny(key, `(),"`)
	return operator, key, strings.TrimSpace(value), ok
}

func isComment(text string) bool {
	return text[0] == ';' || text[0] == '#' || strings.HasPrefix(text, "//")
}

type line struct {
	number int
	text   string
}

// logicalLines drops blank lines and comments, and joins a value that backslashes continue. Only an open
// parenthesis lets a backslash do so, because a Windows folder name may end a line with one.
func logicalLines(text string) []line {
	var lines []line
	var pending strings.Builder
	start, depth := 0, 0
	for i, raw := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		raw = strings.TrimSpace(raw)
		if pending.Len() == 0 {
			if raw == "" || isComment(raw) {
				continue
			}
			start, depth = i+1, 0
		}
		depth += strings.Count(raw, "(") - strings.Count(raw, ")")
		if depth > 0 && strings.HasSuffix(raw, `\`) {
			pending.WriteString(strings.TrimRight(raw, `\`))
			continue
		}
		lines = append(lines, line{start, pending.String() + raw})
		pending.Reset()
	}
	if pending.Len() > 0 {
		lines = append(lines, line{start, pending.String()})
	}
	return lines
}
