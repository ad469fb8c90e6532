package edit

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Assignment is a request to set one value.
type Assignment struct {
	// Source opens the files that are named.
	Source *snapshot.Source
	// File is a path, or with Output also "-" or REV:PATH.
	File, Output string
	// Path is readable, as diffs print it.
	Path  string
	Value string
	// Type is that of a property that is absent, or is to get another type.
	Type string
	// Class is that of the asset which the value refers to, where no file tells it.
	Class string
}

// Assigned is a value before and after, for people.
type Assigned struct {
	File string `json:"file"`
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

type setter struct {
	Assignment
	batch *Batch
	// doc is the copy that changes.
	doc    *core.Document
	titles *title.Titles
}

// Run sets the value and saves the package.
func (a Assignment) Run() (*Assigned, error) {
	target, err := destination(a.File, a.Output)
	if err != nil {
		return nil, err
	}
	batch, err := Begin(a.Source.Context(), target, "set "+a.File+" "+a.Path, false)
	if err != nil {
		return nil, err
	}
	defer batch.Close()
	result, err := a.save(batch, target)
	if err != nil {
		return nil, err
	}
	return result, batch.Commit()
}

func (a Assignment) save(batch *Batch, target string) (*Assigned, error) {
	pkg, err := a.Source.OpenPackage(a.File)
	if err != nil {
		return nil, err
	}
	defer pkg.Close()
	s := &setter{a, batch, pkg.Document.Clone(), title.New(pkg.Document)}
	var op core.Operation
	_, err = s.doc.Transact(func(*core.Transaction) error {
		if op, err = s.operation(); err != nil {
			return err
		}
		return s.doc.Apply(op)
	})
	if err != nil {
		return nil, diag.From(err).In(pkg.Name)
	}
	result := &Assigned{filepath.ToSlash(target), s.titles.Path(op.Object, op.Path), s.titles.Value(op.Old), title.New(s.doc).Value(op.New)}
	if core.Equal(op.Old, op.New) && op.OldType.Equal(op.NewType) && target == a.File {
		return result, nil
	}
	if err := batch.Refresh(pkg.Document, s.doc); err != nil {
		return nil, err
	}
	err = batch.Save(target, pkg.Document, s.doc)
	if unfit, ok := errors.AsType[*codec.EncodeError](err); ok && !unfit.Pinned {
		err = diag.New(BadValue, "%s cannot be %s: %s", result.Path, result.New, unfit.Reason).In(pkg.Name)
	}
	return result, err
}

// slot is the place that a path names, and what is there.
type slot struct {
	object core.Ref
	path   core.Path
	// holder is the struct, list or map that has the value.
	holder core.Value
	old    core.Field
	// kind is the value's property type, which for an element is a part of its
	// container's. It is nil for a native value.
	kind *core.Type
}

func (s *setter) slotAt(object core.Ref, path core.Path) slot {
	at := slot{object: object, path: path, old: core.Field{Value: s.doc.Object(object).Fields}}
	for _, step := range path {
		at.holder, at.old = at.old.Value, core.Path{step}.Find(at.old.Value)
		switch _, inMap := at.holder.(*core.Map); {
		case step.Kind == core.StepField:
			at.kind = at.old.Type
		case inMap:
			at.kind = at.kind.Param(1)
		default:
			at.kind = at.kind.Param(0)
		}
	}
	return at
}

func (s *setter) operation() (core.Operation, error) {
	at, err := s.find()
	if err != nil {
		return core.Operation{}, err
	}
	last := at.path[len(at.path)-1]
	op := core.Operation{Kind: core.OpSet, Object: at.object, Path: at.path, Old: at.old.Value, OldType: at.old.Type, After: lastStep(at.holder)}
	if err := s.takeType(&at); err != nil {
		return op, err
	}
	if op.New, err = s.value(at); err != nil {
		return op, diag.New(BadValue, "%s cannot be %q: %w", s.titles.Path(at.object, at.path), s.Value, err)
	}
	switch {
	case op.Old == nil && op.New == nil:
		return op, diag.Refuse(BadValue, "%s is already %s", s.titles.Path(at.object, at.path), literal.Absent)
	case last.Kind == core.StepField && op.New != nil:
		op.NewType = at.kind
	case last.Kind != core.StepField && op.New == nil:
		op.Kind = core.OpRemove
	case last.Kind != core.StepField && op.Old == nil:
		op.Kind = core.OpInsert
	}
	return op, nil
}

// lastStep returns the step to the last member of a struct or a map.
func lastStep(holder core.Value) core.Step {
	switch holder := holder.(type) {
	case *core.Struct:
		if fields := holder.Fields(); len(fields) > 0 {
			return core.FieldStep(fields[len(fields)-1].Name, fields[len(fields)-1].Index)
		}
	case *core.Map:
		if entries := holder.Entries(); len(entries) > 0 {
			return core.KeyStep(entries[len(entries)-1].Key)
		}
	}
	return core.Step{}
}

// takeType reads --type, and demands it for a property that is absent.
func (s *setter) takeType(at *slot) error {
	holder, inStruct := at.holder.(*core.Struct)
	name := at.path[len(at.path)-1].Name
	isProperty := inStruct && !strings.HasPrefix(string(name), "$") && at.object != core.Root &&
		(at.old.Type != nil || at.old.Value == nil && (len(at.path) == 1 || !isNative(holder)))
	switch {
	case s.Type != "" && !isProperty:
		return diag.New(BadValue, "%s is not a property, so it takes no --type", s.titles.Path(at.object, at.path))
	case s.Type != "":
		kind, err := literal.ParseType(s.Type)
		if err != nil {
			return diag.New(BadValue, "--type %q: %w", s.Type, err)
		}
		if at.kind.Head() != kind.Name || !at.kind.Compatible(kind) {
			at.kind, at.old.Value = kind, nil
		}
	case isProperty && at.old.Value == nil && s.Value != literal.Absent:
		return s.noSuchPath(title.Target{Object: at.object, Path: at.path[:len(at.path)-1], Rest: []string{name.String()}}).
			WithRemedy("to add a property that has its default value, give --type, such as --type float")
	}
	return nil
}

// isNative reports whether a struct's members follow a layout, and not tags.
func isNative(s *core.Struct) bool {
	if fields := s.Fields(); len(fields) > 0 {
		return fields[0].Type == nil && !strings.HasPrefix(string(fields[0].Name), "$")
	}
	return codec.IsNativeStruct(s.Label())
}

// target follows the path. A diff's outline names rows and variables without
// their asset, and a material's nodes below it, so those readings come next.
func (s *setter) target() (title.Target, error) {
	exact, err := s.titles.Find(s.Path, s.batch.Schema)
	if err != nil || exact.Object != core.None && len(exact.Rest) == 0 {
		return exact, err
	}
	asset := s.titles.Path(s.doc.Asset(), nil)
	first, rest, _ := strings.Cut(s.Path, "/")
	var readings []string
	switch {
	case strings.EqualFold(first, "Class Defaults") && exact.Object == core.None:
		return s.titles.Find(strings.TrimSuffix("Defaults/"+rest, "/"), s.batch.Schema)
	case strings.EqualFold(first, asset) && len(exact.Rest) > 1:
		readings = []string{rest}
	case exact.Object == core.None && rest != "":
		readings = []string{asset + "/" + s.Path, asset + "/NewVariables/" + s.Path}
	}
	for _, reading := range readings {
		// Only a reading that names something in full is taken, so none adds a property.
		if found, err := s.titles.Find(reading, s.batch.Schema); err == nil && len(found.Rest) == 0 && len(found.Path) > 0 {
			return found, nil
		}
	}
	return exact, nil
}

func (s *setter) find() (slot, error) {
	target, err := s.target()
	if err != nil {
		return slot{}, diag.New(NoSuchPath, "%q: %w", s.Path, err)
	}
	at := s.slotAt(target.Object, target.Path)
	fields, isStruct := at.old.Value.(*core.Struct)
	switch {
	case len(target.Rest) == 0 && fields.Label() == typed.LabelPin:
		return s.slotAt(at.object, at.path.Then(core.FieldStep(defaultField(fields, s.Value), 0))), nil
	case len(target.Rest) == 0 && len(target.Path) > 0:
		return at, nil
	case len(target.Rest) != 1 || target.Object == core.None:
		return at, s.noSuchPath(target)
	}
	step, ok := s.newStep(at, target.Rest[0], isStruct)
	if !ok {
		return at, s.noSuchPath(target)
	}
	return s.slotAt(at.object, at.path.Then(step)), nil
}

// newStep returns the step to a field, entry or last element that is not there yet.
func (s *setter) newStep(at slot, segment string, isStruct bool) (core.Step, bool) {
	switch holder := at.old.Value.(type) {
	case *core.Map:
		like := slot{kind: at.kind.Param(0)}
		if entries := holder.Entries(); len(entries) > 0 {
			like.old.Value = entries[0].Key
		}
		key, err := s.parse(segment, like)
		return core.KeyStep(key), err == nil && key != nil
	case *core.List:
		return core.PositionStep(len(holder.Items())), segment == fmt.Sprint(len(holder.Items()))
	}
	scanner := literal.NewScanner(segment)
	if name, index := scanner.FieldName(); scanner.Err() == nil && scanner.AtLineEnd() {
		return core.FieldStep(name, index), isStruct
	}
	return core.FieldStep(core.Name(segment), 0), isStruct && segment != ""
}

func (s *setter) noSuchPath(target title.Target) *diag.Error {
	const mostChoices = 12
	where, choices := "the package", s.titles.Choices(target)
	if target.Object != core.None {
		where = plaintext.Line(s.titles.Path(target.Object, target.Path))
	}
	if len(choices) > mostChoices {
		choices = append(choices[:mostChoices], "…")
	}
	has := ""
	if len(choices) > 0 {
		has = " (it has " + plaintext.Line(strings.Join(choices, ", ")) + ")"
	}
	if len(target.Rest) == 0 {
		return diag.New(NoSuchPath, "%s is an object, and not a value%s", where, has)
	}
	return diag.New(NoSuchPath, "%s has no %q%s", where, target.Rest[0], has)
}
