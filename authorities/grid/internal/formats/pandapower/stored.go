package pandapower

import (
	"maps"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// record is a Python dict of plain values.
type record = map[string]any

// Of a file's options, these change the solution. The others only choose a way to it.
var (
	followedFlags = []string{
		"calculate_voltage_angles", "consider_line_temperature", "distributed_slack", "enforce_p_lims", "enforce_q_lims", "tdpf", "voltage_depend_loads",
	}
	followedValues    = []string{"switch_rx_ratio", "tdpf_delay_s", "trafo3w_losses", "trafo_loading", "trafo_model"}
	unfollowedOptions = []string{"delta_q", "neglect_open_switch_branches", "pf_options", "pf_options_nminus1"}
)

// typeKinds are the tables that have standard types.
var typeKinds = []string{"line", "line_dc", "trafo", "trafo3w"}

// plain returns a record without its nulls and without the wrappers of NumPy's values.
func plain(values record) record {
	out := record{}
	for name, value := range values {
		if wrapped, ok := value.(record); ok && wrapped["_class"] != nil {
			value = wrapped["_object"]
		}
		if value == "true" || value == "false" { // as a NumPy boolean is written
			value = value == "true"
		}
		if value != nil {
			out[name] = value
		}
	}
	return out
}

func (r *reading) addOptions(options record) {
	t := table.New(network.OptionsTable, []int{0})
	options = plain(options)
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if slices.Contains(unfollowedOptions, name) && options[name] != false && options[name] != 0.0 {
			r.Warn("a power-flow option stored in the file is not applied", name)
		}
		isFlag := slices.Contains(followedFlags, name)
		if !isFlag && !slices.Contains(followedValues, name) {
			continue
		}
		switch value := options[name].(type) {
		case bool:
			t.Add(name, table.Boolean).Floats[0] = assemble.Bit(value)
		case float64:
			if isFlag { // a workbook keeps it as a number
				t.Add(name, table.Boolean).Floats[0] = assemble.Bit(value != 0)
			} else {
				t.AddNumbers(name)[0] = value
			}
		case string:
			t.Add(name, table.String).Texts[0] = value
		}
	}
	if len(t.Columns) > 0 {
		r.net.Tables = append(r.net.Tables, t)
	}
}

// addTypes keeps the standard types, by kind and name, that the catalogue lacks or has otherwise.
func (r *reading) addTypes(types map[string]map[string]record) {
	var kinds, names, parameters []string
	for _, kind := range typeKinds {
		for _, name := range slices.Sorted(maps.Keys(types[kind])) {
			values := plain(types[kind][name])
			if ideal, old := values["tap_phase_shifter"]; old && values["tap_changer_type"] == nil {
				values["tap_changer_type"] = changerType(ideal == true)
			}
			delete(values, "tap_phase_shifter")
			if !agrees(values, catalog.Types(kind)[name]) {
				encoded, _ := json.Marshal(values, json.Deterministic(true)) // they were read from JSON
				kinds, names, parameters = append(kinds, kind), append(names, name), append(parameters, string(encoded))
			}
		}
	}
	if kinds != nil {
		t := table.New(network.TypesTable, table.Sequence(len(kinds)))
		t.Columns = []*table.Column{
			{Name: "kind", Type: table.String, Texts: kinds}, {Name: "name", Type: table.String, Texts: names},
			{Name: "parameters", Type: table.JSON, Texts: parameters},
		}
		r.net.Tables = append(r.net.Tables, t)
	}
}

// agrees reports whether a listed type has all of these values. Older libraries only lack some.
func agrees(values, listed record) bool {
	for name, value := range values {
		x, isNumber := value.(float64)
		y, _ := listed[name].(float64)
		if text, isText := value.(string); isNumber && math.Abs(x-y) > 1e-12*math.Abs(y) || isText && listed[name] != text {
			return false
		}
	}
	return listed != nil
}

func changerType(ideal bool) string {
	if ideal {
		return "Ideal"
	}
	return "Ratio"
}

// library returns all standard types by kind, or nil if they are the catalogue's, which pandapower has too.
func library(net *network.Network) map[string]map[string]record {
	if net.Table(network.TypesTable).Len() == 0 {
		return nil
	}
	types := map[string]map[string]record{}
	for _, kind := range typeKinds {
		types[kind] = net.Types(kind)
	}
	return types
}
