// Package catalog reads a catalog of assets and looks things up in it.
package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/inventory/protocol"
)

// Schema versions a catalog's JSON form.
const Schema = "inventory-catalog/1.0"

// Catalog is a set of assets, sorted by id. It is never changed once read.
// Its fields are in the order of their names, so that plain encoding is canonical.
type Catalog struct {
	Assets []protocol.Asset `json:"assets"`
	ID     string           `json:"catalog_id"`
	Schema string           `json:"schema_version"`
}

// Index returns the position of the asset with exactly this id, or -1.
func (c *Catalog) Index(id string) int {
	at, found := slices.BinarySearchFunc(c.Assets, id, func(a protocol.Asset, id string) int { return strings.Compare(a.ID, id) })
	if !found {
		return -1
	}
	return at
}

// Values lists the distinct values of a field, sorted.
func (c *Catalog) Values(field func(*protocol.Asset) string) []string {
	seen := map[string]bool{}
	for i := range c.Assets {
		seen[field(&c.Assets[i])] = true
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// Select returns the assets that pass a filter, by id.
func (c *Catalog) Select(f protocol.Filter) (found []*protocol.Asset) {
	category, location := protocol.Slug(f.Category), protocol.Slug(f.Location)
	for _, a := range c.search(f.Search) {
		switch {
		case f.Category != "" && a.Category != category, f.Location != "" && a.Location != location:
		case f.Stock == "reorder" && !a.NeedsReorder(), f.Stock == "sufficient" && a.NeedsReorder():
		case f.Stock == "below" && a.Quantity >= a.ReorderLevel, f.Stock == "out" && a.Quantity > 0:
		default:
			found = append(found, a)
		}
	}
	return found
}

// search returns the assets that fit the text best: by id, else by whole name,
// else by having each of its words in their names.
func (c *Catalog) search(text string) []*protocol.Asset {
	if at := c.Index(text); at >= 0 {
		return []*protocol.Asset{&c.Assets[at]}
	}
	words := strings.Split(protocol.Slug(text), "-")
	for _, fits := range []func(*protocol.Asset) bool{
		func(a *protocol.Asset) bool { return text == "" || strings.EqualFold(a.ID, text) },
		func(a *protocol.Asset) bool { return strings.EqualFold(a.Name, text) },
		func(a *protocol.Asset) bool { return words[0] != "" && hasWords(a.Name, words) },
	} {
		var found []*protocol.Asset
		for i := range c.Assets {
			if fits(&c.Assets[i]) {
				found = append(found, &c.Assets[i])
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// hasWords matches whole words, singular or plural, so that "M8" is not "M80".
func hasWords(name string, words []string) bool {
	name = strings.ToLower(name)
	for _, word := range words {
		if !strings.Contains(name, strings.TrimRight(word, "es")) {
			return false // most names fail here, before they are split
		}
	}
	own := strings.Split(protocol.Slug(name), "-")
	return !slices.ContainsFunc(words, func(word string) bool {
		return !slices.ContainsFunc(own, func(w string) bool { return w == word || w+"s" == word || w+"es" == word || w == word+"s" })
	})
}

// Order sorts a selection by quantity if asked to. Ties stay in the order of their ids.
func Order(assets []*protocol.Asset, field string, descending bool) {
	switch sign := map[bool]int{false: 1, true: -1}[descending]; {
	case field == "quantity_on_hand":
		slices.SortFunc(assets, func(a, b *protocol.Asset) int {
			if order := cmp.Compare(a.Quantity, b.Quantity); order != 0 {
				return sign * order
			}
			return strings.Compare(a.ID, b.ID)
		})
	case descending:
		slices.Reverse(assets)
	}
}

// Adjusted returns the catalog after the adjustments, which must be its own.
func (c *Catalog) Adjusted(adjustments []protocol.Adjustment) *Catalog {
	if len(adjustments) == 0 {
		return c
	}
	adjusted := &Catalog{slices.Clone(c.Assets), c.ID, c.Schema}
	for _, adjustment := range adjustments {
		if at := c.Index(adjustment.AssetID); at >= 0 {
			adjusted.Assets[at].Quantity += adjustment.Change
			adjusted.Assets[at].UpdatedAt = adjustment.AppliedAt
		}
	}
	return adjusted
}
