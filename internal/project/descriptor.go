package project

import (
	"encoding/json"
	"fmt"

	"github.com/tailscale/hujson"
)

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
		return nil, fmt.Errorf("%s is not valid JSON: %w", file, err)
	}
	var d Descriptor
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, fmt.Errorf("%s is not a descriptor: %w", file, err)
	}
	return &d, nil
}
