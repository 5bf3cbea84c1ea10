package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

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
		for _, kind := range []string{"bus", "line", "trafo", "trafo3w", "gen", "sgen", "ext_grid", "load", "shunt", "switch"} {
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
				found.add(s.value(grammar.Ask{Quantity: id, Of: grammar.Selection{Prior: grammar.Them}}, at, run), s.say(" ", ""))
			}
		}
	}
	found.add(finding{text: s.say("The input data is in the table.", "输入数据见下表。"), tables: []claim.Table{table}}, s.say(" ", ""))
	return found
}

// catalog says what can be asked, from what the authority publishes.
func (s *session) catalog(form grammar.Form) {
	if form == grammar.Catalog {
		s.sentences = []string{s.say("The registered networks are %s. Give one of your own with --network FILE.", "已注册的网络有 %s。自己的网络可用 --network FILE 提供。",
			s.call("model.list", protocol.None{}).Slot("/models/*/model"))}
		return
	}
	var studies []string
	for _, operation := range s.call("analysis.operation.list", protocol.None{}).at("operations").items() {
		for _, analysis := range s.words.Analyses {
			if strings.ReplaceAll(analysis.Operation, "{method}", "ac") == operation.at("id").text() {
				once(&studies, s.name(analysis.Name))
			}
		}
	}
	slices.Sort(studies)
	s.sentences = []string{s.say(`I can look up a network's data and topology, edit it for what-if studies, check limits, compare before and after, and run these studies: %s. Name a network, such as case14, or give your own with --network FILE. Ask "which networks are available?" for the list, or ask what a term means.`,
		"我可以查询网络的数据和拓扑，对网络做假设修改，检查越限，比较修改前后的结果，并进行这些分析：%s。请指定网络（如 case14），或用 --network FILE 提供自己的网络。可以问“有哪些网络”，也可以问某个术语的含义。", s.list(studies))}
}
