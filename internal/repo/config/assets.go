package config

import (
	"errors"
	"strings"
)

// Assets is the [assets] section: what a project's own code tells the Asset Manager, and limits on size.
// Content is named as in Unreal, such as "/Game/Maps". Project, where it is set, is a project's name.
type Assets struct {
	// Keep are folders and packages that code loads by name, so they are never unused.
	Keep    []string       `toml:"keep"`
	Scan    []AssetScan    `toml:"scan"`
	Dynamic []DynamicAsset `toml:"dynamic"`
	Budget  []AssetBudget  `toml:"budget"`
}

// AssetScan adds places to look for a type. BaseClass may be left out for a type that the project's settings have.
type AssetScan struct {
	Project     string   `toml:"project"`
	Type        string   `toml:"type"`
	BaseClass   string   `toml:"class"`
	Blueprints  bool     `toml:"blueprints"`
	Directories []string `toml:"directories"`
}

// DynamicAsset is a primary asset that code registers.
type DynamicAsset struct {
	Project  string              `toml:"project"`
	ID       string              `toml:"id"`
	Package  string              `toml:"package"`
	Bundles  map[string][]string `toml:"bundles"`
	Chunk    *int                `toml:"chunk"`
	Priority *int                `toml:"priority"`
	Cook     string              `toml:"cook"`
}

// AssetBudget limits a chunk, one asset with all it refers to, or each asset of a type.
type AssetBudget struct {
	Project string `toml:"project"`
	Chunk   *int   `toml:"chunk"`
	Asset   string `toml:"asset"`
	Type    string `toml:"type"`
	// Hard counts only what a hard load of the asset brings in.
	Hard      bool    `toml:"hard"`
	Megabytes float64 `toml:"megabytes"`
}

func (a Assets) validate() error {
	var errs []error
	require := func(ok bool, key, value, reason string) {
		if !ok {
			errs = append(errs, badValue("assets."+key, value, reason))
		}
	}
	content := func(key string, names ...string) {
		for _, name := range names {
			require(strings.HasPrefix(name, "/"), key, name, "must start with a mount point, as in /Game/Maps")
		}
	}
	content("keep", a.Keep...)
	for _, s := range a.Scan {
		require(s.Type != "" && len(s.Directories) > 0, "scan", "[[assets.scan]]", "needs a type and directories")
		content("scan.directories", s.Directories...)
	}
	for _, d := range a.Dynamic {
		kind, name, _ := strings.Cut(d.ID, ":")
		require(kind != "" && name != "" && !strings.Contains(kind, "/"), "dynamic.id", d.ID, "is not of the form Type:Name")
		if d.Package != "" {
			content("dynamic.package", d.Package)
		}
		for _, names := range d.Bundles {
			content("dynamic.bundles", names...)
		}
	}
	for _, b := range a.Budget {
		subjects := 0
		for _, given := range []bool{b.Chunk != nil, b.Asset != "", b.Type != ""} {
			if given {
				subjects++
			}
		}
		require(subjects == 1, "budget", "[[assets.budget]]", "needs exactly one of chunk, asset and type")
		require(b.Megabytes > 0, "budget", "[[assets.budget]]", "needs megabytes above 0")
		require(!b.Hard || b.Chunk == nil, "budget", "[[assets.budget]]", "cannot have hard with a chunk")
	}
	return errors.Join(errs...)
}
