package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func levelClass(class core.Name) archive.Layout {
	switch class {
	case "Actor":
		return actor
	case "ActorComponent":
		return actorComponent
	case "SceneComponent":
		return sceneComponent
	case "StaticMeshComponent":
		return staticMeshComponent
	}
	return nil
}

func actor(a *stream) {
	if a.Has(versions.ActorLabelFlag) {
		a.Optional("$CookedLabel", archive.String)
	}
}

func actorComponent(a *stream) {
	if a.Has(versions.ComponentModifiedList) {
		a.Field("$ModifiedProperties", archive.List(memberReference))
	}
}

func sceneComponent(a *stream) {
	actorComponent(a)
	if a.Has(versions.ComponentStaticBounds) && a.Get("bComputeBoundsOnceForGame") == core.Bool(true) {
		a.Constant(0, "bounds that are not cooked")
	}
}

func staticMeshComponent(a *stream) {
	sceneComponent(a)
	a.Constant(0, "a component with no data for its levels of detail")
}
