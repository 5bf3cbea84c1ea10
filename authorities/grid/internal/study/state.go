package study

import (
	"cmp"

	"capstone/kernel/table"
)

// State returns the voltages or flows that the study found for one kind of
// element, whether balanced, by phase or estimated. It is nil if there are none.
func (o *Outcome) State(kind string) *table.Table {
	if !o.Status.Solved() {
		return nil
	}
	name := "res_" + kind
	return cmp.Or(table.Find(o.Tables, name), table.Find(o.Tables, name+"_3ph"), table.Find(o.Tables, name+"_est"))
}
