package typed

import (
	"math"

	"github.com/git-nuif/git-nuif/core"
)

// Actor is an actor that is placed in a level.
type Actor struct{ Object }

// Actor returns the object as an actor.
func (o Object) Actor() Actor { return Actor{o} }

// IsLevel reports whether the object is the outer of a map's actors.
func (o Object) IsLevel() bool { return o.Class() == ClassLevel }

// IsActor reports whether the object is a placed actor.
func (o Object) IsActor() bool {
	return o.Container().IsLevel() && (o.Fields.Get(FieldActorLabel) != nil || o.Fields.Get("RootComponent") != nil)
}

// Label returns the name that the Outliner shows, or "".
func (a Actor) Label() string { return a.Fields.Text(FieldActorLabel) }

// Root returns the component that holds the actor's place.
func (a Actor) Root() Object { return a.follow("RootComponent") }

// FolderLabel returns the name of an Outliner folder that is saved as an object, or "".
func (o Object) FolderLabel() string { return o.Fields.Text("FolderLabel") }

// FromAbove returns where the actor stands in its level, in centimetres. What it is
// attached to moves, turns and scales it as far as that shows from above.
func (a Actor) FromAbove() (x, y float64, found bool) {
	component := a.Root()
	found = component.Exists()
	for depth := 0; component.Exists() && depth < core.MaxDepth; depth++ {
		if scale := component.Fields.Struct("RelativeScale3D"); scale != nil {
			x, y = x*scale.Float("X"), y*scale.Float("Y")
		}
		at := component.Fields.Struct("RelativeLocation")
		sin, cos := math.Sincos(component.Fields.Struct("RelativeRotation").Float("Yaw") * math.Pi / 180)
		x, y = at.Float("X")+x*cos-y*sin, at.Float("Y")+x*sin+y*cos
		component = component.follow("AttachParent")
	}
	return x, y, found
}
