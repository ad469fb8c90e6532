package core

// OperationKind is what an Operation does.
type OperationKind uint8

const (
	// OpSet replaces the value at Path. A nil Old or New is an absent field.
	OpSet OperationKind = iota + 1
	// OpInsert adds New to a list, set or map. With no Path it adds the
	// object, at Place, with the fields New.
	OpInsert
	// OpRemove is the inverse of OpInsert, and expects Old.
	OpRemove
	// OpMove puts the element at Path after another. With no Path it moves the
	// object from the outer Old to the outer New.
	OpMove
	// OpRename changes the object's name from Old to New.
	OpRename
	// OpLink adds one end of a wire to a pin's links, as OpInsert would. A wire
	// is stored at both of its ends, so it takes two.
	OpLink
	// OpUnlink is the inverse of OpLink.
	OpUnlink
)

var operationNames = [...]string{"", "set", "insert", "remove", "move", "rename", "link", "unlink"}

// String returns the kind's name in patches and JSON.
func (k OperationKind) String() string { return operationNames[k] }

// Place is where an object stands in the tree.
type Place struct {
	Outer  Ref
	Name   Name
	Import bool
}

// Operation is one change to a Document. It names its target by identity,
// carries the value that it expects, and has an inverse.
type Operation struct {
	Kind   OperationKind
	Object Ref
	// Path leads from the object's fields to the value, element or entry.
	Path Path
	// Old is the value expected, and New the value left.
	Old, New Value
	// OldType and NewType are the types of a tagged property that is set.
	OldType, NewType *Type
	// After is the sibling that a new or moved member follows; the zero Step
	// puts it first, and a sibling that is gone puts it last. WasAfter is the
	// same for the inverse.
	After, WasAfter Step
	// Place is that of an inserted or removed object.
	Place Place
	// Role decides what happens when Old does not hold: only an authored
	// operation fails, and any other is skipped.
	Role Role
}

// Inverse returns the operation that takes this one back.
func (op Operation) Inverse() Operation {
	switch op.Kind {
	case OpInsert:
		op.Kind = OpRemove
	case OpRemove:
		op.Kind = OpInsert
	case OpLink:
		op.Kind = OpUnlink
	case OpUnlink:
		op.Kind = OpLink
	case OpSet, OpMove, OpRename:
	}
	op.Old, op.New = op.New, op.Old
	op.OldType, op.NewType = op.NewType, op.OldType
	op.After, op.WasAfter = op.WasAfter, op.After
	return op
}

// Invert returns the operations that take a sequence back.
func Invert(ops []Operation) []Operation {
	inverse := make([]Operation, len(ops))
	for i, op := range ops {
		inverse[len(ops)-1-i] = op.Inverse()
	}
	return inverse
}

// MismatchError says that an operation's expected value does not hold.
type MismatchError struct {
	Operation Operation
	// Found is the value in its place, or nil.
	Found  Value
	Reason string
}

func (e *MismatchError) Error() string {
	return "cannot " + e.Operation.Kind.String() + ": " + e.Reason
}

func (op Operation) mismatch(found Value, reason string) *MismatchError {
	return &MismatchError{Operation: op, Found: found, Reason: reason}
}
