package plaintext

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes s safe to print within one line of a terminal: control characters,
// line ends, direction overrides and invalid bytes become visible escapes. So does
// the mark by which a CI system would take the text for a command.
func Line(s string) string { return withoutCommands(escape(s, "")) }

// Block is Line for text whose line feeds and tabs are meant.
func Block(s string) string { return withoutCommands(escape(s, "\n\t")) }

// withoutCommands breaks the marks of GitHub Actions and Azure Pipelines: "::" at the start of a line, and "##[" or "##vso[" anywhere.
func withoutCommands(s string) string {
	if !strings.Contains(s, "::") && !strings.Contains(s, "##") {
		return s
	}
	var b strings.Builder
	for line := range strings.Lines(s) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, ":", `\x3a`, 1)
		}
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(line, "##[", `##\x5b`), "##vso[", `##vso\x5b`))
	}
	return b.String()
}

// WriteJSON writes a value so that it is as safe to print as Block's text, and means the same. With no indent it takes one line.
func WriteJSON[T any](w io.Writer, indent string, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	encoded, out := text.String(), bufio.NewWriter(w)
	for i, r := range encoded {
		if r > '~' && steersTerminal(r) || r == '[' && (strings.HasSuffix(encoded[:i], "##") || strings.HasSuffix(encoded[:i], "##vso")) {
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			_, _ = out.WriteRune(r)
		}
	}
	return out.Flush()
}

func escape(s, keep string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, steersTerminal) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, width := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && width == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case steersTerminal(r) && !strings.ContainsRune(keep, r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteString(s[:width])
		}
		s = s[width:]
	}
	return b.String()
}

func steersTerminal(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Arg quotes s as one word of a command that a message suggests to the user.
func Arg(s string) string { return arg(Line(s), runtime.GOOS) }

// Path is Arg for a file's path, which must not be taken for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return Arg(path)
}

func arg(s, goos string) string {
	if s != "" && !strings.ContainsFunc(s, needsQuotes) {
		return s
	}
	// Double quotes are the only kind that sh, PowerShell and cmd all understand.
	if !strings.ContainsAny(s, "\"$`\\!%“”„") {
		return `"` + s + `"`
	}
	if goos == "windows" {
		// PowerShell, which also ends a string at a typographic quote.
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(s) + "'"
	}
	return Sh(s)
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:+=", r)
}

// Sh quotes s as one word for sh, which runs Git's drivers and hooks on every system.
func Sh(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
