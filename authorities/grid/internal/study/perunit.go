package study

import (
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
)

// HideUnscaled nulls the results in kV, kA and ohms that rest on a stand-in for a base voltage.
func (o *Outcome) HideUnscaled(net *network.Network) {
	if !slices.Contains(net.Table("bus").FloatsOr(network.PerUnitOnly, 0), 1) {
		return
	}
	for key := range o.Summary {
		if network.NeedsBaseVoltage(key) {
			o.Summary[key] = nil
		}
	}
	for i, t := range o.Tables {
		kind, _, _ := strings.Cut(strings.TrimPrefix(t.Name, "res_"), "_")
		o.Tables[i] = net.WithoutUnscaled(t, kind)
	}
}
