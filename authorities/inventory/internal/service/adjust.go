package service

import (
	"fmt"
	"slices"
	"time"

	"capstone/authorities/inventory/internal/catalog"
	"capstone/authorities/inventory/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

// adjust applies a movement to the latest revision, unless the ledger has it
// already. Its refusals state no quantity, which policy may be hiding.
func (s *service) adjust(call *authority.Call, in protocol.Adjust) (out protocol.Adjusted, err error) {
	if in.Change == 0 {
		return out, invalid("change: it must not be zero")
	}
	original, err := s.load(call, in.CatalogID)
	if err != nil {
		return out, err
	}
	asset, err := find(original.Catalog, in.AssetID)
	if err != nil {
		return out, err
	}
	adjustments, err := original.ledger.Update(func(made []protocol.Adjustment) ([]protocol.Adjustment, error) {
		if at := slices.IndexFunc(made, func(a protocol.Adjustment) bool { return in.Repeats(a.Movement) }); at >= 0 {
			if out.Adjustment = made[at]; made[at].Change != in.Change {
				return nil, authority.Refuse("reference_reused", "%q already names another change of %s", in.Reference, asset.ID).Hint("give this movement a reference of its own")
			}
			return made, nil
		}
		quantity := asset.Quantity + in.Change
		for _, earlier := range made {
			if earlier.AssetID == asset.ID {
				quantity += earlier.Change
			}
		}
		if quantity < 0 {
			return nil, authority.Refuse("insufficient_stock", "%s has less on hand than that, so nothing was changed", asset.ID)
		} else if quantity > catalog.MaxQuantity {
			return nil, invalid("change: no asset may exceed %d", int64(catalog.MaxQuantity))
		}
		out.Applied, out.Adjustment = true, protocol.Adjustment{Movement: in.Movement, AppliedAt: time.Now().UTC().Format(time.RFC3339)}
		return append(made, out.Adjustment), call.Err()
	})
	if err != nil {
		return out, err
	}
	r, err := original.after(call, adjustments)
	if err != nil {
		return out, err
	}
	out.Asset = r.Assets[r.Index(asset.ID)]
	r.label(call, protocol.Filter{})
	if out.Applied {
		parent, err := original.revisionRef(call, adjustments[:len(adjustments)-1])
		if err != nil {
			return out, err
		}
		call.RanOn(evidence.State{Ref: evidence.Ref(r.RevisionRef), Name: r.ID, Parent: evidence.Ref(parent), Changes: []string{fmt.Sprintf("%s %+d", asset.ID, in.Change)}})
	}
	labelAsset(call, "/asset", &out.Asset)
	call.Label("/adjustment/change", evidence.Label{Text: "change, " + asset.ID, Unit: asset.Unit})
	err = r.attest(call, protocol.AdjustID, &out.Finding, &out)
	return out, err
}
