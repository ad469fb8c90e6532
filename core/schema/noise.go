package schema

import (
	"regexp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Noise is the part of an authored value that changes with no edit.
type Noise uint8

const (
	// NoNoise means that each difference is an edit.
	NoNoise Noise = iota
	// NoisyElements is a list whose elements the editor adds and removes, and a person orders.
	NoisyElements
	// NoisyTimestamps is a record of imported files. Importing the same file again, or on
	// another machine, changes its time and leaves its hash.
	NoisyTimestamps
)

var timestamp = regexp.MustCompile(`"Timestamp"\s*:\s*"[^"]*"`)

// OnlyNoise reports whether two values, of which one may be absent, differ in nothing but
// the rule's noise. Such a change is derived.
func (r Rule) OnlyNoise(a, b core.Value) bool {
	switch r.Noise {
	case NoisyElements:
		shared := func(of, with core.Value) []core.Value {
			return slices.DeleteFunc(slices.Clone(Found{Value: of}.Items()), func(item core.Value) bool {
				return !slices.ContainsFunc(Found{Value: with}.Items(), core.KeyStep(item).Matches)
			})
		}
		return slices.EqualFunc(shared(a, b), shared(b, a), core.Equal)
	case NoisyTimestamps:
		return timestamp.ReplaceAllString(Word(a), "") == timestamp.ReplaceAllString(Word(b), "")
	case NoNoise:
	}
	return false
}

// Holds reports whether a field's value says anything: it is there, and is no list of nulls alone.
func Holds(v core.Value) bool {
	list, isList := v.(*core.List)
	return v != nil && (!isList || list.First() != core.None || slices.ContainsFunc(list.Items(), func(item core.Value) bool { return item != core.None }))
}
