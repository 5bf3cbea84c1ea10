package network

// rule is what one table's columns must hold.
type rule struct {
	table       string
	finite      []string    // have a value
	positive    []string    // have a value above zero
	factors     []string    // are above zero if given
	nonNegative []string    // are not below zero if given
	optional    []string    // are finite numbers if given
	ordered     [][2]string // the first is not above the second, if both are given
	impedances  [][2]string // resistance and reactance are not both zero
	more        func(*checker)
}

var rules = func() []rule {
	type names = []string
	type pairs = [][2]string

	phases := names{"p_a_mw", "p_b_mw", "p_c_mw", "q_a_mvar", "q_b_mvar", "q_c_mvar", "scaling"}
	ward := names{"ps_mw", "qs_mvar", "pz_mw", "qz_mvar"}
	firing := pairs{{"min_angle_degree", "max_angle_degree"}}
	return []rule{
		{table: "bus", positive: names{"vn_kv"}, ordered: pairs{{"min_vm_pu", "max_vm_pu"}}},
		{
			table: "line", finite: names{"r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km"}, positive: names{"length_km"},
			factors: names{"parallel", "df", "max_i_ka"}, optional: names{"g_us_per_km", "parallel"}, impedances: pairs{{"r_ohm_per_km", "x_ohm_per_km"}},
			more: (*checker).line,
		},
		{
			table: "trafo", finite: names{"vk_percent", "vkr_percent"}, positive: names{"sn_mva", "vn_hv_kv", "vn_lv_kv"},
			factors: names{"parallel", "df"}, optional: names{"pfe_kw", "i0_percent", "shift_degree", "parallel"}, more: (*checker).transformer,
		},
		{
			table: "trafo3w", finite: names{"vkr_hv_percent", "vkr_mv_percent", "vkr_lv_percent"},
			positive: names{"sn_hv_mva", "sn_mv_mva", "sn_lv_mva", "vn_hv_kv", "vn_mv_kv", "vn_lv_kv", "vk_hv_percent", "vk_mv_percent", "vk_lv_percent"},
			optional: names{"pfe_kw", "i0_percent", "shift_mv_degree", "shift_lv_degree"}, more: (*checker).transformer,
		},
		{
			table: "impedance", finite: names{"rft_pu", "xft_pu"}, positive: names{"sn_mva"},
			optional: names{"rtf_pu", "xtf_pu", "gf_pu", "bf_pu", "gt_pu", "bt_pu"}, impedances: pairs{{"rft_pu", "xft_pu"}, {"rtf_pu", "xtf_pu"}},
		},
		{table: "switch", nonNegative: names{"z_ohm"}, factors: names{"in_ka"}, more: (*checker).switches},
		{table: "load", finite: names{"p_mw"}, optional: names{"q_mvar", "scaling"}, more: (*checker).load},
		{table: "sgen", finite: names{"p_mw"}, optional: names{"q_mvar", "scaling"}, more: (*checker).capability},
		{table: "storage", finite: names{"p_mw"}, optional: names{"q_mvar", "scaling"}},
		{
			table: "motor", finite: names{"pn_mech_mw"}, positive: names{"cos_phi"}, factors: names{"efficiency_percent"},
			optional: names{"loading_percent", "scaling"}, more: (*checker).motor,
		},
		{table: "asymmetric_load", optional: phases},
		{table: "asymmetric_sgen", optional: phases},
		{
			table: "gen", finite: names{"p_mw"}, positive: names{"vm_pu"}, optional: names{"scaling"},
			nonNegative: names{"slack_weight"}, ordered: pairs{{"min_q_mvar", "max_q_mvar"}}, more: (*checker).capability,
		},
		{table: "ext_grid", positive: names{"vm_pu"}, optional: names{"va_degree"}, nonNegative: names{"slack_weight"}},
		{table: "shunt", finite: names{"q_mvar"}, factors: names{"vn_kv"}, optional: names{"p_mw"}, nonNegative: names{"step"}, more: (*checker).steps},
		{table: "ward", finite: ward},
		{
			table: "xward", finite: append(names{"r_ohm", "x_ohm"}, ward...), positive: names{"vm_pu"},
			nonNegative: names{"slack_weight"}, impedances: pairs{{"r_ohm", "x_ohm"}},
		},
		{
			table: "dcline", finite: names{"p_mw"}, positive: names{"vm_from_pu", "vm_to_pu"}, optional: names{"loss_percent", "loss_mw"},
			ordered: pairs{{"min_q_from_mvar", "max_q_from_mvar"}, {"min_q_to_mvar", "max_q_to_mvar"}},
		},
		{table: "svc", finite: names{"x_cvar_ohm", "thyristor_firing_angle_degree"}, positive: names{"x_l_ohm", "set_vm_pu"}, ordered: firing, more: (*checker).reactor},
		{table: "tcsc", finite: names{"x_cvar_ohm", "thyristor_firing_angle_degree", "set_p_to_mw"}, positive: names{"x_l_ohm"}, ordered: firing, more: (*checker).reactor},
		{table: "ssc", finite: names{"r_ohm", "x_ohm"}, positive: names{"set_vm_pu"}, factors: names{"vm_internal_pu"}, impedances: pairs{{"r_ohm", "x_ohm"}}},
		{table: OptionsTable, factors: names{"switch_rx_ratio"}, nonNegative: names{"tdpf_delay_s"}, more: (*checker).options},
		{table: TapTable, finite: names{"id_characteristic", "step"}, factors: names{"voltage_ratio"}, optional: names{"angle_deg"}, more: (*checker).leakage},
		{table: CapabilityTable, finite: names{"id_q_capability_curve", "p_mw", "q_min_mvar", "q_max_mvar"}, ordered: pairs{{"q_min_mvar", "q_max_mvar"}}},
	}
}()
