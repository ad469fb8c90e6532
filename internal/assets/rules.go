package assets

import (
	"fmt"
	"strings"
)

// ID names a primary asset. Unreal compares both parts without regard to letter case.
type ID struct{ Type, Name string }

// ParseID reads Type:Name.
func ParseID(text string) (ID, error) {
	kind, name, _ := strings.Cut(text, ":")
	if kind == "" || name == "" || strings.Contains(kind, "/") {
		return ID{}, fmt.Errorf("%q is not an id of the form Type:Name", text)
	}
	return ID{kind, name}, nil
}

func (id ID) String() string { return id.Type + ":" + id.Name }

func (id ID) key() string { return strings.ToLower(id.String()) }

// CookRule says whether an asset goes into a build.
type CookRule uint8

// The cook rules, under the engine's current names.
const (
	CookUnknown CookRule = iota
	NeverCook
	ProductionNeverCook
	DevelopmentAlwaysProductionNeverCook
	DevelopmentAlwaysProductionUnknownCook
	AlwaysCook
)

var cookRuleNames = [...]string{
	"Unknown", "NeverCook", "ProductionNeverCook", "DevelopmentAlwaysProductionNeverCook",
	"DevelopmentAlwaysProductionUnknownCook", "AlwaysCook",
}

func (r CookRule) String() string { return cookRuleNames[r] }

func parseCookRule(text string) (CookRule, error) {
	name := strings.ToLower(strings.TrimPrefix(text, "EPrimaryAssetCookRule::"))
	switch name {
	case "developmentcook":
		return ProductionNeverCook, nil
	case "developmentalwayscook":
		return DevelopmentAlwaysProductionNeverCook, nil
	}
	for rule, known := range cookRuleNames {
		if strings.EqualFold(name, known) {
			return CookRule(rule), nil
		}
	}
	return 0, fmt.Errorf("%q is not a cook rule; use one of %s", text, strings.Join(cookRuleNames[:], ", "))
}

func (r CookRule) developmentOnly() bool {
	return r == ProductionNeverCook || r == DevelopmentAlwaysProductionNeverCook
}

func (r CookRule) excludes(production bool) bool {
	return r == NeverCook || production && r.developmentOnly()
}

func (r CookRule) includes(production bool) bool {
	return r == AlwaysCook ||
		!production && (r == DevelopmentAlwaysProductionNeverCook || r == DevelopmentAlwaysProductionUnknownCook)
}

// unset is the priority or chunk of a rule that does not give one.
const unset = -1

// Rules say how a primary asset, and what it manages, is cooked.
type Rules struct {
	Priority  int
	Chunk     int
	Recursive bool
	Cook      CookRule
}

func defaultRules() Rules { return Rules{Priority: unset, Chunk: unset, Recursive: true} }

// overriddenBy takes from o each field that is not at its default.
func (r Rules) overriddenBy(o Rules) Rules {
	if o.Priority != unset {
		r.Priority = o.Priority
	}
	if o.Chunk != unset {
		r.Chunk = o.Chunk
	}
	if o.Cook != CookUnknown {
		r.Cook = o.Cook
	}
	r.Recursive = r.Recursive && o.Recursive
	return r
}

// rank is the priority that counts. An asset that gives none still outranks a label that gives none, which has 0.
func (r Rules) rank() int {
	if r.Priority < 0 {
		return 1
	}
	return r.Priority
}

func (r Rules) String() string {
	parts := []string{fmt.Sprintf("priority %d", r.rank())}
	if r.Chunk >= 0 {
		parts = append(parts, fmt.Sprintf("chunk %d", r.Chunk))
	}
	if r.Cook != CookUnknown {
		parts = append(parts, r.Cook.String())
	}
	if r.Recursive {
		parts = append(parts, "recursive")
	}
	return strings.Join(parts, ", ")
}
