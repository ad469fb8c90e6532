package literal

import (
	"strconv"

	"github.com/git-nuif/git-nuif/core"
)

// AppendPath appends a path exactly, as in $Pins[Id = 3F…].LinkedTo[#0]:
//
//	.Name  .Name(2)   a field, and one of a fixed-size array
//	[value]           a map's value by its key, or the element that equals it
//	[A = 1, B = 2]    the struct in a list that has these members
//	[#3]              the element at a position
//
// The dot of a first step is left out.
func (p *Printer) AppendPath(b []byte, path core.Path) []byte {
	for i, step := range path {
		if i > 0 && step.Kind == core.StepField {
			b = append(b, '.')
		}
		b = p.appendStep(b, step)
	}
	return b
}

func (p *Printer) appendStep(b []byte, step core.Step) []byte {
	switch step.Kind {
	case core.StepField:
		return AppendFieldName(b, step.Name, step.Index)
	case core.StepKey:
		b = p.Append(append(b, '['), step.Key, nil)
	case core.StepMatch:
		members, _ := step.Key.(*core.Struct)
		b = append(b, '[')
		for i, f := range members.Fields() {
			b = p.AppendField(separate(b, i), f)
		}
	default:
		b = strconv.AppendInt(append(b, "[#"...), int64(step.Index), 10)
	}
	return append(b, ']')
}

// Path reads what [Printer.AppendPath] writes. It has at least one step.
func (s *Scanner) Path() core.Path {
	path := core.Path{s.Step()}
	for s.err == nil && (s.touches('[') || s.touches('.')) {
		if s.touches('.') {
			s.at++
			path = append(path, core.FieldStep(s.FieldName()))
		} else {
			path = append(path, s.Step())
		}
	}
	return path
}

// Step reads a path of one step.
func (s *Scanner) Step() core.Step {
	if s.Peek() != '[' {
		return core.FieldStep(s.FieldName())
	}
	start := s.at
	s.at++
	var step core.Step
	switch {
	case s.Accept("#"):
		step = core.PositionStep(int(s.Int()))
	case s.startsField():
		var members []core.Field
		s.at = start
		s.members("[", "]", Inline, func(int) { members = append(members, s.Field(Inline)) })
		return core.Step{Kind: core.StepMatch, Key: core.NewStruct("", members...)}
	default:
		step = core.KeyStep(s.present(nil, Inline))
	}
	s.Expect("]")
	return step
}

// startsField looks ahead for a name and then "=" or ":".
func (s *Scanner) startsField() bool {
	start := s.Offset()
	defer s.Seek(start)
	if s.Peek() == '\'' {
		s.quoted()
	} else if s.Word() == "" {
		return s.Peek() == ']'
	}
	return s.Peek() == '=' || s.Peek() == ':'
}
