package planner

import (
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
		filters = []protocol.Filter{{Field: "et", Operator: "eq", Value: elements[0].Kind}, among("element", indices(elements, elements[0].Kind))}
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
		found.add(finding{text: text}, s.say(" ", ""))
	}
	return found
}

// attached lists all that is at a bus: its neighbours, its branches and its other equipment.
func (s *session) attached(a grammar.Ask, at state, run grammar.Run) finding {
	var parts []string
	for _, kind := range []string{"line", "trafo", "trafo3w", "ext_grid", "gen", "sgen", "load", "shunt", "storage"} {
		if s.count(at, kind).integer() > 0 {
			for _, row := range s.pick(grammar.Ask{Of: grammar.Selection{Kind: kind, At: &a.Of}}, at, run).rows {
				parts = append(parts, row.Label)
			}
		}
	}
	found := s.neighbours(a, at, run)
	found.text += s.say(" The equipment there: %s.", "所接设备：%s。", s.list(parts))
	return found
}

// farthest finds the bus with the longest route from one bus.
func (s *session) farthest(a grammar.Ask, at state) finding {
	from := s.pointed(a.Of, at, "voltage")[0]
	r := s.graph(at, protocol.DistancesOperation, map[string]any{"source_bus": from.Index})
	row := s.query(at, source{dataset: "result.res_topology_distance", solution: &r}, []string{"bus_index", "bus_name", "distance_km", "hop_count"}, nil,
		&protocol.Sort{Field: "distance_km", Direction: "descending"}, 1).at("rows", 0)
	bus := element{Kind: "bus", Index: row.at("bus_index").integer(), Label: s.identify("bus", row.at("bus_index"), row.at("bus_name"), a.ByName)}
	s.attend([]element{bus})
	length := s.express(row.at("distance_km"), "km", a.Unit)
	return finding{
		text:   s.say("%s is the farthest from %s: %s of line, over %s branches.", "%s 距%s 最远：线路长度 %s，经过 %s 条支路。", capital(bus.Label), from.Label, length, row.at("hop_count")),
		values: []measured{{label: s.say("longest route", "最远距离"), value: length}},
	}
}

// feeder finds the transformer through which a bus has its supply, where there is only one way.
func (s *session) feeder(bus element, at state) (found finding) {
	components := s.call(protocol.ComponentsID, s.context(at))
	slacks := column(s.modelRows(at, "ext_grid", []string{"bus"}, protocol.Filter{Field: "in_service", Operator: "eq", Value: true}), "bus")
	if !components.at("radial").yes() || len(slacks) > len(components.at("components").items()) {
		return found
	}
	for _, slack := range slacks {
		r := solution{reply: s.try("analysis.run", protocol.RunAnalysis{InContext: s.context(at), Operation: protocol.PathOperation, Options: map[string]any{"source_bus": bus.Index, "target_bus": slack}})}
		if r.fault != nil {
			continue
		}
		if branches := s.branchesAlong(r, protocol.Filter{Field: "element_kind", Operator: "eq", Value: "trafo"}); len(branches) > 0 {
			s.attend(branches[:1])
			return finding{text: s.say("%s supplies %s, through other buses.", "%s 经其他母线向%s 供电。", capital(branches[0].Label), bus.Label)}
		}
	}
	return found
}

// branchesAlong returns the equipment that a path passes through.
func (s *session) branchesAlong(r solution, filter protocol.Filter) (branches []element) {
	for _, row := range s.query(0, source{dataset: "result.res_topology_path", solution: &r}, []string{"element_kind", "element_index"}, []protocol.Filter{filter}, nil, 2*pageRows).at("rows").items() {
		kind, index := row.at("element_kind").text(), row.at("element_index")
		branches = append(branches, element{Kind: kind, Index: index.integer(), Label: s.identify(kind, index, fact{}, false)})
	}
	return branches
}
