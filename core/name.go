package core

import (
	"math"
	"strconv"
	"strings"
)

// Name is an Unreal name in its exact spelling, number included.
//
// A package stores "Door_3" as the table entry "Door" with a number. Some
// tables also hold an entry that itself ends in "_3", which the engine takes
// for another name. Such a Name ends in a NUL, which no entry can contain;
// [Name.String] leaves it out.
type Name string

const verbatimMark = "\x00"

// MakeName joins a name table's entry and a stored number. The stored number
// is 0 for none, and otherwise one more than the number shown.
func MakeName(entry string, number int32) Name {
	if number != 0 {
		return Name(entry + "_" + strconv.Itoa(int(number-1)))
	}
	if _, n := Name(entry).Split(); n != 0 {
		return Name(entry + verbatimMark)
	}
	return Name(entry)
}

// Split is the inverse of [MakeName].
func (n Name) Split() (entry string, number int32) {
	s := string(n)
	if n.Verbatim() {
		return s[:len(s)-1], 0
	}
	at := len(s)
	for at > 0 && s[at-1] >= '0' && s[at-1] <= '9' {
		at--
	}
	digits := s[at:]
	if digits == "" || at < 2 || s[at-1] != '_' || (digits[0] == '0' && len(digits) > 1) {
		return s, 0
	}
	shown, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || shown == math.MaxInt32 {
		return s, 0
	}
	return s[:at-1], int32(shown) + 1
}

// Verbatim reports whether the name's trailing digits are part of its table
// entry and not a number.
func (n Name) Verbatim() bool { return strings.HasSuffix(string(n), verbatimMark) }

// String returns the name as the editor shows it.
func (n Name) String() string { return strings.TrimSuffix(string(n), verbatimMark) }

// Fold returns the form under which the engine compares names, ignoring case.
func (n Name) Fold() Name { return Name(strings.ToLower(string(n))) }
