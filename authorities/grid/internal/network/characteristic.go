package network

import "capstone/kernel/table"

// The tables that give equipment's data step by step, or point by point.
const (
	TapTable        = "trafo_characteristic_table"
	ShuntTable      = "shunt_characteristic_table"
	CapabilityTable = "q_capability_curve_table"
)

// stepFields names, for transformers or shunts, the table of steps, the column
// that says to use it, and the column of the present step.
func stepFields(t *table.Table) (steps, uses, step string) {
	if t.Name == "shunt" {
		return ShuntTable, "step_dependency_table", "step"
	}
	return TapTable, "tap_dependency_table", "tap_pos"
}

// CharacteristicRows maps each transformer or shunt that takes its data from a
// table of steps to the row of its present step there.
func (n *Network) CharacteristicRows(t *table.Table) map[int]int {
	name, uses, step := stepFields(t)
	steps := n.Table(name)
	if steps.Len() == 0 {
		return nil
	}
	rowOf, numbers := map[[2]float64]int{}, steps.Floats("step")
	for row, id := range steps.Floats("id_characteristic") {
		rowOf[[2]float64{id, numbers[row]}] = row
	}
	rows, ids, positions := map[int]int{}, t.Floats("id_characteristic_table"), t.Floats(step)
	for row, used := range t.FloatsOr(uses, 0) {
		if at, ok := rowOf[[2]float64{ids[row], positions[row]}]; ok && used != 0 {
			rows[row] = at
		}
	}
	return rows
}
