// Package protocol declares inventory-capability/1.0: all that a client of
// inventoryctl relies on.
package protocol

import (
	"strings"
	"unicode"
)

// The protocol's name and version.
const (
	Name    = "inventory-capability"
	Version = "1.0"
)

// The capabilities.
const (
	DescribeID = "environment.describe"
	OpenID     = "catalog.open"
	ListID     = "asset.list"
	GetID      = "asset.get"
	SummaryID  = "stock.summary"
	AdjustID   = "stock.adjust"
)

// Builtin is the id of the catalog that is always there.
const Builtin = "warehouse-a"

// FilePrefix, before the name of a file in the workspace's inputs, makes a catalog id.
const FilePrefix = "file:"

// MaxPage limits the assets in one result.
const MaxPage = 100

// Slug returns a name as lowercase words joined by hyphens, as categories and locations are kept.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	return strings.Join(words, "-")
}

// Asset is one row of a catalog. Its fields are in the order of their names,
// so that plain encoding is canonical.
type Asset struct {
	ID           string `json:"asset_id" label:"asset id"`
	Category     string `json:"category"`
	Location     string `json:"location"`
	Name         string `json:"name"`
	Quantity     int64  `json:"quantity_on_hand" label:"quantity on hand"`
	ReorderLevel int64  `json:"reorder_level" label:"reorder level"`
	Unit         string `json:"unit"`
	UpdatedAt    string `json:"updated_at" label:"last update"`
}

// NeedsReorder reports whether the stock is at or below its reorder level.
func (a *Asset) NeedsReorder() bool { return a.Quantity <= a.ReorderLevel }

// Environment is the result of environment.describe.
type Environment struct {
	Protocol        string       `json:"protocol"`
	ProtocolVersion string       `json:"protocol_version"`
	Service         string       `json:"service"`
	ServiceVersion  string       `json:"service_version"`
	Capabilities    []Capability `json:"executable_capabilities"`
}

// Capability is one entry of an Environment.
type Capability struct {
	ID string `json:"id"`
}

// Open is the arguments of catalog.open.
type Open struct {
	CatalogID string `json:"catalog_id" jsonschema:"minLength=1,example=warehouse-a" doc:"warehouse-a, or file:NAME for a CSV, XLSX or JSON file that the user gave."`
}

// Context names one revision of a catalog.
type Context struct {
	ContextRef  string `json:"context_ref"`
	RevisionRef string `json:"revision_ref"`
}

// Opened is the result of catalog.open.
type Opened struct {
	CatalogID string `json:"catalog_id" label:"catalog"`
	Context
	AssetCount int      `json:"asset_count" label:"number of assets"`
	Categories []string `json:"categories" label:"category" doc:"The first hundred, sorted."`
	Locations  []string `json:"locations" label:"location" doc:"The first hundred, sorted."`
	Unapplied  int      `json:"unapplied_adjustments,omitzero" label:"earlier adjustments that are not applied" doc:"Made to another version of this catalog, or from another folder. If there are any, say so in the answer."`
}

// InContext is the argument that every look-up takes.
type InContext struct {
	ContextRef string `json:"context_ref" doc:"From catalog.open or stock.adjust."`
}

// Filter narrows a look-up. An empty field admits every asset.
type Filter struct {
	Category string `json:"category,omitzero" jsonschema:"minLength=1" doc:"electrical, mechanical, safety, or another that catalog.open lists."`
	Location string `json:"location,omitzero" jsonschema:"minLength=1" doc:"A location that catalog.open lists."`
	Search   string `json:"search,omitzero" doc:"An asset's id or name, or words that its name contains."`
	Stock    string `json:"stock,omitzero" jsonschema:"enum=reorder,enum=below,enum=sufficient,enum=out" doc:"At or below the reorder level, strictly below it, above it, or none on hand."`
}

// Finding is what every look-up's result carries.
type Finding struct {
	Capability string `json:"capability"`
	Context
	ResultRef    string   `json:"result_ref,omitempty" jsonschema:"required"`
	EvidenceRefs []string `json:"evidence_refs,omitempty" jsonschema:"required"`
}

// List is the arguments of asset.list.
type List struct {
	InContext
	Filter
	Sort       string `json:"sort,omitzero" jsonschema:"enum=asset_id,enum=quantity_on_hand" doc:"Ties, and the default, go by id."`
	Descending bool   `json:"descending,omitzero"`
	Offset     int    `json:"offset,omitzero" jsonschema:"minimum=0"`
	Limit      int    `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=50"`
}

// Page is the result of asset.list.
type Page struct {
	Finding
	Assets     []Asset `json:"assets"`
	Count      int     `json:"count" label:"number of assets shown"`
	TotalCount int     `json:"total_count" label:"number of matching assets"`
	Filters    Filters `json:"filters"`
}

// Filters repeats a page's category and location, with null for none.
type Filters struct {
	Category *string `json:"category" jsonschema:"nullable"`
	Location *string `json:"location" jsonschema:"nullable"`
}

// Get is the arguments of asset.get.
type Get struct {
	InContext
	AssetID string `json:"asset_id" jsonschema:"minLength=1"`
}

// Detail is the result of asset.get.
type Detail struct {
	Finding
	Asset        Asset        `json:"asset"`
	NeedsReorder bool         `json:"needs_reorder" label:"at or below its reorder level"`
	Adjustments  []Adjustment `json:"adjustments" doc:"Those applied to this asset, oldest first."`
}

// Summarize is the arguments of stock.summary.
type Summarize struct {
	InContext
	Filter
}

// Summary is the result of stock.summary.
type Summary struct {
	Finding
	AssetCount    int      `json:"asset_count" label:"number of assets"`
	TotalQuantity int64    `json:"total_quantity_on_hand" label:"total quantity on hand" doc:"The plain sum, whatever the assets' units."`
	ReorderCount  int      `json:"reorder_candidate_count" label:"number of assets to reorder"`
	ReorderIDs    []string `json:"reorder_asset_ids" label:"asset to reorder"`
}

// Movement is one change of stock.
type Movement struct {
	AssetID   string `json:"asset_id" jsonschema:"minLength=1" label:"asset id"`
	Change    int64  `json:"change" jsonschema:"minimum=-1000000000,maximum=1000000000" doc:"Positive for a receipt, negative for an issue."`
	Reference string `json:"reference,omitzero" jsonschema:"maxLength=200" doc:"The user's name for this movement, such as a delivery note. Never invent one."`
}

// Repeats reports whether m is a retry of earlier: it has the same asset and
// reference or, with no reference, the same change.
func (m Movement) Repeats(earlier Movement) bool {
	return m.AssetID == earlier.AssetID && m.Reference == earlier.Reference && (m.Reference != "" || m.Change == earlier.Change)
}

// Adjustment is a movement that has been applied.
type Adjustment struct {
	Movement
	AppliedAt string `json:"applied_at" label:"time of the adjustment"`
}

// Adjust is the arguments of stock.adjust. They name the catalog and not a
// context, so that a retry is the same call whatever has changed since.
type Adjust struct {
	Open
	Movement
}

// Adjusted is the result of stock.adjust.
type Adjusted struct {
	Finding
	Applied    bool       `json:"applied" label:"applied by this call" doc:"False for a retry, which changes nothing."`
	Adjustment Adjustment `json:"adjustment"`
	Asset      Asset      `json:"asset"`
}
