// Package grid is the domain pack for static analysis of power grids.
package grid

import (
	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/guides"
	"capstone/domainpacks/grid/planner"
	"capstone/kernel/capability"
	"capstone/kernel/pack"
	"capstone/kernel/version"
)

// Pack returns the grid pack.
func Pack() pack.Pack {
	return pack.Pack{
		Name:         "grid",
		Version:      version.Number,
		Protocol:     capability.Protocol{Name: protocol.Name, Version: protocol.Version},
		OutputSchema: "grid-static-analysis-output/1.0",
		Guides:       append(guides.All(), policy()),
		Terms:        append(planner.Terms(), modelTerms()...),
		States:       states(),
		FileTypes:    protocol.FileTypes(),
		Planner:      planner.New(),
	}
}
