package network

import (
	"maps"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/catalog"
)

// What a pandapower file stores beside its tables.
const (
	// OptionsTable has one row, with a column for each option of the AC power flow that the network came with.
	OptionsTable = "user_pf_options"
	// TypesTable holds the standard types that are not the catalogue's: kind, name and parameters.
	TypesTable = "std_type"
)

// StoredOptions returns the values in OptionsTable.
func (n *Network) StoredOptions() map[string]any {
	t, options := n.Table(OptionsTable), map[string]any{}
	for _, c := range t.Columns {
		if t.Len() > 0 && c.Value(0) != nil {
			options[c.Name] = c.Value(0)
		}
	}
	return options
}

// Types returns the standard types for a table by name: the network's own, then the catalogue's. Do not change them.
func (n *Network) Types(kind string) map[string]map[string]any {
	own := n.Table(TypesTable)
	if own.Len() == 0 {
		return catalog.Types(kind)
	}
	types, names, parameters := map[string]map[string]any{}, own.Texts("name"), own.Texts("parameters")
	maps.Copy(types, catalog.Types(kind))
	for row, of := range own.Texts("kind") {
		var values map[string]any
		if of == kind && json.Unmarshal([]byte(parameters[row]), &values) == nil {
			types[names[row]] = values
		}
	}
	return types
}

func (c *checker) options() {
	c.oneOf("trafo_model", "t", "pi")
	c.oneOf("trafo_loading", "current", "power")
	c.oneOf("trafo3w_losses", "hv", "mv", "lv", "star")
	c.oneOf("calculate_voltage_angles", "auto")
}
