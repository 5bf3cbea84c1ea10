package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// networkValue gives a figure that the network has as a whole, such as its base power.
func (s *session) networkValue(a grammar.Ask, at state) finding {
	s.uses(a, "quantity")
	q := s.words.Quantities[a.Quantity]
	if a.Quantity == "frequency" && len(s.Layers) > s.start {
		s.decline("How the frequency responds needs a dynamic simulation, and I do steady-state analysis only.", "频率的变化需要动态仿真，而我只做稳态分析。")
	}
	return s.figure(s.quantity(a.Quantity), s.express(s.call("context.get", s.context(at)).at(q.Column("context", "system")), q.Unit, a.Unit))
}

// voltageLevels lists the buses' rated voltages, each once, and for a count how many buses have each.
func (s *session) voltageLevels(a grammar.Ask, at state) finding {
	in := protocol.Aggregation{Selection: protocol.Selection{Dataset: "network.bus"}, GroupBy: []string{"vn_kv"}, Metrics: []protocol.Metric{{Field: "index", Operation: "count", Alias: "count"}}}
	groups := s.call("model.aggregate", protocol.ModelAggregation{InContext: s.context(at), Aggregation: in})
	var levels []string
	for _, row := range groups.at("rows").items() {
		if !row.at("vn_kv").known() {
			s.blameBaseVoltage(a.Quantity)
			continue
		}
		level := s.express(row.at("vn_kv"), "kV", a.Unit).String()
		if a.Form == grammar.Count && a.Of.Kind == "bus" {
			level = s.say("%s at %s", "%[2]s 有 %[1]s 个", row.at("count"), level)
		}
		levels = append([]string{level}, levels...)
	}
	text := s.say("The buses' rated voltages: %s.", "母线的额定电压：%s。", s.list(levels))
	switch {
	case a.Form != grammar.Count:
		return finding{text: text}
	case a.Of.Kind == "bus":
		return finding{text: s.say("The buses by rated voltage: %s.", "各电压等级的母线：%s。", s.list(levels))}
	}
	found := s.figure(s.say("number of voltage levels", "电压等级的数量"), groups.at("group_count"))
	found.text += s.say(" ", "") + text
	return found
}

// costCurves gives the polynomial costs of the sources.
func (s *session) costCurves(a grammar.Ask, at state, run grammar.Run) finding {
	s.uses(a, "quantity "+selecting)
	var filters []protocol.Filter
	if a.Of.Narrowed() || a.Of.Kind != "" && a.Of.Kind != "gen" {
		elements := s.resolve(a.Of, at, run, a.Quantity)
		filters = []protocol.Filter{equals("et", elements[0].Kind), among("element", indices(elements, elements[0].Kind))}
	}
	if s.count(at, "poly_cost").integer() == 0 {
		s.decline("This network has no polynomial cost data.", "该网络没有多项式成本数据。")
	}
	fields := []string{"cp2_eur_per_mw2", "cp1_eur_per_mw", "cp0_eur"}
	table := claim.Table{Header: strings.Split(s.say("Source|Quadratic|Linear|Constant", "电源|二次项|一次项|常数项"), "|")}
	page := s.query(at, source{dataset: "network.poly_cost"}, append([]string{"et", "element"}, fields...), filters, nil, pageRows)
	for _, row := range page.at("rows").items() {
		cells := []string{s.identify(row.at("et").text(), row.at("element"), fact{}, false)}
		for _, field := range fields {
			cells = append(cells, row.at(field).String())
		}
		table.Rows = append(table.Rows, cells)
	}
	if len(table.Rows) == 0 {
		s.decline("This network has no cost data for that.", "该网络没有相应的成本数据。")
	}
	found := finding{text: s.say("The cost coefficients, for power in MW, are in the table.", "成本系数（功率以 MW 计）见下表。"), tables: []claim.Table{table}}
	if page.at("next_offset").known() {
		found.text += s.firstOf(page.at("row_count"))
	}
	return found
}

// identitiesOf gives the names of elements, or the indices of those that were given by name.
func (s *session) identitiesOf(a grammar.Ask, elements []element, at state) (found finding) {
	for _, e := range elements {
		row := s.modelRows(at, e.Kind, []string{"index", "name"}, among("index", []int{e.Index}))[0]
		text := s.say("%s has the index %s.", "%s的索引为 %s。", capital(e.Label), row.at("index"))
		switch byIndex := len(a.Of.Refs) == 0 || a.Of.Refs[0].Name == ""; {
		case byIndex && !row.at("name").known():
			text = s.say("%s has no name.", "%s 没有名称。", capital(e.Label))
		case byIndex && e.Given:
			text = s.say("%s is named %s.", "%s 的名称为 %s。", capital(e.Label), row.at("name"))
		case byIndex:
			text = s.say("The name is %s, for %s %s.", "名称为 %s（%s %s）。", row.at("name"), s.kind(e.Kind), row.at("index"))
		}
		found.add(finding{text: text})
	}
	return found
}

// shownFields lists the input data that describes each kind of element.
var shownFields = map[string]string{
	"bus": "vn_kv in_service", "line": "from_bus to_bus length_km r_ohm_per_km x_ohm_per_km c_nf_per_km max_i_ka parallel in_service",
	"trafo": "hv_bus lv_bus sn_mva vn_hv_kv vn_lv_kv vk_percent vkr_percent tap_pos shift_degree in_service", "trafo3w": "hv_bus mv_bus lv_bus in_service",
	"load": "bus p_mw q_mvar scaling in_service", "sgen": "bus p_mw q_mvar scaling in_service", "gen": "bus p_mw vm_pu min_q_mvar max_q_mvar in_service",
	"ext_grid": "bus vm_pu va_degree in_service", "shunt": "bus p_mw q_mvar in_service", "switch": "bus element et closed",
}

// details describes elements, or the whole network.
func (s *session) details(a grammar.Ask, at state, run grammar.Run) (found finding) {
	if !a.Of.Narrowed() && (a.Of.Kind == "" || a.Of.Kind == "branch" || s.count(at, a.Of.Kind).integer() > pageRows) {
		var parts []string
		for _, kind := range slices.Concat([]string{"bus"}, equipment, []string{"switch"}) {
			if count := s.count(at, kind); count.integer() > 0 {
				parts = append(parts, s.say("%s %s", "%[2]s %[1]s 个", count, s.kindName(kind, min(count.integer()-1, 1))))
			}
		}
		return finding{text: s.say("The network has %s.", "该网络有%s。", s.series(parts))}
	}
	elements := s.resolve(a.Of, at, run, "")
	s.attend(elements)
	kind, lead := elements[0].Kind, finding{}
	if a.Of.Named() && len(elements) <= inlineRows && (a.ByName || len(a.Of.Refs) > 0 && a.Of.Refs[0].Name != "") {
		lead = s.identitiesOf(a, elements, at)
	}
	if kind == "switch" && len(elements) == 1 && !a.ByName {
		closed := s.modelRows(at, kind, []string{"closed"}, among("index", indices(elements, kind)))[0].at("closed")
		lead.text = strings.TrimSpace(s.serviceState(elements[0], closed.yes()) + " " + lead.text)
	}
	fields := slices.Concat([]string{"index", "name"}, strings.Fields(cmp.Or(shownFields[kind], "in_service")))
	if a.ByName {
		fields[0], fields[1] = fields[1], fields[0]
	}
	table := claim.Table{Header: fields}
	for _, row := range s.modelRows(at, kind, fields, among("index", indices(elements, kind))) {
		var cells []string
		for _, field := range fields {
			cells = append(cells, row.at(field).String())
		}
		table.Rows = append(table.Rows, cells)
	}
	if len(s.Layers) > s.start && lead.text == "" {
		run.Analysis = cmp.Or(run.Analysis, "powerflow") // "open line 2 and look at bus 3"
	}
	if found = lead; run.Analysis != "" && !isSweep(run) && len(elements) <= inlineRows { // "run a power flow and look at bus 3"
		for _, id := range []string{"voltage", "angle", "loading", "p", "q"} {
			if s.words.Quantities[id].Column("flow", kind) != "" && s.supplies(run.Analysis, id) && (kind == "bus") == (id == "voltage" || id == "angle") && (run.Method != "dc" || !slices.Contains(needsAC, id)) {
				found.add(s.value(grammar.Ask{Quantity: id, Of: grammar.Selection{Prior: grammar.Them}}, at, run))
			}
		}
	}
	found.add(finding{text: s.say("The input data is in the table.", "输入数据见下表。"), tables: []claim.Table{table}})
	return found
}
