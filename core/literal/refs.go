package literal

import (
	"fmt"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
)

// Segment is one name of an [ObjectPath].
type Segment struct {
	Name core.Name
	// Twin tells apart siblings of one name: 0 for the first, and 1 for the
	// second, which is written Name~2.
	Twin int
}

// ObjectPath names an object by the names of its outers and its own, as in
// /Script/Engine.Actor. The empty path, written ".", is the package itself.
type ObjectPath []Segment

// Append appends the segment as a path spells it.
func (g Segment) Append(b []byte) []byte {
	if b = AppendName(b, g.Name); g.Twin > 0 {
		b = strconv.AppendInt(append(b, '~'), int64(g.Twin)+1, 10)
	}
	return b
}

func (p ObjectPath) String() string {
	if len(p) == 0 {
		return "."
	}
	b := p[0].Append(nil)
	for _, segment := range p[1:] {
		b = segment.Append(append(b, '.'))
	}
	return string(b)
}

// Segment reads one name of an object's path.
func (s *Scanner) Segment() Segment {
	segment := Segment{Name: s.Name()}
	if s.touches('~') {
		s.at++
		segment.Twin = int(s.Int()) - 1
	}
	return segment
}

// ObjectPath reads the path of an object, without the "@".
func (s *Scanner) ObjectPath() ObjectPath {
	if s.Accept(".") {
		return nil
	}
	path := ObjectPath{s.Segment()}
	for s.touches('.') {
		s.at++
		path = append(path, s.Segment())
	}
	return path
}

// Ref reads the path of an object, without the "@", and resolves it.
func (s *Scanner) Ref() core.Ref {
	start := s.Offset()
	path := s.ObjectPath()
	switch {
	case s.err != nil:
		return core.None
	case len(path) == 0:
		return core.Root
	case s.Resolve == nil:
		s.FailAt(start, "a reference cannot stand here")
		return core.None
	}
	ref, err := s.Resolve(path)
	if err != nil {
		s.FailAt(start, "%v", err)
	}
	return ref
}

// Refs spells the objects of one Document, which must not change meanwhile.
type Refs struct {
	doc   *core.Document
	paths []string
	twins map[core.Ref]int
	byKey map[sibling]core.Ref
}

type sibling struct {
	outer core.Ref
	Segment
}

// NewRefs returns the paths of doc's objects. It does no work until one is needed.
func NewRefs(doc *core.Document) *Refs { return &Refs{doc: doc} }

func (r *Refs) index() {
	if r.byKey != nil {
		return
	}
	r.paths, r.twins = make([]string, r.doc.Limit()), map[core.Ref]int{}
	r.byKey = make(map[sibling]core.Ref, r.doc.Limit())
	namesakes := map[sibling]int{}
	// Exports come first, so that an import never takes the plain name from one.
	for _, imports := range [...]bool{false, true} {
		for o := range r.doc.Objects() {
			if o.Import != imports {
				continue
			}
			key := sibling{o.Outer, Segment{Name: o.Name}}
			if r.byKey[key] != core.None {
				namesakes[key]++
				key.Twin = namesakes[key]
				r.twins[o.Ref] = key.Twin
			}
			r.byKey[key] = o.Ref
		}
	}
}

// Segment returns the last name of an object's path.
func (r *Refs) Segment(ref core.Ref) Segment {
	r.index()
	return Segment{r.doc.Object(ref).Name, r.twins[ref]}
}

// Path returns an object's path.
func (r *Refs) Path(ref core.Ref) ObjectPath {
	if ref == core.Root {
		return nil
	}
	lineage := r.doc.Lineage(ref)
	path := make(ObjectPath, len(lineage))
	for i, step := range lineage {
		path[i] = r.Segment(step)
	}
	return path
}

// Append appends an object's path. It suits [Printer.Ref].
func (r *Refs) Append(b []byte, ref core.Ref) []byte {
	if !r.doc.Object(ref).Exists() {
		return appendHandle(b, ref)
	}
	if r.index(); r.paths[ref] == "" {
		r.paths[ref] = r.Path(ref).String()
	}
	return append(b, r.paths[ref]...)
}

// appendHandle writes a reference whose object is not known.
func appendHandle(b []byte, ref core.Ref) []byte {
	return strconv.AppendInt(append(b, '?'), int64(ref), 10)
}

// Resolve returns the object at a path. It suits [Scanner.Resolve].
func (r *Refs) Resolve(path ObjectPath) (core.Ref, error) {
	r.index()
	ref := core.None
	for _, segment := range path {
		outer := ref
		if ref = r.byKey[sibling{outer, segment}]; ref == core.None && segment.Twin == 0 {
			ref = r.doc.Child(outer, segment.Name)
		}
		if ref == core.None {
			return core.None, fmt.Errorf("there is no object %s", path)
		}
	}
	return ref, nil
}
