package workbook

import "capstone/kernel/table/save"

// helpSheet is the template's sheet of advice.
const helpSheet = "help"

// Template returns a small network that solves, to be typed over.
func Template() []save.Sheet {
	type rows = [][]any
	return []save.Sheet{
		save.Rows(helpSheet, rows{
			{"Type your network over the example. Each table is one kind of equipment, and each row one element."},
			{"Refer to a bus by its index or by its name. Empty cells take pandapower's defaults."},
			{"Give a line or a transformer either a std_type of pandapower or its parameters."},
			{"Any further column of pandapower's tables may be added, and kW, kvar, kVA, V, A and m may stand for MW, Mvar, MVA, kV, kA and km."},
			{"A switch's et is b, l or t: its element is a bus, a line or a transformer."},
			{"Check the result with: gridctl inspect FILE"},
		}),
		save.Rows("network", rows{{"name", "f_hz"}, {"Example feeder", 50}}),
		save.Rows("bus", rows{
			{"index", "name", "vn_kv", "min_vm_pu", "max_vm_pu", "in_service"},
			{1, "Grid", 110, 0.9, 1.1, true}, {2, "Substation", 20, 0.95, 1.05, true}, {3, "Village", 20, 0.95, 1.05, true}, {4, "Farm", 20, 0.95, 1.05, true},
		}),
		save.Rows("ext_grid", rows{{"name", "bus", "vm_pu", "s_sc_max_mva", "rx_max"}, {"Supply", "Grid", 1.02, 2000, 0.1}}),
		save.Rows("line", rows{
			{"index", "name", "from_bus", "to_bus", "length_km", "std_type", "r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km", "max_i_ka", "in_service"},
			{1, "Village cable", "Substation", "Village", 4.5, "NA2XS2Y 1x185 RM/25 12/20 kV", nil, nil, nil, nil, true},
			{2, "Farm line", 3, 4, 6.2, nil, 0.59, 0.37, 9.7, 0.21, true},
		}),
		save.Rows("trafo", rows{
			{"index", "name", "hv_bus", "lv_bus", "std_type", "sn_mva", "vn_hv_kv", "vn_lv_kv", "vk_percent", "vkr_percent", "pfe_kw", "i0_percent", "tap_step_percent", "tap_pos"},
			{1, "Main transformer", "Grid", "Substation", nil, 25, 110, 20, 12, 0.28, 14, 0.07, 1.5, -1},
		}),
		save.Rows("load", rows{{"name", "bus", "p_mw", "q_mvar"}, {"Village load", "Village", 3.2, 0.9}, {"Farm load", "Farm", 0.8, 0.25}}),
		save.Rows("sgen", rows{{"name", "bus", "p_mw", "q_mvar"}, {"Solar roof", "Farm", 0.4, 0}}),
		save.Rows("gen", rows{{"name", "bus", "p_mw", "vm_pu", "min_q_mvar", "max_q_mvar"}}),
		save.Rows("shunt", rows{{"name", "bus", "q_mvar", "p_mw"}}),
		save.Rows("switch", rows{{"name", "bus", "et", "element", "closed"}, {"Farm breaker", "Village", "l", "Farm line", true}}),
	}
}
