// Package inventory is the domain pack for a catalog of assets and their stock.
package inventory

import (
	_ "embed"
	"strings"

	"capstone/authorities/inventory/protocol"
	"capstone/domainpacks/inventory/planner"
	"capstone/kernel/capability"
	"capstone/kernel/pack"
	"capstone/kernel/version"
)

var (
	//go:embed guides/reordering.md
	reordering string
	//go:embed guides/adjustments.md
	adjustments string
)

// Pack returns the inventory pack.
func Pack() pack.Pack {
	guides := []capability.Guide{
		{ID: "reordering", Title: "When an asset needs reordering", Text: strings.TrimSpace(reordering)},
		{ID: "adjustments", Title: "Stock adjustments", Text: strings.TrimSpace(adjustments)},
	}
	return pack.Pack{
		Name:         "inventory",
		Version:      version.Number,
		Protocol:     capability.Protocol{Name: protocol.Name, Version: protocol.Version},
		OutputSchema: "inventory-output/1.0",
		Guides:       guides,
		Planner:      planner.Planner{Guides: guides},
	}
}
