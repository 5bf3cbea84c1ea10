package service

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"capstone/authorities/inventory/internal/catalog"
	"capstone/authorities/inventory/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/view"
)

func categoryOf(a *protocol.Asset) string { return a.Category }
func locationOf(a *protocol.Asset) string { return a.Location }

func firstPage[T any](items []T) []T { return items[:min(len(items), protocol.MaxPage)] }

func (s *service) open(call *authority.Call, in protocol.Open) (out protocol.Opened, err error) {
	original, err := s.load(call, in.CatalogID)
	if err != nil {
		return out, err
	}
	adjustments, err := original.ledger.Read()
	if err != nil {
		return out, err
	}
	r, err := original.after(call, adjustments)
	if err != nil {
		return out, err
	}
	unapplied := original.ledger.Unapplied()
	if unapplied > 0 { // which another day or machine may count differently
		call.Observe(evidence.Observation{Source: "the ledgers of " + r.ID, Time: time.Now().UTC()})
	}
	r.label(call, protocol.Filter{})
	return protocol.Opened{CatalogID: r.ID, Context: r.Context, AssetCount: len(r.Assets), Unapplied: unapplied,
		Categories: firstPage(r.Values(categoryOf)), Locations: firstPage(r.Values(locationOf))}, nil
}

// standardCategories are named in the contract, so they are valid even where a catalog has none of them.
var standardCategories = []string{"electrical", "mechanical", "safety"}

// selection resolves a context and filters it. An unknown category is refused,
// so that a misspelt one is not taken for an empty one.
func (s *service) selection(call *authority.Call, in protocol.InContext, f protocol.Filter) (revision, []*protocol.Asset, error) {
	r, err := s.resolve(call, in.ContextRef)
	if err != nil {
		return r, nil, err
	}
	r.label(call, f)
	found := r.Select(f)
	if category := protocol.Slug(f.Category); found == nil && f.Category != "" && !slices.Contains(standardCategories, category) {
		if known := r.Values(categoryOf); !slices.Contains(known, category) {
			return r, nil, invalid("category: %s has no %.100q; it has: %s", r.ID, f.Category, strings.Join(firstPage(known), ", "))
		}
	}
	return r, found, nil
}

func invalid(format string, args ...any) error {
	return capability.Faultf(capability.Validate, capability.InvalidArguments, format, args...)
}

func (s *service) list(call *authority.Call, in protocol.List) (out protocol.Page, err error) {
	r, found, err := s.selection(call, in.InContext, in.Filter)
	if err != nil {
		return out, err
	}
	catalog.Order(found, in.Sort, in.Descending)
	page := found[min(in.Offset, len(found)):]
	for i, a := range page[:min(in.Limit, len(page))] {
		out.Assets = append(out.Assets, *a)
		labelAsset(call, fmt.Sprint("/assets/", i), a)
	}
	if out.Count, out.TotalCount = len(out.Assets), len(found); out.Count > 1 {
		call.Show(func() []view.View {
			return []view.View{{Title: "Stock against reorder level, each in its asset's unit", Rows: view.Rows{Pointer: "/assets"},
				Chart: &view.Chart{Type: view.Bars, Y: []string{"quantity_on_hand", "reorder_level"}, Names: []string{"asset_id"}}}}
		})
	}
	if in.Category != "" {
		out.Filters.Category = &in.Category
	}
	if in.Location != "" {
		out.Filters.Location = &in.Location
	}
	err = r.attest(call, protocol.ListID, &out.Finding, &out)
	return out, err
}

func labelAsset(call *authority.Call, pointer string, a *protocol.Asset) {
	call.Label(pointer, evidence.Label{Text: a.ID})
	call.Label(pointer+"/quantity_on_hand", evidence.Label{Text: "quantity on hand", Unit: a.Unit})
	call.Label(pointer+"/reorder_level", evidence.Label{Text: "reorder level", Unit: a.Unit})
}

func find(c *catalog.Catalog, id string) (*protocol.Asset, error) {
	if at := c.Index(id); at >= 0 {
		return &c.Assets[at], nil
	}
	if c.ID == protocol.Builtin && !regexp.MustCompile(`^asset-[a-z0-9-]+$`).MatchString(id) {
		return nil, invalid("asset_id: %.100q is not asset- followed by lowercase letters, digits and hyphens", id)
	}
	return nil, authority.Refuse("asset_not_found", "%s has no asset %.100q", c.ID, id).Hint("find its id with asset.list")
}

func (s *service) get(call *authority.Call, in protocol.Get) (out protocol.Detail, err error) {
	r, err := s.resolve(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	a, err := find(r.Catalog, in.AssetID)
	if err != nil {
		return out, err
	}
	out.Asset, out.NeedsReorder = *a, a.NeedsReorder()
	for _, adjustment := range r.adjustments {
		if adjustment.AssetID == a.ID {
			out.Adjustments = append(out.Adjustments, adjustment)
		}
	}
	r.label(call, protocol.Filter{})
	labelAsset(call, "/asset", a)
	call.Label("/needs_reorder", evidence.Label{Text: "at or below its reorder level, " + a.ID})
	call.Label("/adjustments/*/change", evidence.Label{Text: "change, " + a.ID, Unit: a.Unit})
	err = r.attest(call, protocol.GetID, &out.Finding, &out)
	return out, err
}

func (s *service) summarize(call *authority.Call, in protocol.Summarize) (out protocol.Summary, err error) {
	r, found, err := s.selection(call, in.InContext, in.Filter)
	if err != nil {
		return out, err
	}
	for _, a := range found {
		if out.TotalQuantity += a.Quantity; a.NeedsReorder() {
			out.ReorderIDs = append(out.ReorderIDs, a.ID)
		}
	}
	out.AssetCount, out.ReorderCount = len(found), len(out.ReorderIDs)
	if len(found) > 0 && !slices.ContainsFunc(found, func(a *protocol.Asset) bool { return a.Unit != found[0].Unit }) {
		call.Label("/total_quantity_on_hand", evidence.Label{Text: "total quantity on hand", Unit: found[0].Unit})
	}
	err = r.attest(call, protocol.SummaryID, &out.Finding, &out)
	return out, err
}
