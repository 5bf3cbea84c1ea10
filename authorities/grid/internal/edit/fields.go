package edit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/catalog"
	"capstone/kernel/table"
)

const (
	thermal = "wind_speed_m_per_s wind_angle_degree conductor_outer_diameter_m air_temperature_degree_celsius " +
		"reference_temperature_degree_celsius solar_radiation_w_per_sq_m solar_absorptivity emissivity r_theta_kelvin_per_mw mc_joule_per_m_k"
	dispatch = "min_p_mw max_p_mw min_q_mvar max_q_mvar"
)

// furtherNumbers and furtherFlags list the columns that studies read and no
// creator's signature names. pandapower takes them as keyword arguments.
var (
	furtherNumbers = map[string]string{
		"ext_grid": "x0x_min r0x0_min",
		"line":     thermal + " min_angle_degree max_angle_degree",
		"trafo":    "rn_ohm rn_lv_ohm xn_lv_ohm leakage_resistance_ratio_hv leakage_reactance_ratio_hv charging_percent min_angle_degree max_angle_degree",
		"trafo3w":  "rn_hv_ohm rn_mv_ohm rn_lv_ohm xn_hv_ohm xn_mv_ohm xn_lv_ohm",
		"switch":   "rated_breaking_ka rated_making_ka",
		"motor":    dispatch + " pole_pairs",
		"sgen":     "current_angle_degree",
		"dcline":   "min_p_mw",
		"gen":      "regulated_vm_pu reactive_share",
	}
	furtherFlags = map[string]string{"line": "tdpf", "trafo": "power_station_unit unrated"}
)

// notColumns lists the arguments that steer a creator and are not stored under their own name.
var notColumns = strings.Fields("index geodata check check_existing meas_type element_types element_indices reference_columns")

var allFields = sync.OnceValue(func() map[string]map[string]catalog.Field {
	all := map[string]map[string]catalog.Field{}
	for _, name := range catalog.TableNames() {
		all[name] = map[string]catalog.Field{}
		for _, f := range catalog.Columns(name) {
			all[name][f.Name] = f
		}
		id := strings.Replace(name, "trafo", "transformer", 1)
		arguments := slices.Concat(catalog.Arguments(id), catalog.Arguments(id+"_from_parameters"),
			catalog.Fields(table.Number, furtherNumbers[name]), catalog.Fields(table.Boolean, furtherFlags[name]))
		if name == "protection" {
			arguments = slices.Concat(fuseColumns, relayArguments())
		}
		for _, f := range arguments {
			// A column that the table always has cannot be null if it is required or has a default.
			always := slices.ContainsFunc(catalog.Columns(name), func(column catalog.Field) bool { return column.Name == f.Name })
			if f.Required = always && f.Name != "std_type" && (f.Required || f.Default != nil && f.Type != table.String); !slices.Contains(notColumns, f.Name) {
				all[name][f.Name] = f
			}
		}
	}
	return all
})

// Fields returns every column that a table may have. Do not change what it returns.
func Fields(name string) map[string]catalog.Field { return allFields()[name] }

// maxIndex keeps indices exact as JSON numbers, and within any platform's int.
const maxIndex = math.MaxInt32

// checkValue says what is wrong with a value for a field, if anything.
func checkValue(f catalog.Field, value any) error {
	x, isNumber := value.(float64)
	switch kind := typeOf(value); {
	case value == nil && f.Required:
		return fmt.Errorf("%s cannot be null", f.Name)
	case value == nil || kind == f.Type:
	case isNumber && f.Type == table.Integer && x == math.Trunc(x) && math.Abs(x) <= maxIndex:
	case isNumber && slices.Contains([]string{"name", "zone", "side"}, f.Name): // which pandapower lets be either
	default:
		return fmt.Errorf("%s takes a value of type %v, not %.80s", f.Name, f.Type, text(value, table.JSON))
	}
	if choices := enumerations[f.Name]; value != nil && choices != nil && !slices.Contains(choices, text(value, table.String)) {
		return fmt.Errorf("%s is one of %s, not %.80s", f.Name, strings.Join(choices, ", "), text(value, table.JSON))
	}
	return nil
}

// enumerations lists the texts that a study would otherwise misread or pass over.
var enumerations = map[string][]string{
	"tap_side": {"hv", "mv", "lv"}, "tap2_side": {"hv", "lv"},
	"tap_changer_type": {"Ratio", "Symmetrical", "Ideal", "Tabular"}, "tap2_changer_type": {"Ratio", "Symmetrical", "Ideal"},
	"generator_type": {"current_source", "async", "async_doubly_fed"}, "power_type": {"p", "q"},
	"meas_type": measured, "measurement_type": measured, "mode": {"underexcited", "overexcited", "ind", "cap"},
}

var measured = []string{"v", "p", "q", "i", "va", "ia"}
