package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
)

// Version is the version of the JSON form.
const Version = 1

// JSON writes the reports as one object.
func JSON(w io.Writer, files []*File) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		Version int     `json:"version"`
		Files   []*File `json:"files"`
	}{Version, append([]*File{}, files...)})
	if err != nil {
		return err
	}
	// The encoder leaves these as they are, and a terminal would obey them.
	data := out.Bytes()
	steers := func(r rune) bool { return r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	for at := bytes.IndexFunc(data, steers); at >= 0 && err == nil; at = bytes.IndexFunc(data, steers) {
		r := bytes.Runes(data[at:min(at+3, len(data))])[0]
		_, err = fmt.Fprintf(w, `%s\u%04x`, data[:at], r)
		data = data[at+len(string(r)):]
	}
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
