package core

// applyTo returns what the operation makes of its object. The zero Object
// stands for one that does not exist.
func (op Operation) applyTo(o Object) (Object, *MismatchError) {
	if op.Object < Root {
		return o, op.mismatch(nil, "it names no object")
	}
	if op.Kind == OpInsert && len(op.Path) == 0 {
		fields, ok := op.New.(*Struct)
		if o.Exists() || !ok || fields == nil {
			return o, op.mismatch(nil, "the object already exists, or is given no fields")
		}
		return Object{op.Object, op.Place.Outer, op.Place.Name, op.Place.Import, fields}, nil
	}
	if !o.Exists() {
		return o, op.mismatch(nil, "the object does not exist")
	}
	if len(op.Path) == 0 {
		return op.applyToWhole(o)
	}
	changed, err := op.descend(o.Fields, op.Path)
	if err == nil {
		o.Fields, _ = changed.(*Struct)
	}
	return o, err
}

func (op Operation) applyToWhole(o Object) (Object, *MismatchError) {
	name, isName := op.New.(Name)
	outer, isOuter := op.New.(Ref)
	switch {
	case o.Ref == Root:
		return o, op.mismatch(nil, "the package itself cannot be removed, moved or renamed")
	case op.Kind == OpRemove && !Equal(o.Fields, op.Old):
		return o, op.mismatch(o.Fields, "the object has changed")
	case op.Kind == OpRemove:
		return Object{}, nil
	case op.Kind == OpRename && isName && op.Old == Value(o.Name):
		o.Name = name
	case op.Kind == OpRename:
		return o, op.mismatch(o.Name, "the object has another name")
	case op.Kind == OpMove && isOuter && op.Old == Value(o.Outer):
		o.Outer = outer
	case op.Kind == OpMove:
		return o, op.mismatch(o.Outer, "the object is somewhere else")
	default:
		return o, op.mismatch(nil, "it needs a path")
	}
	return o, nil
}

// descend returns v with the operation applied at the end of path.
func (op Operation) descend(v Value, path Path) (Value, *MismatchError) {
	c, ok := containerOf(v)
	if !ok || !c.accepts(path[0]) {
		return nil, op.mismatch(nil, "the path leads into a value of another kind")
	}
	at := c.locate(path[0])
	if len(path) == 1 {
		return op.edit(c, at, path[0])
	}
	if at < 0 {
		return nil, op.mismatch(nil, "what holds the value is gone")
	}
	member := c.member(at)
	inner, err := op.descend(member.Value, path[1:])
	if err != nil {
		return nil, err
	}
	return c.splice(at, 1, path[0], member.Type, inner), nil
}

// edit changes the member at a position, which is -1 when it is absent.
func (op Operation) edit(c container, at int, step Step) (Value, *MismatchError) {
	adds := op.Old == nil && op.Kind != OpMove
	if adds && step.Kind == StepPosition && step.Index >= 0 && int(step.Index) <= c.size() {
		return c.splice(int(step.Index), 0, step, nil, op.New), nil
	}
	switch {
	case op.Kind == OpRename:
		return nil, op.mismatch(nil, "only an object can be renamed")
	case at < 0 && adds && step.Kind != StepPosition:
		return c.splice(c.placeAfter(op.After), 0, step, op.NewType, op.New), nil
	case at < 0:
		return nil, op.mismatch(nil, "the value is absent")
	}
	member := c.member(at)
	switch {
	case adds:
		return nil, op.mismatch(member.Value, "a value is already there")
	case op.Kind == OpMove:
		rest, _ := containerOf(c.splice(at, 1, step, nil, nil))
		return rest.splice(rest.placeAfter(op.After), 0, step, member.Type, member.Value), nil
	case !Equal(member.Value, op.Old):
		return nil, op.mismatch(member.Value, "the value has changed")
	case !member.Type.Compatible(op.OldType):
		return nil, op.mismatch(member.Value, "the value's type has changed")
	}
	return c.splice(at, 1, step, op.NewType, op.New), nil
}

func (c container) placeAfter(anchor Step) int {
	if anchor.Kind == 0 {
		return 0
	}
	if at := c.locate(anchor); at >= 0 {
		return at + 1
	}
	return c.size()
}
