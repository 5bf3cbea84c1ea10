package planner

import (
	"path"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// This file keeps what is out of service, scaled or only a stand-in from passing for an ordinary value.

var inService, outOfService = equals("in_service", true), equals("in_service", false)

// onlyRunning narrows an ask about "the slack" to the external grids in service.
func (s *session) onlyRunning(a *grammar.Ask, at state) {
	if of := a.Of; of.Kind == "ext_grid" && !of.Narrowed() && !of.All && a.Form != grammar.Count && s.count(at, of.Kind, outOfService).integer() > 0 {
		a.Of.State = "in_service"
	}
}

// running returns the filters that keep the elements in service, for a value that is zero in the others.
// A line that is switched out is not the least loaded, and has no part in a mean.
func (s *session) running(of grammar.Selection, c source, filters []protocol.Filter, at state) []protocol.Filter {
	operating := c.solution != nil || strings.HasPrefix(c.field, "scaled_")
	if !operating || c.kind == "bus" || of.Named() || of.State != "" {
		return filters
	}
	kept := slices.Clip(filters)
	if s.count(at, c.kind, append(kept, outOfService)...).integer() > 0 {
		kept = append(kept, inService)
	}
	if len(busesOf(c.kind)) == 1 && s.count(at, "bus", outOfService).integer() > 0 {
		off := column(s.modelRows(at, "bus", []string{"index"}, outOfService), "index")
		if stranded := column(s.modelRows(at, c.kind, []string{"index"}, among("bus", off)), "index"); len(stranded) > 0 {
			kept = append(kept, s.allBut(c.kind, stranded, at))
		}
	}
	if len(kept) > len(filters) {
		once(&s.conditions, s.say("%s out of service are left out", "不计停运的%s", s.kinds(c.kind)))
	}
	return kept
}

// allBut returns the filter that keeps every element of a kind but some.
func (s *session) allBut(kind string, some []int, at state) protocol.Filter {
	all := column(s.modelRows(at, kind, []string{"index"}), "index")
	return among("index", slices.DeleteFunc(all, func(i int) bool { return slices.Contains(some, i) }))
}

// noteOthers names the further tables of a user's network that take or give power, and that a total leaves out.
func (s *session) noteOthers(at state, kinds ...string) {
	if !s.isUsers() {
		return
	}
	var present []string
	for _, kind := range kinds {
		if s.count(at, kind, inService).integer() > 0 {
			present = append(present, s.kinds(kind))
		}
	}
	if len(present) > 0 {
		s.caveat(s.say("The power of the %s is not counted.", "未计入%s的功率。", s.series(present)))
	}
}

// noteIdle names those of a few rows that are out of service, and their buses that have no supply.
func (s *session) noteIdle(a grammar.Ask, p picked, at state) {
	if p.key == "" || a.Of.State != "" || p.kind == "bus" || p.kind == "switch" || len(p.tables()) > 1 || len(p.rows) > namedRows || len(s.Layers) > 0 && a.Of.Named() {
		return
	}
	elements := p.elements()
	idle := column(s.modelRows(at, elements[0].Kind, []string{"index"}, among("index", indices(elements, elements[0].Kind)), outOfService), "index")
	if elements = slices.DeleteFunc(elements, func(e element) bool { return !slices.Contains(idle, e.Index) }); len(elements) > 0 {
		s.caveat(s.say("Out of service: %s.", "已停运：%s。", s.list(labels(elements))))
	}
	if s.isUsers() && (p.key == "p" || p.key == "q") && len(busesOf(p.kind)) == 1 {
		dead, _ := s.busList(s.unsupplied(s.context(at)), "res_unsupplied_bus", false, among("bus_index", indices(s.hosts(p.elements(), at, false), "bus")))
		if len(dead) > 0 {
			s.caveat(s.say("There is no supply at %s, so no power flows there.", "%s 失电，那里实际没有功率。", s.series(labels(dead))))
		}
	}
}

// idleShare words how much of a total of input data is in service, if not all is.
func (s *session) idleShare(a grammar.Ask, c source, filters []protocol.Filter, at state) string {
	if c.solution != nil || strings.HasPrefix(c.field, "scaled_") || a.Of.State != "" {
		return ""
	}
	idle := append(slices.Clip(filters), outOfService)
	if s.count(at, c.kind, idle...).integer() == 0 {
		return ""
	}
	sum := s.express(s.aggregate(at, c, idle, "sum"), s.unitOf(a.Quantity, c.field), a.Unit)
	return s.say(" That includes %s of %s out of service.", "其中含停运%[2]s的 %[1]s。", sum, s.kinds(c.kind))
}

// noteInput says where a column of input data is not what it seems.
func (s *session) noteInput(id, kind string, filters []protocol.Filter, at state) {
	switch {
	case id == "length":
		lines := s.count(unedited, kind).integer()
		if lines < 2 || s.count(unedited, kind, equals("length_km", 1)).integer() < lines {
			return
		} else if slices.Contains([]string{".m", ".mat", ".raw"}, strings.ToLower(path.Ext(s.Network))) {
			s.decline("The file gives its lines' impedances and not their lengths.", "文件只给出了线路的阻抗，没有长度。")
		}
		s.caveat(s.say("Every line of the unedited model is one kilometre long, so the lengths look like placeholders.", "原始模型中每条线路的长度都是一公里，很可能只是占位数据。"))
	case (id == "rating" || id == "capacity") && (kind == "line" || kind == "trafo"):
		if s.count(at, kind, append(slices.Clip(filters), protocol.Filter{Field: "parallel", Operator: "gt", Value: 1})...).integer() > 0 {
			s.caveat(s.say("Where an element stands for several in parallel, this is the rating of one of them.", "对代表多回并联的元件，这里是单回的额定值。"))
		}
	}
}

// noteEdit says where an edit of particular elements does less, or more, than its words suggest.
func (s *session) noteEdit(l layer, before state) {
	p, e := l.Patches[0], l.Edit
	if p.Selector == nil || len(p.Selector.Indices) == 0 || p.Kind == "switch" {
		return
	}
	those := among("index", p.Selector.Indices)
	some := func(kind string, filters ...protocol.Filter) bool {
		return s.count(before, kind, filters...).integer() > 0
	}
	note := func(english, chinese string, args ...any) {
		once(&s.caveats, s.say("Note on \"%s\": ", "注意（%s）：", l.Said)+s.say(english, chinese, args...))
	}
	switch {
	case e.Action == grammar.On:
		if s.switchedOpen(p.Kind, p.Selector.Indices, before) {
			note("a switch of it is still open.", "其开关仍处于断开状态。")
		}
	case e.Action == grammar.Off && e.Target.Between && !e.Target.All && len(p.Selector.Indices) > 1:
		note("those buses are joined by several circuits, and all are out. Name one to take out only that.", "这两个母线之间有多回支路，已全部停运。只停一回请指明。")
	case some(p.Kind, those, outOfService):
		note("this changes nothing for an element that was out of service.", "对原已停运的元件，该修改不起作用。")
	case (e.Action == grammar.Set || e.Action == grammar.Shift) && !e.Total && s.words.Quantities["scaling"].Describes(p.Kind) && slices.Contains([]string{"p", "q"}, e.Settings[0].Quantity):
		query := []protocol.Filter{those, {Field: "scaling", Operator: "ne", Value: 1}}
		if rows := s.query(before, source{dataset: "network." + p.Kind}, []string{"scaling"}, query, nil, 1).at("rows"); rows.at(0, "scaling").known() {
			note("that is the value as entered, and the model's scaling of %s still applies to it.", "这是录入值，仍要乘以模型中的缩放系数 %s。", rows.at(0, "scaling"))
		}
	}
}

// switchedOpen reports whether any of some branches has an open switch.
func (s *session) switchedOpen(kind string, indices []int, at state) bool {
	et, switchable := map[string]string{"line": "l", "trafo": "t", "trafo3w": "t3"}[kind]
	return switchable && s.count(at, "switch", equals("et", et), among("element", indices), equals("closed", false)).integer() > 0
}

// requireOneType declines "the PV" and "the wind" where the static generators are of several types, since those words stand for all of them.
func (s *session) requireOneType(of grammar.Selection) {
	if of.Kind != "sgen" || of.Named() || of.At != nil || !s.questionMatches("pv|solar|photovolt|wind |wind?|光伏|风") {
		return
	}
	in := protocol.ModelAggregation{InContext: s.context(unedited)}
	in.Dataset, in.Filters = "network.sgen", []protocol.Filter{{Field: "type", Operator: "ne", Value: nil}, {Field: "type", Operator: "ne", Value: "wye"}}
	in.GroupBy, in.Metrics = []string{"type"}, []protocol.Metric{{Field: "index", Operation: "count", Alias: "count"}}
	if types := s.try("model.aggregate", in); len(types.at("rows").items()) > 1 {
		s.decline(`The static generators are of several types (%s), and I do not pick by type. Name the elements, or say "static generators" for all.`,
			"静态发电机有多种类型（%s），我不能按类型筛选。请指明元件，或用“静态发电机”表示全部。", types.Slot("/rows/*/type"))
	}
}
