package network

import (
	"cmp"
	"strings"
)

// unitSuffixes gives the unit that the end of a column's name stands for. The
// first match wins.
var unitSuffixes = [][2]string{
	{"skss_mw", "MVA"}, // an apparent power, despite pandapower's name
	{"lam_p", "EUR/MWh"}, {"lam_q", "EUR/Mvarh"},
	{"_ohm_per_km", "ohm/km"}, {"_nf_per_km", "nF/km"}, {"_us_per_km", "µS/km"},
	{"_pu_per_mw", "p.u./MW"}, {"_pu_per_mvar", "p.u./Mvar"},
	{"_eur_per_mw", "EUR/MW"}, {"_eur_per_mvar", "EUR/Mvar"}, {"_degree_celsius", "°C"},
	{"_mw", "MW"}, {"_kw", "kW"}, {"_mvar", "Mvar"}, {"_mva", "MVA"}, {"_mwh", "MWh"},
	{"_kv", "kV"}, {"_ka", "kA"}, {"_pu", "p.u."}, {"_percent", "percent"}, {"_degree", "degree"}, {"_rad", "rad"},
	{"_km", "km"}, {"_ohm", "ohm"}, {"_hz", "Hz"}, {"_s", "s"}, {"_h", "h"},
}

// Unit returns the unit of a column or a summary's field, or "".
func Unit(field string) string {
	for _, pair := range unitSuffixes {
		if strings.HasSuffix(field, pair[0]) {
			return pair[1]
		}
	}
	return ""
}

var meanings = map[string]string{
	"lam_p": "nodal price of active power", "lam_q": "nodal price of reactive power", "shadow_price": "saving from one more unit of the limit",
	"power_flow_difference_pu": "largest voltage difference from a power flow of the dispatch",
	"ikss_ka":                  "initial short-circuit current Ik''", "skss_mw": "initial short-circuit power Sk''", "ip_ka": "peak short-circuit current ip",
	"ith_ka": "thermal equivalent current Ith", "ib_ka": "symmetrical breaking current Ib", "ike_ka": "short-circuit current to earth",
	"rk_ohm": "short-circuit resistance Rk", "xk_ohm": "short-circuit reactance Xk", "voltage_factor": "voltage factor c",
	"rk0_ohm": "zero-sequence short-circuit resistance", "xk0_ohm": "zero-sequence short-circuit reactance",
	"max_ikss_ka": "highest initial short-circuit current", "min_ikss_ka": "lowest initial short-circuit current",
	"vm_a_pu": "voltage of phase A", "vm_b_pu": "voltage of phase B", "vm_c_pu": "voltage of phase C",
	"i_a_ka": "current in phase A", "i_b_ka": "current in phase B", "i_c_ka": "current in phase C", "i_n_ka": "neutral current",
	"unbalance_percent": "voltage unbalance", "max_unbalance_percent": "highest voltage unbalance", "trip_melt_time_s": "operating time",
	"vm_pu": "voltage magnitude", "vm_kv": "voltage magnitude", "s_mva": "apparent power", "va_degree": "voltage angle", "vn_kv": "rated voltage",
	"p_mw": "active power", "q_mvar": "reactive power", "sn_mva": "rated power",
	"pl_mw": "active loss", "ql_mvar": "reactive loss", "loading_percent": "loading", "i_ka": "current",
	"p_from_mw": "active power entering at the from end", "p_to_mw": "active power entering at the to end",
	"q_from_mvar": "reactive power entering at the from end", "q_to_mvar": "reactive power entering at the to end",
	"p_hv_mw": "active power entering at the high-voltage side", "p_lv_mw": "active power entering at the low-voltage side",
	"q_hv_mvar": "reactive power entering at the high-voltage side", "q_lv_mvar": "reactive power entering at the low-voltage side",
	"i_from_ka": "current at the from end", "i_to_ka": "current at the to end",
	"i_hv_ka": "current at the high-voltage side", "i_lv_ka": "current at the low-voltage side",
	"length_km": "length", "max_i_ka": "rated current",
	"r_ohm_per_km": "resistance", "x_ohm_per_km": "reactance", "c_nf_per_km": "capacitance",
	"vk_percent": "short-circuit voltage", "vkr_percent": "resistive short-circuit voltage", "tap_pos": "tap position",
	"total_active_loss_mw": "active loss of lines and transformers", "total_reactive_loss_mvar": "reactive loss of lines and transformers",
	"scaled_p_mw": "active power in service, after scaling", "scaled_q_mvar": "reactive power in service, after scaling",
	"load_p_mw": "active power of the loads at the bus", "load_q_mvar": "reactive power of the loads at the bus",
	"line_count": "number of lines in service", "branch_count": "number of branches in service", "neighbor_count": "number of neighboring buses",
	"r_ohm": "resistance", "x_ohm": "reactance", "rx_ratio": "R/X ratio", "xr_ratio": "X/R ratio", "zk_ohm": "short-circuit impedance Zk",
	"rated_mva": "rated power", "rated_ratio": "ratio of the rated voltages", "vm_percent": "voltage magnitude", "va_rad": "voltage angle",
	"vm_a_kv": "voltage of phase A to neutral", "vm_b_kv": "voltage of phase B to neutral", "vm_c_kv": "voltage of phase C to neutral",
	"vm_deviation_pu": "distance of the voltage from its rated value", "vm_deviation_percent": "distance of the voltage from its rated value",
	"vm_difference_pu": "voltage difference between the ends", "vm_difference_percent": "voltage difference between the ends",
	"va_difference_degree": "angle difference between the ends",
	"headroom_percent":     "room up to the rating", "headroom_ka": "room up to the rating", "headroom_mva": "room up to the rating",
	"headroom_mw": "room up to the maximum active power", "headroom_mvar": "room up to the maximum reactive power",
	"footroom_mw": "room down to the minimum active power", "footroom_mvar": "room down to the minimum reactive power",
	"margin_mw": "room to the nearer limit of active power", "margin_mvar": "room to the nearer limit of reactive power",
	"rated_kv": "rated voltage", "circuit_count": "number of circuits between the same buses", "efficiency_percent": "efficiency",
	"injection_mw": "active power injected", "injection_mvar": "reactive power injected", "slack_burden_mw": "losses plus lost generation less lost load",
	"vm_margin_pu": "room to the nearer voltage limit", "vm_headroom_pu": "room up to the voltage limit", "vm_footroom_pu": "room down to the voltage limit",
	"r_pu": "resistance on the network's base", "x_pu": "reactance on the network's base", "generation_p_mw": "active power set for the generators at the bus",
	"vm_below_slack_pu": "voltage drop from the slack", "vm_below_slack_percent": "voltage drop from the slack",
	"distance_km": "line length from the source", "max_distance_km": "line length to the farthest bus",
	"max_line_loading_percent": "highest line loading", "max_trafo_loading_percent": "highest transformer loading",
	"loss_mw": "active loss of lines and transformers", "max_loss_mw": "highest active loss of lines and transformers",
	"lost_load_mw": "load without supply", "lost_generation_mw": "generation that is lost", "max_lost_load_mw": "most load without supply",
	"secure": "no outage diverges, cuts off a bus or leaves a violation", "violating_count": "number of outages with a new violation",
	"energy_loss_mwh": "energy lost in lines and transformers", "load_energy_mwh": "energy that loads take", "violation_h": "time in violation",
	"ptdf": "power transfer distribution factor", "lodf": "line outage distribution factor",
	"dvm_dp_pu_per_mw": "voltage change for injected active power", "dvm_dq_pu_per_mvar": "voltage change for injected reactive power",
	"hosting_capacity_mw": "hosting capacity", "transfer_capability_mw": "transfer capability", "max_scaling": "load factor at the nose of the PV curve",
	"max_mismatch_mva": "largest power mismatch at a bus",
}

// Meaning says in a few words what a column or a summary's field is.
func Meaning(field string) string {
	return cmp.Or(meanings[field], strings.ReplaceAll(field, "_", " "))
}
