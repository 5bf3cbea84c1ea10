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
		States: []capability.State{{
			Says:       `\b(?:needs?|needing|due for|requires?)(?: to be| a)? re(?:order|stock|plenish)|\b(?:running|stock is) low\b|需要补货`,
			ShownBy:    []string{"needs_reorder = true", "reorder_candidate_count > 0"},
			RuledOutBy: []string{"needs_reorder = false", "reorder_candidate_count = 0"},
		}, {
			Says:       `\bout of stock\b|\bsold out\b|缺货`,
			ShownBy:    []string{"quantity_on_hand <= 0"},
			RuledOutBy: []string{"quantity_on_hand > 0"},
		}},
		Planner: planner.Planner{Guides: guides},
	}
}
