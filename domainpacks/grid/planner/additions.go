package planner

import (
	"maps"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// needed lists what each new element must be given.
var needed = map[string][]string{"load": {"p"}, "sgen": {"p"}, "gen": {"p"}, "shunt": {"q"}, "line": {"length", "r", "x", "rating"}}

// addition returns the patch that adds an element.
func (s *session) addition(e *grammar.Edit, run grammar.Run) ([]protocol.Patch, string) {
	kind, buses := e.Target.Kind, s.resolve(*e.Target.At, s.now(), run, "voltage")
	values, words := map[string]grammar.Number{}, []string{}
	for _, setting := range e.Settings {
		if _, twice := values[setting.Quantity]; twice {
			s.decline("Two values are given for the %s. Add one element at a time.", "%s给出了两个值，请逐个添加元件。", s.quantity(setting.Quantity))
		}
		values[setting.Quantity], words = setting.Value, append(words, echo(setting.Value.Text))
	}
	if _, given := values["q"]; given && values["p"].Text == "" && (kind == "load" || kind == "sgen") {
		values["p"] = grammar.Number{Text: "-"}
	}
	if needed[kind] == nil {
		s.decline("Is it charging or discharging? Add it as a load or as a static generator.", "它是充电还是放电？请按负荷或静态发电机添加。")
	}
	for _, id := range needed[kind] {
		if values[id].Text == "" {
			s.decline("What is the %s of the new %s?", "新增%[2]s的%[1]s是多少？", s.quantity(id), s.kind(kind))
		}
	}
	arguments, what := s.arguments(kind, values), s.kind(kind)
	if q, _ := arguments["q_mvar"].(float64); kind == "shunt" {
		what = ifElse(q < 0, s.say("capacitive shunt", "并联电容器"), s.say("inductive shunt", "并联电抗器"))
	}
	var patches []protocol.Patch
	if kind == "line" {
		if len(buses) != 2 {
			s.decline("Between which two buses?", "新线路连接哪两个母线？")
		}
		arguments["from_bus"], arguments["to_bus"] = buses[0].Index, buses[1].Index
		patches = []protocol.Patch{{Operation: protocol.Create, ID: "added", Creator: "line_from_parameters", Arguments: arguments}}
	}
	for i := 0; kind != "line" && i < len(buses); i++ {
		one := maps.Clone(arguments)
		one["bus"] = float64(buses[i].Index) // as it is once remembered
		patches = append(patches, protocol.Patch{Operation: protocol.Create, ID: "added" + strings.Repeat("_", i), Creator: kind, Arguments: one})
	}
	s.attend(buses)
	return patches, s.say("new %s (%s) at %s", "在%[3]s 新增%[1]s（%[2]s）", what, s.list(words), s.series(labels(buses)))
}

// arguments turns values by quantity into a creator's arguments.
func (s *session) arguments(kind string, values map[string]grammar.Number) map[string]any {
	arguments := map[string]any{}
	if kind == "line" {
		arguments["c_nf_per_km"] = 0.0
	}
	for _, id := range slices.Sorted(maps.Keys(values)) {
		field := s.words.Quantities[id].Settable(kind)
		switch pf := values[id].Value; {
		case id == "power_factor" && kind == "load" && values["q"].Text == "" && pf > 0 && pf <= 1: // lagging, as loads are
			arguments["q_mvar"] = s.inUnitOf(values["p"], "p", "p_mw") * math.Tan(math.Acos(pf))
		case field == "":
			s.decline("I cannot use a %s for a new %s. Give its active and reactive power.", "新增%[2]s时不能使用%[1]s，请给出有功和无功功率。", s.quantity(id), s.kind(kind))
		default:
			arguments[field] = s.inUnitOf(values[id], id, field)
		}
	}
	return arguments
}
