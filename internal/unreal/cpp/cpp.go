// Package cpp finds the custom versions that C++ sources register.
//
// A registration is a global that names a GUID and a number:
//
//	const FGuid FDoorVersion::GUID(0x11111111, 0x22222222, 0x33333333, 0x44444444);
//	FCustomVersionRegistration GRegister(FDoorVersion::GUID, FDoorVersion::LatestVersion, TEXT("Door"));
//
// The number is usually the end of an enum in some header. The scanner follows
// names through namespaces, structs, enums, constants and plain macros. It is
// no compiler: what it cannot be sure of, it reports and does not guess.
package cpp

import (
	"fmt"
	"math"
	"path"
	"strings"
)

// A Registration is one custom version, as the sources have it.
type Registration struct {
	GUID   [4]uint32
	Name   string
	Latest int32
	File   string
	Line   int
	// Err says why GUID or Latest could not be worked out.
	Err error
}

// IsSource reports whether file is C++ that a person wrote.
func IsSource(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".h", ".hpp", ".inl", ".cpp", ".cc", ".cxx":
		return !strings.Contains("/"+file, "/Intermediate/")
	}
	return false
}

// Scan returns the registrations in the C++ sources among paths, in their
// order. read returns a file's decoded text.
func Scan(paths []string, read func(path string) (string, error)) ([]Registration, error) {
	s := sources{byName: map[string][]*symbol{}}
	for _, file := range paths {
		if !IsSource(file) {
			continue
		}
		text, err := read(file)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		// Bundled libraries are most of the C++ in many projects, and seldom have these words.
		if strings.Contains(text, "FGuid") || strings.Contains(text, "Version") || strings.Contains(text, "VERSION") {
			s.files = append(s.files, &source{file: file, text: text})
		}
	}
	var found []Registration
	for _, f := range s.files {
		if strings.Contains(f.text, "VersionRegistration") {
			for _, c := range f.unit().calls {
				found = append(found, s.resolve(f.file, c))
			}
		}
	}
	return found, nil
}

// sources parses a file only once a name that it mentions is wanted.
type sources struct {
	files  []*source
	byName map[string][]*symbol
}

type source struct {
	file, text string
	parsed     *unit
}

func (f *source) unit() *unit {
	if f.parsed == nil {
		f.parsed = parse(f.file, f.text)
	}
	return f.parsed
}

// symbols returns every symbol whose name ends in word.
func (s *sources) symbols(word string) []*symbol {
	found, ok := s.byName[word]
	if ok {
		return found
	}
	for _, f := range s.files {
		if !strings.Contains(f.text, word) {
			continue
		}
		for _, sym := range f.unit().symbols {
			if sym.name[len(sym.name)-1] == word {
				found = append(found, sym)
			}
		}
	}
	s.byName[word] = found
	return found
}

func (s *sources) resolve(file string, c call) Registration {
	r := Registration{File: file, Line: c.line, Name: literal(c.args[2].tokens)}
	// The struct's name is what a programmer searches for, and how the engine's own versions are known.
	if name, _ := qualifiedName(c.args[0].tokens); len(name) > 1 {
		r.Name = name[len(name)-2]
	}
	if r.GUID, r.Err = s.guid(c.args[0], 0); r.Err != nil {
		return r
	}
	latest, err := s.integer(c.args[1], 0)
	if err == nil && (latest < 0 || latest > math.MaxInt32) {
		err = fmt.Errorf("%s is %d, which no version can be", c.args[1], latest)
	}
	if r.Err = err; err == nil {
		r.Latest = int32(latest)
	}
	return r
}
