package core

import (
	"encoding/binary"
	"fmt"

	"github.com/google/uuid"
)

// GUID is a 128-bit identifier, held as the four words that Unreal stores.
type GUID [4]uint32

// ParseGUID reads 32 hexadecimal digits, with or without hyphens and braces.
func ParseGUID(s string) (GUID, error) {
	id, err := uuid.Parse(s)
	if err != nil {
		return GUID{}, fmt.Errorf("%q is not a GUID: expected 32 hexadecimal digits", s)
	}
	return guidOf(id), nil
}

// DeriveGUID returns a GUID that depends on content alone.
func DeriveGUID(content []byte) GUID { return guidOf(uuid.NewSHA1(uuid.NameSpaceOID, content)) }

func guidOf(id uuid.UUID) GUID {
	var g GUID
	for i := range g {
		g[i] = binary.BigEndian.Uint32(id[4*i:])
	}
	return g
}

// IsZero reports whether g is the invalid, all-zero GUID.
func (g GUID) IsZero() bool { return g == GUID{} }

// AppendText appends the 32 upper-case digits that the editor shows.
func (g GUID) AppendText(b []byte) ([]byte, error) { return g.Append(b), nil }

// Append is AppendText without the error.
func (g GUID) Append(b []byte) []byte {
	const digits = "0123456789ABCDEF"
	for _, word := range g {
		for shift := 28; shift >= 0; shift -= 4 {
			b = append(b, digits[word>>shift&15])
		}
	}
	return b
}

// String returns the 32 upper-case digits that the editor shows.
func (g GUID) String() string { return string(g.Append(make([]byte, 0, 32))) }

// MarshalText implements encoding.TextMarshaler.
func (g GUID) MarshalText() ([]byte, error) { return g.Append(nil), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *GUID) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGUID(string(text))
	return err
}
