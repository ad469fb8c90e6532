package project

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// BadDescriptor is the code of a .uproject or .uplugin that cannot be read.
const BadDescriptor diag.Code = "project.bad-descriptor"

// A Descriptor is what a .uproject or .uplugin file says.
type Descriptor struct {
	// EngineAssociation is a project's engine: a release such as "5.4", the
	// GUID or name of a source build, or empty.
	EngineAssociation string
	// EngineVersion is the engine that a plugin was built for, if it says.
	EngineVersion string

	AdditionalPluginDirectories []string
	Modules                     []Module
	Plugins                     []PluginReference
}

// A Module is a C++ module, whose classes are in the package /Script/Name.
type Module struct {
	Name string
	Type string
}

// A PluginReference turns a plugin on or off.
type PluginReference struct {
	Name    string
	Enabled bool
}

// ReadDescriptor reads a .uproject or .uplugin: JSON, in which Unreal allows
// trailing commas.
func ReadDescriptor(file string, read ReadText) (*Descriptor, error) {
	text, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", file, err)
	}
	data, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		return nil, diag.New(BadDescriptor, "is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: ")).In(file)
	}
	var d Descriptor
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, diag.New(BadDescriptor, "is not a descriptor: %w", err).In(file)
	}
	return &d, nil
}
