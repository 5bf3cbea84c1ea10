package planner

import (
	"cmp"
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// supply answers about the buses and the load that have no path to a slack.
func (s *session) supply(a grammar.Ask, at state, run grammar.Run) finding {
	r := s.unsupplied(s.withOutage(at, run))
	s.uses(a, selecting+"quantity")
	of, cut := a.Of, r.summary("unsupplied_bus_count")
	load, generation := r.summary("lost_load_mw"), r.summary("lost_generation_mw")
	var only []protocol.Filter
	if old, ok := s.deadBefore(at, run); ok && of.State == "unsupplied" && !of.Named() && s.onlyOutages(at) && s.questionMatches(losing) {
		more := func(field string) fact { return s.calculate("difference", r.summary(field), old.summary(field)) }
		cut, load, generation = more("unsupplied_bus_count"), more("lost_load_mw"), more("lost_generation_mw")
		only = s.newlyDead(r, old)
		s.caveat(s.say("That is besides the buses that had no supply before: %s, with %s of load.", "不含原本就失电的 %s 个母线（负荷 %s）。", old.summary("unsupplied_bus_count"), old.summary("lost_load_mw")))
	} else if ok {
		s.caveat(s.say("Buses that had no supply in the unedited network: %s, with %s of load.", "未修改的网络中已有 %s 个母线失电（负荷 %s）。", old.summary("unsupplied_bus_count"), old.summary("lost_load_mw")))
	}
	if off := s.loadSwitchedOff(at); off.number() != 0 {
		load = s.total(load, off)
		s.caveat(s.say("The load counts what is at the buses taken out, and the number of buses leaves those out.", "失电负荷包含被停运母线上的负荷，失电母线数不含这些母线。"))
	} else if off := s.count(at, "bus", outOfService); off.integer() > 0 && !of.Named() {
		s.caveat(s.say("Buses out of service, which are not counted, nor is their load: %s.", "另有 %s 个母线停运，它们及其负荷未计入。", off))
	}
	lost := s.figure(s.say("load without supply", "失电负荷"), s.express(load, "MW", a.Unit))
	counted := s.figure(s.say("number of buses without supply", "失电母线的数量"), cut)
	plain := grammar.Selection{Kind: of.Kind, State: of.State, All: of.All, Refs: of.Refs, Prior: of.Prior}
	switch {
	case encode(plain) != encode(of), of.Named() && (a.Form != grammar.Whether || of.Kind != "bus" && of.Kind != ""), a.Quantity != "" && a.Quantity != "p" && a.Quantity != "generation":
	case a.Form == grammar.Whether && of.State == "unsupplied":
		if of.Named() {
			buses := s.pointed(of, at, "voltage")
			s.attend(buses)
			_, cut = s.busList(r, "res_unsupplied_bus", false, among("bus_index", indices(buses, "bus")))
			if off := s.count(at, "bus", among("index", indices(buses, "bus")), outOfService); off.integer() > 0 {
				cut = s.total(cut, off)
				s.caveat(s.say("A bus that is out of service has no supply.", "停运的母线不带电。"))
			}
		} else if of.Kind == "load" {
			cut = load
		}
		counted.add(lost)
		counted.verdict = s.anyOrNone(a.None, cut)
		counted.question = ifElse(a.None, s.say("nothing unsupplied", "没有失电"), s.say("anything unsupplied", "存在失电"))
		return counted
	case of.State == "supplied" && a.Form == grammar.Count && of.Kind == "bus":
		on := s.count(at, "bus", inService)
		return s.figure(s.say("number of buses with supply", "带电母线的数量"), s.calculate("difference", on, cut))
	case of.State == "supplied":
	case a.Quantity == "generation" || a.Quantity == "p" && (of.Kind == "gen" || of.Kind == "sgen"):
		return s.figure(s.say("generation cut off", "被切除的发电出力"), s.express(generation, "MW", a.Unit))
	case a.Quantity == "p":
		if len(s.sentences) == 0 {
			lost.text += s.say(" ", "") + counted.text
		}
		return lost
	case of.Kind == "bus" || of.Kind == "":
		if a.Form == grammar.Count && !a.Which {
			return counted
		}
		buses, count := s.busList(r, "res_unsupplied_bus", a.ByName, only...)
		s.attend(buses)
		listed := finding{text: s.say("The buses without supply: %s.", "失电的母线：%s。", s.busWords(buses, count))}
		if a.Form == grammar.Count {
			counted.add(listed)
			return counted
		}
		return listed
	case cut.integer() <= 2*pageRows && of.Kind != "branch" && of.Kind != "generation":
		buses, _ := s.busList(r, "res_unsupplied_bus", false, only...)
		count := s.count(at, of.Kind, among(busesOf(of.Kind)[0], indices(buses, "bus")))
		found := s.figure(s.say("number of %s without supply", "失电%s的数量", s.kinds(of.Kind)), count)
		if found.add(lost); a.Form == grammar.Count && !a.Which || count.integer() == 0 {
			return found
		}
		var dark []element
		for _, row := range s.modelRows(at, of.Kind, []string{"index", "name"}, among(busesOf(of.Kind)[0], indices(buses, "bus"))) {
			dark = append(dark, element{Kind: of.Kind, Index: row.at("index").integer(), Label: s.identify(of.Kind, row.at("index"), row.at("name"), a.ByName)})
		}
		s.attend(dark)
		found.text = s.say("The %s without supply: %s. ", "失电的%s：%s。", s.kinds(of.Kind), s.list(labels(dark))) + found.text
		return found
	}
	s.decline("About supply, I can say which and how many buses have none, and how much load that cuts off.", "关于供电，我可以回答哪些、多少母线失电，以及损失多少负荷。")
	return finding{}
}

// losing holds the words that ask what an outage cuts off, rather than all that has no supply.
const losing = "lose|lost|losing|loss|cut|drop|shed|interrupt|损失|失去|切除|丢|甩|导致|造成|会"

func (s *session) unsupplied(in protocol.InContext) solution {
	return solution{reply: s.call("analysis.run", protocol.RunAnalysis{InContext: in, Operation: protocol.UnsuppliedOperation, Options: map[string]any{}})}
}

// deadBefore returns the buses without supply in a user's network as it was opened, if it has any and has been changed since.
func (s *session) deadBefore(at state, run grammar.Run) (old solution, ok bool) {
	if at <= 0 && !isSweep(run) || !s.isUsers() {
		return old, false
	}
	old = s.unsupplied(s.context(unedited))
	return old, old.summary("unsupplied_bus_count").integer() > 0
}

// onlyOutages reports whether all edits are outages that leave the load without supply as it was.
func (s *session) onlyOutages(at state) bool {
	return !s.Older && !slices.ContainsFunc(s.Layers[:max(at, 0)], func(l layer) bool {
		return l.Edit.Action != grammar.Off || slices.Contains([]string{"load", "asymmetric_load", "motor", "storage"}, l.Patches[0].Kind)
	})
}

// newlyDead returns the filter that keeps the buses which have no supply now and had it before.
func (s *session) newlyDead(now, old solution) []protocol.Filter {
	buses, count := s.busList(now, "res_unsupplied_bus", false)
	if count.integer() > len(buses) {
		return nil // the list is cut short anyway
	}
	before, _ := s.busList(old, "res_unsupplied_bus", false)
	buses = slices.DeleteFunc(buses, func(bus element) bool { return slices.ContainsFunc(before, bus.is) })
	return []protocol.Filter{among("bus_index", indices(buses, "bus"))}
}

// noteUnsupplied says that a total of input data takes in buses without supply.
func (s *session) noteUnsupplied(at state) {
	if at <= 0 && !s.isUsers() {
		return
	}
	if r := s.unsupplied(s.context(at)); r.summary("unsupplied_bus_count").integer() > 0 {
		s.caveat(s.say("Buses without supply, which this total includes: %s, with %s of load.", "有 %s 个母线失电（负荷 %s），该合计值包含这些母线。", r.summary("unsupplied_bus_count"), r.summary("lost_load_mw")))
	}
}

// islands answers about the network's connected parts.
func (s *session) islands(a grammar.Ask, at state, run grammar.Run) finding {
	s.uses(a, ifElse(a.Of.Kind == "island", "rank", ""))
	r := s.call(protocol.ComponentsID, s.withOutage(at, run))
	found := s.figure(s.say("number of connected parts", "连通区域的数量"), r.at("component_count"))
	holds, wanted := r.at("connected"), a.Of.State == "connected"
	if a.Of.State == "radial" || a.Of.State == "meshed" || a.Of.State == "loops" {
		holds, wanted = r.at("radial"), a.Of.State == "radial"
		found = s.figure(s.say("number of independent loops", "独立环路的数量"), r.at("loop_count"))
		found.text = ifElse(holds.yes(), s.say("It is radial. ", "网络为辐射状。"), s.say("It is meshed. ", "网络含有环路。")) + found.text
	}
	if a.Form == grammar.Whether {
		if found.verdict, found.question = holds, cmp.Or(a.Of.State, "islanding"); wanted == a.None {
			found.verdict = s.calculate("none", holds)
		}
	} else if parts := r.at("components").items(); a.Of.State != "loops" && len(parts) > 1 && len(parts) <= 10 {
		found.text += s.say(" Their numbers of buses are %s.", "各区域的母线数为 %s。", r.Slot("/components/*/bus_count"))
	}
	return found
}

// withOutage returns the network that a run is about: without its one outage, if it has one.
func (s *session) withOutage(at state, run grammar.Run) protocol.InContext {
	in := s.context(at)
	if isSweep(run) {
		once(&s.runs, s.takeOut(at, &run, &in, map[string]any{}))
	}
	return in
}

// loadSwitchedOff returns the load at the buses that edits took out, which no study counts as cut off.
func (s *session) loadSwitchedOff(at state) (load fact) {
	var buses []int
	for _, l := range s.Layers[:max(at, 0)] {
		if p := l.Patches[0]; l.Edit.Action == grammar.Off && p.Kind == "bus" {
			buses = append(buses, p.Selector.Indices...)
		}
	}
	if len(buses) > 0 {
		load = s.aggregate(at, source{dataset: "network.bus", field: "load_p_mw"}, []protocol.Filter{among("index", buses), outOfService}, "sum")
	}
	return load
}

// feeder finds the transformer through which a bus has its supply, where there is only one way.
func (s *session) feeder(bus element, at state) (found finding) {
	components := s.call(protocol.ComponentsID, s.context(at))
	slacks := column(s.modelRows(at, "ext_grid", []string{"bus"}, inService), "bus")
	if !components.at("radial").yes() || len(slacks) > len(components.at("components").items()) {
		return found
	}
	for _, slack := range slacks {
		r := solution{reply: s.try("analysis.run", protocol.RunAnalysis{InContext: s.context(at), Operation: protocol.PathOperation, Options: map[string]any{"source_bus": bus.Index, "target_bus": slack}})}
		if r.fault != nil {
			continue
		}
		if branches := s.branchesAlong(r, protocol.Filter{Field: "element_kind", Operator: "in", Value: []string{"trafo", "trafo3w"}}); len(branches) > 0 {
			s.attend(branches[:1])
			return finding{text: s.say("%s supplies %s, through other buses.", "%s 经其他母线向%s 供电。", capital(branches[0].Label), bus.Label)}
		}
	}
	return found
}
