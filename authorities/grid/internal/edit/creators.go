package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// values is a creator's arguments, which its rule turns into a row in place.
type values = map[string]any

// creator is one way to make an element.
type creator struct {
	table     string
	arguments []catalog.Field
	// rule works out the columns that follow from the arguments.
	rule func(*workbench, values) error
	// each is the creator that a plural one calls, and singular renames its arguments for that.
	each     *creator
	singular map[string]string
}

// plurals maps the creators of many elements to the creator of one.
var plurals = map[string]string{
	"buses": "bus", "buses_dc": "bus_dc", "gens": "gen", "impedances": "impedance", "lines": "line", "lines_dc": "line_dc",
	"lines_from_parameters": "line_from_parameters", "lines_dc_from_parameters": "line_dc_from_parameters", "loads": "load",
	"poly_costs": "poly_cost", "pwl_costs": "pwl_cost", "sgens": "sgen", "shunts": "shunt", "storages": "storage", "switches": "switch",
	"transformers": "transformer", "transformers_from_parameters": "transformer_from_parameters", "wards": "ward",
	"transformers3w": "transformer3w", "transformers3w_from_parameters": "transformer3w_from_parameters",
}

var creators = sync.OnceValue(func() map[string]*creator {
	all := map[string]*creator{}
	define := func(id, name string, rule func(*workbench, values) error) *creator {
		all[id] = &creator{table: name, arguments: catalog.Arguments(id), rule: rule}
		return all[id]
	}
	for name := range strings.FieldsSeq("bus bus_dc ext_grid load asymmetric_load sgen asymmetric_sgen gen storage motor dcline " +
		"switch ward xward svc ssc tcsc vsc vsc_stacked vsc_bipolar load_dc source_dc") {
		define(name, name, nil)
	}
	for id, name := range map[string]string{"line": "line", "line_dc": "line_dc", "transformer": "trafo", "transformer3w": "trafo3w"} {
		define(id, name, fromType(name))
		define(id+"_from_parameters", name, fromParameters)
	}
	define("shunt", "shunt", rateShunt)
	define("impedance", "impedance", mirrorImpedance)
	define("measurement", "measurement", placeMeasurement)
	define("poly_cost", "poly_cost", checkCost)
	define("pwl_cost", "pwl_cost", checkCost)
	define("group", "group", nil)
	define("group_from_dict", "group", nil)
	define("series_reactor_as_impedance", "impedance", convertReactor)
	for _, wrapper := range []*creator{define("load_from_cosphi", "load", fromPowerFactor(1)),
		define("sgen_from_cosphi", "sgen", fromPowerFactor(-1)), define("shunt_as_capacitor", "shunt", convertCapacitor)} {
		wrapper.arguments = withOptional(wrapper.arguments, catalog.Arguments(wrapper.table))
	}
	define("b2b_vsc", "vsc_stacked", nil).arguments = catalog.Arguments("vsc_stacked") // its name before pandapower 3.4
	define("protection_fuse", "protection", addFuse).arguments = slices.Concat(deviceArguments, fuseColumns, []catalog.Field{{Name: "z_ohm", Default: 1e-4}})
	define("protection_relay", "protection", addRelay).arguments = relayArguments()
	for id, one := range plurals {
		all[id] = pluralOf(id, all[one])
	}
	return all
})

// withOptional adds to a wrapper's arguments the optional ones that it passes on.
func withOptional(own, passed []catalog.Field) []catalog.Field {
	return slices.Concat(own, slices.DeleteFunc(slices.Clone(passed), func(f catalog.Field) bool {
		return f.Required || f.Name == "p_mw" || f.Name == "q_mvar" || slices.ContainsFunc(own, func(o catalog.Field) bool { return o.Name == f.Name })
	}))
}

func pluralOf(id string, one *creator) *creator {
	many := &creator{table: one.table, each: one, singular: map[string]string{}}
	if strings.HasPrefix(id, "buses") {
		many.arguments = []catalog.Field{{Name: "nr_" + id, Type: table.Integer, Required: true}}
	}
	for _, f := range one.arguments {
		if name := f.Name; f.Required && isLink(one.table, name) {
			f.Name = strings.NewReplacer("bus", "buses", "element", "elements").Replace(name)
			many.singular[f.Name] = name
		}
		many.arguments = append(many.arguments, f)
	}
	return many
}

func findCreator(id string) (*creator, error) {
	if c := creators()[id]; c != nil {
		return c, nil
	}
	nearest := suggest.Nearest(id, slices.Sorted(maps.Keys(creators())))
	return nil, capability.Faultf(capability.Resolve, "unknown_creator", "there is no creator %q%s", id, suggest.Clause(nearest)).
		With("nearest", nearest).Hint("list the creators with " + protocol.ListCreatorsID)
}

// accepted returns the creator's own arguments, then the table's other columns.
func (c *creator) accepted() []catalog.Field {
	fields, columns := slices.Clone(c.arguments), Fields(c.table)
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		f := columns[name]
		if !f.Required && !slices.Contains(derived, name) && !slices.ContainsFunc(fields, func(own catalog.Field) bool { return own.Name == name }) &&
			c.table != "protection" && c.table != "group" {
			fields = append(fields, catalog.Field{Name: name, Type: f.Type})
		}
	}
	return fields
}

// derived lists the columns that only a creator's rule fills.
var derived = []string{"std_type", "geo", "measurement_type"}

// Creators lists the creators.
func Creators() (list []protocol.CreatorInfo) {
	for _, id := range slices.Sorted(maps.Keys(creators())) {
		info := protocol.CreatorInfo{ID: id}
		for _, f := range creators()[id].arguments {
			if f.Required {
				info.RequiredArguments = append(info.RequiredArguments, f.Name)
			}
		}
		list = append(list, info)
	}
	return list
}

// Describe gives a creator's arguments.
func Describe(id string) (protocol.CreatorDescription, error) {
	c, err := findCreator(id)
	if err != nil {
		return protocol.CreatorDescription{}, err
	}
	out := protocol.CreatorDescription{Creator: id, Function: "pandapower.create_" + id,
		Summary: fmt.Sprintf("Adds a row to the table %s.", c.table), LocalReference: protocol.ElementRef("ID")}
	if c.each != nil {
		out.Summary = fmt.Sprintf("Adds rows to the table %s. Each argument is one value for all, or a list with one for each.", c.table)
	}
	if c.table == "protection" {
		out.Function = "pandapower.protection.protection_devices"
	}
	for i, f := range c.accepted() {
		p := protocol.Parameter{Name: f.Name, Required: f.Required, Kind: "POSITIONAL_OR_KEYWORD", Annotation: f.Type.String(),
			AcceptsElementRef: isLink(c.table, f.Name) || c.singular[f.Name] != "" || strings.HasPrefix(f.Name, "element") && f.Type == table.JSON}
		if i >= len(c.arguments) {
			p.Kind = "KEYWORD_ONLY"
		}
		if !f.Required {
			p.DefaultRepr = pythonRepr(f.Default)
		}
		out.Parameters = append(out.Parameters, p)
	}
	return out, nil
}

func pythonRepr(value any) string {
	if s, ok := value.(string); ok {
		return "'" + s + "'"
	}
	if name, ok := map[any]string{nil: "None", true: "True", false: "False"}[value]; ok {
		return name
	}
	return fmt.Sprint(value)
}
