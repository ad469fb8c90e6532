// Package config reads .gitnuif.toml, the settings that a team commits at its
// repository's root.
//
// Each section has its own file here, with its type and a validate method, one
// field in Config and one line in Config.validate. The zero value of a setting
// is its default. The file is untrusted: no setting runs a command, and those
// that name files use Pattern or Path, which cannot leave the work tree.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// FileName is the configuration's path from the repository's root.
const FileName = ".gitnuif.toml"

// Version is the format that this program reads.
const Version = 1

// Codes of this package's errors.
const (
	Invalid diag.Code = "config.invalid"
	TooNew  diag.Code = "config.too-new"
)

// Config is the whole file.
type Config struct {
	Version int `toml:"version"`
	// MinimumVersion is the oldest release of git-nuif that the team allows.
	MinimumVersion string `toml:"minimum-version"`

	Merge Merge `toml:"merge"`

	SchemaEntries SchemaEntries `toml:"schema"`
	Invariants    Invariants    `toml:"invariant"`

	Assets Assets `toml:"assets"`

	Check       Check       `toml:"check"`
	Screenshots Screenshots `toml:"screenshots"`

	indexed sync.Once
	schema  *schema.Schema
}

func (c *Config) validate() error {
	return errors.Join(
		c.Merge.validate(),
		c.SchemaEntries.validate(),
		c.Invariants.validate(),
		c.Assets.validate(),
		c.Check.validate(),
		c.Screenshots.validate(),
	)
}

// Load reads the configuration of a snapshot. Without the file a submodule has its superproject's,
// and otherwise every setting has its default.
func Load(files *snapshot.Snapshot) (*Config, error) {
	text, err := files.ReadText(FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return inherit(files)
	} else if err != nil {
		return nil, err
	}
	return Parse(text)
}

func inherit(files *snapshot.Snapshot) (*Config, error) {
	outer, folder := files.Superproject()
	if outer == nil {
		return &Config{Version: Version}, nil
	}
	c, err := Load(outer)
	if err != nil {
		return nil, err
	}
	// Its patterns start at the superproject's root, and its screenshots are not here.
	c.Merge.Never.folder += folder
	c.Merge.Review.folder += folder
	for i := range c.Check.Except {
		c.Check.Except[i].folder += folder
	}
	c.Screenshots = Screenshots{}
	return c, nil
}

// Parse reads the text of a configuration.
func Parse(text string) (*Config, error) {
	var c Config
	err := Decode(text, &c)
	if err := requireRelease(c.MinimumVersion, text); err != nil {
		return nil, err
	}
	if c.Version > Version {
		return nil, diag.New(TooNew, "has version %d, and this program reads version %d", c.Version, Version).
			In(FileName).WithRemedy("update git-nuif")
	}
	if err != nil {
		return nil, DecodeError(Invalid, FileName, err)
	}
	if c.Version != Version {
		return nil, diag.New(Invalid, "has no valid version").In(FileName).At(1, 0).
			WithRemedy("make `version = %d` its first line", Version)
	}
	if err := c.validate(); err != nil {
		if bad, ok := errors.AsType[*valueError](err); ok {
			return nil, diag.New(Invalid, "%w", bad).In(FileName).At(lineOf(text, bad.value), 0)
		}
		return nil, diag.New(Invalid, "%w", err).In(FileName)
	}
	return &c, nil
}

// maxSize bounds a TOML file, since the decoder compares each key with all before it.
const maxSize = 256 << 10

// Decode reads TOML strictly.
func Decode[T any](text string, into *T) error {
	if len(text) > maxSize {
		return fmt.Errorf("is larger than the limit of %d KB", maxSize>>10)
	}
	return toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
}

// DecodeError gives an error of the TOML decoder its file and line.
func DecodeError(code diag.Code, file string, err error) *diag.Error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		return diag.New(code, "unknown setting %q", strings.Join(first.Key(), ".")).In(file).At(first.Position()).
			WithRemedy("correct its spelling, or update git-nuif")
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	// It takes the first byte of a character for the character.
	message = strings.ReplaceAll(message, "U+00C2 'Â'", "(a no-break space, or a sign such as «)")
	// The decoder goes on to name Go's types, which mean nothing to the file's author.
	if kinds, ok := strings.CutPrefix(message, "cannot decode TOML "); ok {
		found, _, _ := strings.Cut(kinds, " into ")
		message = fmt.Sprintf("this setting takes %s, not this %s", spelling(kinds[strings.LastIndexByte(kinds, ' ')+1:]), found)
	}
	e := diag.New(code, "%s", message).In(file)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		return e.At(syntax.Position())
	}
	return e
}

// spelling says how TOML writes a value of a Go type.
func spelling(goType string) string {
	switch strings.TrimRight(strings.TrimPrefix(goType, "*"), "0123456789") {
	case "bool":
		return "true or false"
	case "int", "uint":
		return "a whole number"
	case "float":
		return "a number"
	case "string":
		return "text in quotes"
	case "[]string", "config.Patterns":
		return `a list, as in ["A", "B"]`
	}
	return "another kind of value"
}

// valueError is a setting that is good TOML and still wrong.
type valueError struct{ key, value, reason string }

func (e *valueError) Error() string { return fmt.Sprintf("%s: %q %s", e.key, e.value, e.reason) }

// badValue is what a validate method returns, as in badValue("merge.never", p, "is not a pattern").
func badValue(key, value, reason string) error { return &valueError{key, value, reason} }

// lineOf finds where a value is written, since the decoder keeps no positions. 0 is not found.
func lineOf(text, value string) int {
	for _, spelling := range []string{fmt.Sprintf("%q", value), "'" + value + "'", value} {
		for i, line := range strings.Split(text, "\n") {
			if !strings.HasPrefix(strings.TrimSpace(line), "#") && strings.Contains(line, spelling) {
				return i + 1
			}
		}
	}
	return 0
}
