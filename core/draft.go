package core

import (
	"slices"
	"strconv"
)

// draft is a long list, set or map that takes a run of operations in place. Each would
// otherwise copy it. Its members are linked in order, and found by key or by position.
type draft struct {
	original Value
	// members[0] stands before the first member and after the last.
	members []member
	// like is a step of the kind that finds the members, and byKey gives each by its key.
	like  Step
	byKey map[string]int
}

type member struct {
	Entry
	previous, next int
}

// newDraft returns nil where steps like this one do not tell the members apart.
func newDraft(c container, like Step) *draft {
	if len(c.fields) > 0 || !c.accepts(like) {
		return nil
	}
	d := &draft{original: c.original, like: like, members: make([]member, 1, c.size()+1)}
	for at := range c.size() {
		e := Entry{Value: c.member(at).Value}
		if len(c.entries) > 0 {
			e.Key = c.entries[at].Key
		}
		d.add(e, at)
	}
	if like.Kind == StepPosition {
		return d
	}
	d.byKey = make(map[string]int, c.size())
	for at := 1; at < len(d.members); at++ {
		key, ok := d.keyOf(d.members[at].Entry)
		if d.byKey[key] = at; !ok || len(d.byKey) != at {
			return nil
		}
	}
	return d
}

// key spells a step that the draft can look up. Only scalars are equal exactly when they are spelled alike.
func (d *draft) key(step Step) (key string, ok bool) {
	parts := []Field{{Value: step.Key}}
	if step.Kind == StepMatch {
		pattern, _ := step.Key.(*Struct)
		like, _ := d.like.Key.(*Struct)
		if parts = pattern.Fields(); pattern == nil || !slices.EqualFunc(parts, like.Fields(), func(f, g Field) bool { return f.Name == g.Name }) {
			return "", false
		}
	}
	var b []byte
	for _, part := range parts {
		switch v := part.Value.(type) {
		case Int:
			b = strconv.AppendBool(append(b, v.Width), v.Unsigned)
		case nil, Bool, GUID, String, Name, Ref, SoftPath:
		default:
			return "", false
		}
		b = appendOwnKey(b, part.Value)
	}
	return string(b), step.Kind == d.like.Kind
}

func (d *draft) keyOf(e Entry) (key string, ok bool) {
	if _, isMap := d.original.(*Map); isMap {
		return d.key(KeyStep(e.Key))
	}
	if d.like.Kind == StepKey {
		return d.key(KeyStep(e.Value))
	}
	item, isStruct := e.Value.(*Struct)
	pattern, _ := d.like.Key.(*Struct)
	fields := slices.Clone(pattern.Fields())
	for i := range fields {
		fields[i].Value = item.Get(fields[i].Name)
	}
	key, ok = d.key(Step{Kind: StepMatch, Key: NewStruct("", fields...)})
	return key, ok && isStruct
}

// apply applies an operation whose path goes on from the draft. Where it reports that it
// could not, it has changed nothing, and the operation must go the usual way.
func (d *draft) apply(op Operation, path Path) (could bool, mismatch *MismatchError) {
	if d.byKey == nil {
		return d.applyAtPosition(op, path)
	}
	key, ok := d.key(path[0])
	if !ok {
		return false, nil
	}
	at := d.byKey[key]
	now, mismatch := d.edited(op, path, at)
	if mismatch != nil {
		return true, mismatch
	}
	stays := now.Value != nil && at != 0 && (op.Kind != OpMove || len(path) > 1)
	anchor, placeable := d.key(op.After)
	if newKey, ok := d.keyOf(now); now.Value != nil && (!ok || newKey != key || !stays && op.After.Kind != 0 && !placeable) {
		return false, nil
	}
	if stays {
		d.members[at].Entry = now
		return true, nil
	}
	if m := d.members[at]; at != 0 {
		d.members[m.previous].next, d.members[m.next].previous = m.next, m.previous
		delete(d.byKey, key)
	}
	if now.Value != nil {
		after, found := d.byKey[anchor]
		if op.After.Kind == 0 {
			after = 0
		} else if !found {
			after = d.members[0].previous
		}
		d.byKey[key] = d.add(now, after)
	}
	return true, nil
}

// applyAtPosition only replaces members, since anything else would renumber them.
func (d *draft) applyAtPosition(op Operation, path Path) (could bool, mismatch *MismatchError) {
	at := int(path[0].Index) + 1
	replaces := len(path) > 1 || op.Kind == OpSet && op.Old != nil && op.New != nil
	if path[0].Kind != StepPosition || at < 1 || at >= len(d.members) || !replaces {
		return false, nil
	}
	now, mismatch := d.edited(op, append(Path{PositionStep(0)}, path[1:]...), at)
	if mismatch == nil {
		d.members[at].Entry = now
	}
	return true, mismatch
}

// edited returns what an operation makes of one member, or of none, in a container of its own.
func (d *draft) edited(op Operation, path Path, at int) (now Entry, mismatch *MismatchError) {
	var alone []Entry
	if at != 0 {
		alone = []Entry{d.members[at].Entry}
	}
	v, mismatch := op.descend(d.with(alone), path)
	if c, _ := containerOf(v); len(c.entries) > 0 {
		now = c.entries[0]
	} else if len(c.items) > 0 {
		now.Value = c.items[0]
	}
	return now, mismatch
}

func (d *draft) add(e Entry, after int) (at int) {
	at = len(d.members)
	next := d.members[after].next
	d.members = append(d.members, member{e, after, next})
	d.members[after].next, d.members[next].previous = at, at
	return at
}

// value returns the container as it now is.
func (d *draft) value() Value {
	entries := make([]Entry, 0, len(d.members))
	for at := d.members[0].next; at != 0; at = d.members[at].next {
		entries = append(entries, d.members[at].Entry)
	}
	return d.with(entries)
}

// with returns a container like the original, with other members.
func (d *draft) with(entries []Entry) Value {
	if m, isMap := d.original.(*Map); isMap {
		return NewMap(entries, m.Removed())
	}
	items := make([]Value, len(entries))
	for i, e := range entries {
		items[i] = e.Value
	}
	if set, isSet := d.original.(*Set); isSet {
		return NewSet(items, set.Removed())
	}
	return NewList(items...)
}
