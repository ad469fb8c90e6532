package registry

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/config"
)

// Version is the format that this program reads and writes.
const Version = 1

// Codes of this package's errors.
const (
	Invalid  diag.Code = "registry.invalid"
	TooNew   diag.Code = "registry.too-new"
	Missing  diag.Code = "registry.missing"
	Decrease diag.Code = "registry.decrease"
	Conflict diag.Code = "registry.conflict"

	NewerEngine diag.Code = "versions.newer-engine"
)

const heading = `# The highest versions that the packages below this folder may use. Git hooks refuse a package above them.
# Change this file with "git nuif versions".
`

type document struct {
	Version    int     `toml:"version"`
	Engine     *string `toml:"engine"`
	Changelist uint32  `toml:"changelist"`
	File       struct {
		UE4      int32 `toml:"ue4"`
		UE5      int32 `toml:"ue5"`
		Licensee int32 `toml:"licensee"`
	} `toml:"file"`
	Custom map[string]struct {
		Latest *int32 `toml:"latest"`
		Name   string `toml:"name"`
	} `toml:"custom"`
}

// Parse reads the text of a registry. Errors call it file.
func Parse(file, text string) (*Registry, error) {
	lineOf := func(part string) int {
		before, _, found := strings.Cut("\n"+text, part)
		if !found {
			return 0
		}
		return strings.Count(before+part, "\n")
	}
	invalid := func(near, format string, args ...any) *diag.Error {
		return diag.New(Invalid, format, args...).In(file).At(lineOf(near), 0)
	}
	if lineOf("\n<<<<<<<") > 0 {
		return nil, invalid("\n<<<<<<<", "holds a merge conflict").WithRemedy("keep one side of it and delete the marker lines")
	}
	var d document
	err := config.Decode(text, &d)
	switch {
	case d.Version > Version:
		return nil, diag.New(TooNew, "has version %d, and this program reads version %d", d.Version, Version).In(file).WithRemedy("update git-nuif")
	case err != nil:
		return nil, config.DecodeError(Invalid, file, err)
	case d.Version != Version:
		return nil, invalid("\n", "has no valid version").WithRemedy("make `version = %d` its first line", Version)
	case d.Engine == nil:
		return nil, invalid("\n", "names no engine").WithRemedy("add a line such as `engine = \"5.4\"` below the version")
	}
	r := New()
	r.Changelist, r.UE4, r.UE5, r.Licensee = d.Changelist, d.File.UE4, d.File.UE5, d.File.Licensee
	var ok bool
	if r.Engine, ok = ParseRelease(strings.TrimSpace(*d.Engine)); !ok && *d.Engine != unknownRelease {
		return nil, invalid("\nengine", "engine %q is not a release such as \"5.4\"", *d.Engine)
	}
	for _, key := range slices.Sorted(maps.Keys(d.Custom)) {
		id, err := core.ParseGUID(key)
		if err != nil {
			return nil, invalid(key, "%w", err)
		}
		entry := d.Custom[key]
		if entry.Latest == nil {
			return nil, invalid(key, "custom version %s has no latest number", id)
		}
		if _, twice := r.Custom[id]; twice {
			return nil, invalid(key, "custom version %s is listed twice", id).WithRemedy("keep the line with the larger number")
		}
		r.Custom[id] = Custom{Name: plaintext.Line(entry.Name), Latest: *entry.Latest}
	}
	r.comments = commentsOf(text)
	return r, nil
}

// lastKey holds the comments below every key.
const lastKey = ""

// commentsOf gives each comment to the key on its line, or else to the next one.
func commentsOf(text string) map[string][]string {
	comments := map[string][]string{}
	var pending []string
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		key := lastKey
		for node := parser.Expression(); node != nil; node = node.Next() {
			if node.Kind == unstable.Comment {
				pending = append(pending, strings.TrimSpace(string(node.Data)))
				continue
			}
			for parts := node.Key(); parts.Next(); {
				key = string(parts.Node().Data)
			}
		}
		if id, err := core.ParseGUID(key); err == nil {
			key = id.String()
		}
		// The keys of a custom version that is spelled as a table of its own are not written back as lines.
		if key != lastKey && key != "latest" && key != "name" {
			comments[key], pending = append(comments[key], pending...), nil
		}
	}
	comments[lastKey] = pending
	return comments
}

// Format returns the text of the file: one version a line, in a fixed order.
func (r *Registry) Format() string { return r.format(r.engineLines()) }

func (r *Registry) engineLines() string {
	return r.line("engine", quote(r.Engine.String())) + r.line("changelist", itoa(int64(r.Changelist)))
}

func (r *Registry) format(engineLines string) string {
	var b strings.Builder
	if r.comments == nil {
		b.WriteString(heading)
	}
	b.WriteString(r.line("version", itoa(Version)) + "\n" + engineLines)
	b.WriteString("\n" + r.above("file") + "[file]\n")
	b.WriteString(r.line("ue4", itoa(int64(r.UE4))) + r.line("ue5", itoa(int64(r.UE5))) + r.line("licensee", itoa(int64(r.Licensee))))
	b.WriteString("\n" + r.above("custom") + "[custom]\n")
	for _, id := range r.IDs() {
		fields := fmt.Sprint("latest = ", r.Custom[id].Latest)
		if name := r.Custom[id].Name; name != "" {
			fields += ", name = " + quote(name)
		}
		b.WriteString(r.line(id.String(), "{ "+fields+" }"))
	}
	return b.String() + r.above(lastKey)
}

func (r *Registry) line(key, value string) string { return r.above(key) + key + " = " + value + "\n" }

func (r *Registry) above(key string) string {
	if len(r.comments[key]) == 0 {
		return ""
	}
	return strings.Join(r.comments[key], "\n") + "\n"
}

// quote relies on JSON's strings being TOML's too, once control characters are gone.
func quote(s string) string {
	quoted, _ := json.Marshal(plaintext.Line(s))
	return string(quoted)
}
