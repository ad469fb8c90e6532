package editor

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

type grammar struct{ event, message, subject *regexp.Regexp }

var logGrammar = sync.OnceValue(func() grammar {
	const stamps = `^(?:\[[^\]]*\])*`
	return grammar{
		event:   regexp.MustCompile(stamps + `LogPython: (?:Display: )?git-nuif-verify (\w+) (\d+) ?(.*)`),
		message: regexp.MustCompile(stamps + `(\w+): (Fatal|Error|Warning): *(.*)`),
		subject: regexp.MustCompile(`^\[AssetLog\] (.+?): (.*)|^While trying to load package (\S+),`),
	}
})

// reader follows one run's log.
type reader struct {
	targets []*Target
	// current is the target that the script began last, or -1.
	current int
	// lastWords is the line most likely to say why the editor ended.
	lastWords string
	fatal     bool
}

// read takes one line, and reports whether the script has made progress.
func (r *reader) read(line string) (progress bool) {
	line = strings.TrimSpace(line)
	if m := logGrammar().event.FindStringSubmatch(line); m != nil {
		if i, err := strconv.Atoi(m[2]); err == nil && i < len(r.targets) && i >= r.current {
			r.note(m[1], i, m[3])
			return true
		}
	}
	m := logGrammar().message.FindStringSubmatch(line)
	if isFatal := strings.Contains(line, "Fatal error") || strings.Contains(line, "Assertion failed") || m != nil && m[2] == "Fatal"; !r.fatal && (isFatal || m != nil && m[2] == "Error") {
		r.lastWords, r.fatal = line, isFatal
		if m != nil {
			r.lastWords = m[3]
		}
	}
	// What follows a fatal error is its call stack.
	if m != nil && m[3] != "" && !r.fatal {
		// A reference that did not load is only a warning to the editor, and a save would drop it for good.
		r.attribute(m[3], m[2] == "Error" || m[1] == "LoadErrors")
	}
	return false
}

func (r *reader) note(event string, i int, text string) {
	r.current, r.lastWords, r.fatal = i, "", false
	switch t := r.targets[i]; event {
	case "saving":
		t.Saving = true
	case "failed":
		if len(t.Errors) == 0 {
			t.Errors = []string{text}
		}
	case "end":
		t.Done = true
	}
}

// attribute gives a message to the package that it names, since loading one package
// loads others. One that names none belongs to the package in hand.
func (r *reader) attribute(text string, isError bool) {
	var t *Target
	m := logGrammar().subject.FindStringSubmatch(text)
	if m != nil {
		t = r.named(m[1] + m[3])
	}
	switch {
	case t != nil && m[2] != "":
		text = m[2]
	case t != nil:
	case r.current < 0 || r.targets[r.current].Done:
		return
	default:
		// Another package's fault may explain this one's, and does not fail it.
		t, isError = r.targets[r.current], isError && m == nil
	}
	list := &t.Warnings
	if isError {
		list = &t.Errors
	}
	if !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// named finds the target that the log calls by its name, an object's path, or its file's.
func (r *reader) named(subject string) (found *Target) {
	subject = strings.ToLower(strings.ReplaceAll(subject, `\`, "/"))
	name, _, _ := strings.Cut(subject, ".")
	for _, t := range r.targets {
		if strings.EqualFold(name, t.Name) {
			return t
		}
		if strings.HasSuffix(subject, "/"+strings.ToLower(t.File)) && (found == nil || len(t.File) > len(found.File)) {
			found = t
		}
	}
	return found
}
