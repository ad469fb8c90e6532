package screenshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/unicode/norm"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// sidecarVersion is the newest "version" of a sidecar that can be read. The
// files that Unreal writes have none.
const sidecarVersion = 1

// SidecarPath names the JSON file that holds an image's settings and capture
// conditions: Menu.json for Menu.png.
func SidecarPath(image string) string {
	return stem(image) + ".json"
}

// sidecar is one flat JSON object, by key in lower case. A key is a setting, a
// label, or else a capture condition.
type sidecar map[string]sidecarField

type sidecarField struct {
	name  string
	value json.RawMessage
}

// Unreal writes these with the settings. The first switches them all off.
const (
	keyHasRules      = "bhascomparisonrules"
	keyMaxBrightness = "tolerancemaxbrightness"
)

func isSettingKey(key string) bool {
	return key == keyHasRules || key == keyMaxBrightness ||
		slices.ContainsFunc(AllSettings(), func(s Setting) bool { return slices.Contains(s.keys, key) })
}

// isLabelKey is true for what describes a capture or the machine that made it,
// and so may differ between two captures that should look alike.
func isLabelKey(key string) bool {
	switch key {
	case "version", "name", "screenshotname", "variantname", "context", "testname", "notes", "id", "commit",
		"sourceimagepath", "vendor", "uniquedeviceid":
		return true
	}
	return strings.HasPrefix(key, "adapter")
}

func parseSidecar(data []byte) (sidecar, error) {
	if data == nil {
		return nil, nil
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	// People write these too, so comments and trailing commas are allowed.
	plain, err := hujson.Standardize([]byte(text))
	if err != nil {
		plain = []byte(text)
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(plain, &fields); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %w", 1+strings.Count(string(plain[:syntax.Offset]), "\n"), err)
		}
		return nil, errors.New(`expected one JSON object, such as {"tolerance": "high"}`)
	}
	s := sidecar{}
	for name, value := range fields {
		key := strings.ToLower(name)
		if _, twice := s[key]; twice {
			return nil, fmt.Errorf("%q is set twice", key)
		}
		s[key] = sidecarField{name, value}
	}
	if version, given := s["version"]; given && version.text() != strconv.Itoa(sidecarVersion) {
		return nil, fmt.Errorf("version %s is not one that this program reads; update git-nuif", version.value)
	}
	return s, nil
}

// text spells equal values alike: "Windows" without quotes, 1.0 as 1.
func (f sidecarField) text() string {
	var word string
	if json.Unmarshal(f.value, &word) == nil {
		return norm.NFC.String(strings.TrimSpace(word))
	}
	if number, err := strconv.ParseFloat(string(f.value), 32); err == nil {
		return strconv.FormatFloat(number, 'f', -1, 32)
	}
	var compact bytes.Buffer
	if json.Compact(&compact, f.value) != nil {
		return string(f.value)
	}
	return compact.String()
}

func (s sidecar) settings() (Settings, error) {
	settings := DefaultSettings()
	if field, given := s[keyHasRules]; given && field.text() == "false" {
		return settings, nil
	}
	for _, setting := range AllSettings() {
		for _, key := range setting.keys {
			if field, given := s[key]; given {
				if err := setting.set(&settings, field.text()); err != nil {
					return settings, fmt.Errorf("%s: %w", field.name, err)
				}
			}
		}
	}
	return settings, nil
}

// Mismatch is a capture condition on which two images disagree.
type Mismatch struct {
	Condition string `json:"condition"`
	Approved  string `json:"approved"`
	Incoming  string `json:"incoming"`
}

// compareConditions also names the conditions that only the approved image
// records, which is where a misspelt setting shows up.
func compareConditions(approved, incoming sidecar) (mismatches []Mismatch, unrecorded []string) {
	for _, key := range slices.Sorted(maps.Keys(approved)) {
		if isSettingKey(key) || isLabelKey(key) {
			continue
		}
		want := approved[key]
		switch got, recorded := incoming[key]; {
		case !recorded:
			unrecorded = append(unrecorded, want.name)
		case !strings.EqualFold(want.text(), got.text()):
			mismatches = append(mismatches, Mismatch{want.name, want.text(), got.text()})
		}
	}
	return mismatches, unrecorded
}

// approvedSidecar returns the sidecar of a new ground truth: the incoming
// conditions, with the settings that the team committed for the old one.
func approvedSidecar(old, incoming sidecar) ([]byte, error) {
	committed := slices.ContainsFunc(slices.Collect(maps.Keys(old)), isSettingKey)
	fields := map[string]json.RawMessage{}
	for key, field := range incoming {
		if !committed || !isSettingKey(key) {
			fields[field.name] = field.value
		}
	}
	for key, field := range old {
		if isSettingKey(key) {
			fields[field.name] = field.value
		}
	}
	if _, given := incoming["version"]; !given {
		fields["version"] = json.RawMessage(strconv.Itoa(sidecarVersion))
	}
	data, err := json.MarshalIndent(fields, "", "\t")
	return append(data, '\n'), err
}
