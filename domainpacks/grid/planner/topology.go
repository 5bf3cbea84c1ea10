package planner

import (
	"slices"
	"strconv"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// ends gives the buses that elements are connected to.
func (s *session) ends(a grammar.Ask, at state, run grammar.Run) (found finding) {
	if a.Of.Kind == "" && !a.Of.Named() {
		a.Of.Prior = grammar.It
	}
	elements := s.resolve(a.Of, at, run, "")
	for _, e := range elements {
		if e.Kind == "bus" {
			return s.neighbours(a, at, run)
		}
		buses := s.busesAt(e, at, a.ByName)
		text := s.say("%s is connected to %s.", "%s 接在%s。", capital(e.Label), buses[0].Label)
		switch {
		case len(buses) > 1 && e.Given:
			text = s.say("%s runs from %s to %s.", "%s 连接%s 和%s。", capital(e.Label), buses[0].Label, s.series(labels(buses[1:])))
		case len(buses) > 1:
			text = s.say("%s and %s are the ends of %s.", "%s 和%s 是%s 的两端。", capital(buses[0].Label), s.series(labels(buses[1:])), e.Label)
		case !e.Given:
			text = s.say("%s holds %s.", "%s 上接有%s。", capital(buses[0].Label), e.Label)
		}
		if e.Kind == "switch" {
			text = s.switchPlace(e, buses[0], at)
		}
		if !s.hasSaid(text) {
			found.add(finding{text: text})
		}
		s.attend(buses)
	}
	if a.Of.Rank != nil && a.Of.Prior == "" || a.Quantity != "" {
		focus := s.Focus
		if values := s.value(grammar.Ask{Quantity: a.Quantity, Unit: a.Unit, Of: a.Of}, at, run); a.Quantity != "" || len(s.sentences) == 0 {
			found.add(values)
		}
		s.Focus = focus
	}
	s.attend(elements)
	return found
}

// switchPlace says what a switch joins its bus to.
func (s *session) switchPlace(e, bus element, at state) string {
	row := s.modelRows(at, "switch", []string{"et", "element"}, among("index", []int{e.Index}))[0]
	other := s.identify(map[string]string{"b": "bus", "l": "line", "t": "trafo", "t3": "trafo3w"}[row.at("et").text()], row.at("element"), fact{}, false)
	return s.say("%s lies between %s and %s.", "%s 位于%s 与%s 之间。", capital(e.Label), other, bus.Label)
}

// busesAt returns the buses of an element, its from end or high-voltage side first.
func (s *session) busesAt(e element, at state, byName bool) (buses []element) {
	add := func(index, name fact) {
		buses = append(buses, element{Kind: "bus", Index: index.integer(), Label: s.identify("bus", index, name, byName)})
	}
	if e.Kind == "line" || e.Kind == "trafo" {
		ends := s.call("topology.branch.endpoints.get", protocol.BranchQuery{InContext: s.context(at), Kind: e.Kind, Namespace: "pandapower_index", Identifier: strconv.Itoa(e.Index)})
		add(ends.at("from_bus", "index"), ends.at("from_bus", "name"))
		add(ends.at("to_bus", "index"), ends.at("to_bus", "name"))
		return buses
	}
	if len(busesOf(e.Kind)) == 1 {
		return s.hosts([]element{e}, at, byName)
	}
	row := s.modelRows(at, e.Kind, busesOf(e.Kind), among("index", []int{e.Index}))[0]
	for _, field := range busesOf(e.Kind) {
		bus := s.modelRows(at, "bus", []string{"index", "name"}, among("index", []int{row.at(field).integer()}))[0]
		add(bus.at("index"), bus.at("name"))
	}
	return buses
}

// hosts returns the bus of each of some elements, which are of one kind that has a single bus.
func (s *session) hosts(elements []element, at state, byName bool) (buses []element) {
	kind := elements[0].Kind
	rows := s.modelRows(at, kind, []string{"index", "bus", "bus_name"}, among("index", indices(elements, kind)))
	for _, e := range elements {
		row := rows[slices.Index(column(rows, "index"), e.Index)]
		buses = append(buses, element{Kind: "bus", Index: row.at("bus").integer(), Label: s.identify("bus", row.at("bus"), row.at("bus_name"), byName)})
	}
	return buses
}

// graph runs a topology operation.
func (s *session) graph(at state, operation string, options map[string]any) solution {
	once(&s.runs, s.say("topology, with switches and service states as they are", "按现有开关和投运状态分析拓扑"))
	return solution{reply: s.call("analysis.run", protocol.RunAnalysis{InContext: s.context(at), Operation: operation, Options: options})}
}

// busList returns the buses of a topology table.
func (s *session) busList(r solution, table string, byName bool, filters ...protocol.Filter) (buses []element, count fact) {
	page := s.query(0, source{dataset: "result." + table, solution: &r}, []string{"bus_index", "bus_name"}, filters, nil, 2*pageRows)
	for _, row := range page.at("rows").items() {
		buses = append(buses, element{Kind: "bus", Index: row.at("bus_index").integer(), Label: s.identify("bus", row.at("bus_index"), row.at("bus_name"), byName)})
	}
	return buses, page.at("row_count")
}

// busWords lists buses, and says so if there are more.
func (s *session) busWords(buses []element, count fact) string {
	switch {
	case len(buses) == 0:
		return s.say("none (%s)", "无（%s 个）", count)
	case count.integer() > len(buses):
		return s.say("%s and more, %s in all", "%s 等，共 %s 个", s.list(labels(buses)), count)
	}
	return s.list(labels(buses))
}

func (s *session) neighbours(a grammar.Ask, at state, run grammar.Run) (found finding) {
	var only []protocol.Filter
	var others string
	for i, bus := range s.resolve(a.Of, at, run, "voltage") {
		r := s.graph(at, protocol.NeighborsOperation, map[string]any{"source_bus": bus.Index, "max_depth": max(a.Depth, 1)})
		buses, count := s.busList(r, "res_topology_neighbor", a.ByName, append(only, protocol.Filter{Field: "depth", Operator: "gt", Value: 0})...)
		if a.Reduce == "common" && i == 0 {
			only, others = []protocol.Filter{among("bus_index", indices(buses, "bus"))}, bus.Label+s.say(" and ", "和")
			continue
		}
		how := s.say("directly connected to %s", "与%s 直接相连", others+bus.Label)
		if a.Depth > 1 {
			how = s.say("within that many branches of %s", "距%s 不超过所给支路数", bus.Label)
		}
		text := s.say("The buses %s: %s.", "%s的母线：%s。", how, s.busWords(buses, count))
		if a.Reduce == "count" {
			text = s.say("The number is %s. ", "共 %s 个。", count) + text
		}
		found.add(finding{text: text})
		s.attend(buses)
	}
	return found
}

func (s *session) path(a grammar.Ask, at state) finding {
	ends := s.pointed(a.Of, at, "voltage")
	options := map[string]any{"source_bus": ends[0].Index, "target_bus": ends[1].Index}
	if a.Form == grammar.Distance {
		options["weight"] = "length_km"
		s.noteInput("length", "line", nil, at)
	}
	if a.Reduce == "whether" {
		return s.reaches(a, ends, at)
	}
	r := s.graph(at, protocol.PathOperation, options)
	buses, count := s.busList(r, "res_topology_path", a.ByName)
	between, hops := s.say("from %s to %s", "从%s 到%s ", ends[0].Label, ends[1].Label), r.summary("hop_count")
	switch {
	case a.Form == grammar.Distance:
		found := s.figure(s.say("line length of the shortest route %s", "%s的最短线路长度", between), s.express(r.summary("length_km"), "km", a.Unit))
		found.text += s.say(" It takes %s branches.", "共经过 %s 条支路。", hops)
		return found
	case a.Reduce == "each":
		branches := s.branchesAlong(r, protocol.Filter{Field: "order", Operator: "gt", Value: 0})
		s.attend(branches)
		return finding{text: s.say("The path with the fewest branches %s goes through %s.", "%s支路最少的路径经过%s。", between, s.list(labels(branches)))}
	case a.Reduce == "count" && !a.Which && len(buses) > namedRows:
		return s.figure(s.say("number of branches on the shortest path %s", "%s最短路径的支路数", between), hops)
	case a.Reduce == "count":
		return finding{text: s.say("The shortest path %s takes %s branches: %s.", "%s的最短路径经过 %s 条支路：%s。", between, hops, s.busWords(buses, count))}
	}
	return finding{text: s.say("The path with the fewest branches %s is %s. It takes %s branches.", "%s支路最少的路径为%s，共 %s 条支路。", between, s.busWords(buses, count), hops)}
}

// reaches answers whether any path joins two buses.
func (s *session) reaches(a grammar.Ask, ends []element, at state) finding {
	_, count := s.busList(s.graph(at, protocol.DistancesOperation, map[string]any{"source_bus": ends[0].Index}), "res_topology_distance", false, among("bus_index", []int{ends[1].Index}))
	found := finding{text: s.say("No path leads from %s to %s.", "%s 与%s 之间没有通路。", ends[0].Label, ends[1].Label)}
	if a.Reduce = "count"; count.integer() > 0 {
		found = s.path(a, at)
	}
	found.verdict, found.question = s.calculate("any", count), s.say("a path", "存在通路")
	return found
}

// attached lists all that is at a bus: its neighbours, its branches and its other equipment.
func (s *session) attached(a grammar.Ask, at state, run grammar.Run) finding {
	var parts []string
	for _, kind := range equipment {
		if s.count(at, kind).integer() > 0 {
			for _, row := range s.pick(grammar.Ask{Of: grammar.Selection{Kind: kind, At: &a.Of}}, at, run).rows {
				if row.Kind == kind {
					parts = append(parts, row.Label)
				}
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
	s.noteInput("length", "line", nil, at)
	r := s.graph(at, protocol.DistancesOperation, map[string]any{"source_bus": from.Index})
	row := s.query(at, source{dataset: "result.res_topology_distance", solution: &r}, []string{"bus_index", "bus_name", "distance_km", "hop_count"}, nil,
		sortBy("distance_km", true), 1).at("rows", 0)
	bus := element{Kind: "bus", Index: row.at("bus_index").integer(), Label: s.identify("bus", row.at("bus_index"), row.at("bus_name"), a.ByName)}
	s.attend([]element{bus})
	length := s.express(row.at("distance_km"), "km", a.Unit)
	return finding{
		text:   s.say("%s is the farthest from %s: %s of line, over %s branches.", "%s 距%s 最远：线路长度 %s，经过 %s 条支路。", capital(bus.Label), from.Label, length, row.at("hop_count")),
		values: []measured{{label: s.say("longest route", "最远距离"), value: length}},
	}
}

// branchesAlong returns the equipment that a path passes through.
func (s *session) branchesAlong(r solution, filter protocol.Filter) (branches []element) {
	for _, row := range s.query(0, source{dataset: "result.res_topology_path", solution: &r}, []string{"element_kind", "element_index"}, []protocol.Filter{filter}, nil, 2*pageRows).at("rows").items() {
		kind, index := row.at("element_kind").text(), row.at("element_index")
		branches = append(branches, element{Kind: kind, Index: index.integer(), Label: s.identify(kind, index, fact{}, false)})
	}
	return branches
}
