package studytest

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/study"
)

// Near reports whether two values are both NaN, or agree to 1e-6: absolutely below 1 and relatively above.
func Near(got, want float64) bool {
	return math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= 1e-6*max(1, math.Abs(want))
}

// Extreme returns the highest value of a column of some tables, or the lowest for the sign -1. It is NaN if all are null.
func Extreme(o *study.Outcome, sign float64, column string, tables ...string) float64 {
	extreme := math.NaN()
	for _, t := range o.Tables {
		for _, x := range t.Floats(column) {
			if slices.Contains(tables, t.Name) && (math.IsNaN(extreme) || sign*x > sign*extreme) {
				extreme = x
			}
		}
	}
	return extreme
}

// Extremes returns what a batch reports of a power flow, by the name of its column.
func Extremes(flow *study.Outcome) map[string]float64 {
	return map[string]float64{
		"max_line_loading_percent":  Extreme(flow, 1, "loading_percent", "res_line"),
		"max_trafo_loading_percent": Extreme(flow, 1, "loading_percent", "res_trafo", "res_trafo3w"),
		"min_vm_pu":                 Extreme(flow, -1, "vm_pu", "res_bus"),
		"max_vm_pu":                 Extreme(flow, 1, "vm_pu", "res_bus"),
		"loss_mw":                   flow.Summary["total_active_loss_mw"].(float64),
	}
}
