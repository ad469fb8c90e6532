package screenshot

import (
	"fmt"
	"strconv"
	"strings"
)

// Tolerance is how far each channel may be off, in levels of 255.
type Tolerance struct {
	Red        int `json:"red"`
	Green      int `json:"green"`
	Blue       int `json:"blue"`
	Alpha      int `json:"alpha"`
	Brightness int `json:"brightness"`
}

// Settings decide when two images count as the same.
type Settings struct {
	Tolerance Tolerance `json:"tolerance"`
	// MaxGlobalError is the share of the image's pixels that may differ.
	MaxGlobalError float64 `json:"maximumGlobalError"`
	// MaxLocalError is the share of any one region's pixels that may differ.
	MaxLocalError float64 `json:"maximumLocalError"`
	// RegionSize is a region's side in pixels; 0 derives it from the image.
	RegionSize         int  `json:"regionSize"`
	IgnoreAntiAliasing bool `json:"ignoreAntiAliasing"`
	IgnoreColors       bool `json:"ignoreColors"`
}

const (
	toleranceLow    = 16
	toleranceMedium = 24
	toleranceHigh   = 32
)

// DefaultSettings are used where nothing else is said.
func DefaultSettings() Settings {
	return Settings{Tolerance: evenTolerance(toleranceLow), MaxGlobalError: 0.02, MaxLocalError: 0.10, IgnoreAntiAliasing: true}
}

func evenTolerance(n int) Tolerance { return Tolerance{n, n, n, n, n} }

// Setting is one field of Settings as a person writes it, in a flag or in the
// file beside an image.
type Setting struct {
	Flag  string
	Usage string
	// Switch marks a setting that is true or false.
	Switch bool
	// keys are its names in a file, in lower case; a second one is Unreal's.
	keys []string
	set  func(s *Settings, value string) error
}

// AllSettings lists the settings in the order in which they apply, so that an
// amount for one channel refines a preset.
func AllSettings() []Setting {
	channel := func(name string, field func(*Tolerance) *int, unrealKeys ...string) Setting {
		return Setting{
			Flag: name, Usage: "how far " + name + " may be off, as an `AMOUNT` from 0 to 255",
			keys: append([]string{"tolerance" + name}, unrealKeys...),
			set:  func(s *Settings, v string) error { return parseWhole(v, 255, field(&s.Tolerance)) },
		}
	}
	return []Setting{
		{
			Flag: "tolerance", Usage: "a `PRESET` (zero, low, medium, high) or an amount from 0 to 255 (default: low)",
			keys: []string{"tolerance"}, set: parseTolerance,
		},
		channel("red", func(t *Tolerance) *int { return &t.Red }),
		channel("green", func(t *Tolerance) *int { return &t.Green }),
		channel("blue", func(t *Tolerance) *int { return &t.Blue }),
		channel("alpha", func(t *Tolerance) *int { return &t.Alpha }),
		channel("brightness", func(t *Tolerance) *int { return &t.Brightness }, "toleranceminbrightness"),
		{
			Flag: "max-global-error", Usage: "the `SHARE` of the image that may differ (default: 0.02)",
			keys: []string{"maximumglobalerror"},
			set:  func(s *Settings, v string) error { return parseShare(v, &s.MaxGlobalError) },
		},
		{
			Flag: "max-local-error", Usage: "the `SHARE` of any one region that may differ (default: 0.10)",
			keys: []string{"maximumlocalerror"},
			set:  func(s *Settings, v string) error { return parseShare(v, &s.MaxLocalError) },
		},
		{
			Flag: "region-size", Usage: "a region's side in `PIXELS` (default: a tenth of the image's, from 16 to 64)",
			keys: []string{"regionsize"},
			set:  func(s *Settings, v string) error { return parseWhole(v, maxPixels, &s.RegionSize) },
		},
		{
			Flag: "ignore-anti-aliasing", Usage: "forgive differently smoothed edges (default: true)", Switch: true,
			keys: []string{"ignoreantialiasing", "bignoreantialiasing"},
			set:  func(s *Settings, v string) error { return parseSwitch(v, &s.IgnoreAntiAliasing) },
		},
		{
			Flag: "ignore-colors", Usage: "compare brightness and alpha only", Switch: true,
			keys: []string{"ignorecolors", "bignorecolors", "ignorecolours"},
			set:  func(s *Settings, v string) error { return parseSwitch(v, &s.IgnoreColors) },
		},
	}
}

// Overrides are settings from a command line, by flag name. They outrank those
// that are saved beside an image.
type Overrides map[string]string

// Apply returns s with the overrides set.
func (o Overrides) Apply(s Settings) (Settings, error) {
	for _, setting := range AllSettings() {
		if value, given := o[setting.Flag]; given {
			if err := setting.set(&s, value); err != nil {
				return s, fmt.Errorf("--%s: %w", setting.Flag, err)
			}
		}
	}
	return s, nil
}

func parseTolerance(s *Settings, text string) error {
	presets := map[string]int{"zero": 0, "low": toleranceLow, "medium": toleranceMedium, "high": toleranceHigh}
	amount, known := presets[strings.ToLower(text)]
	if !known && parseWhole(text, 255, &amount) != nil {
		return fmt.Errorf("%q is not zero, low, medium, high or a whole number from 0 to 255", text)
	}
	s.Tolerance = evenTolerance(amount)
	return nil
}

func parseWhole(text string, limit int, to *int) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 0 || n > float64(limit) || n != float64(int(n)) {
		return fmt.Errorf("%q is not a whole number from 0 to %d", text, limit)
	}
	*to = int(n)
	return nil
}

// parseShare keeps the precision of a 32-bit float, in which Unreal saves 0.02
// as 0.019999999552965164.
func parseShare(text string, to *float64) error {
	share, err := strconv.ParseFloat(text, 32)
	if err != nil || !(share >= 0 && share <= 1) {
		return fmt.Errorf("%q is not a share from 0 to 1, such as 0.05 for 5%%", text)
	}
	*to, err = strconv.ParseFloat(strconv.FormatFloat(share, 'g', -1, 32), 64)
	return err
}

func parseSwitch(text string, to *bool) error {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return fmt.Errorf("%q is not true or false", text)
	}
	*to = on
	return nil
}
