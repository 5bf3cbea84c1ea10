package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// limits gives the limits that the model sets.
func (s *session) limits(a grammar.Ask, at state, run grammar.Run) (found finding) {
	if strings.HasPrefix(a.Quantity, "min_") || strings.HasPrefix(a.Quantity, "max_") { // "the Qmax limit"
		a.Form = grammar.Value
		return s.value(a, at, run)
	}
	if q := s.words.Quantities[a.Quantity]; a.Of.Narrowed() || a.Quantity == "p" || a.Quantity == "q" || a.Quantity == "tap" {
		if a.Quantity == "" {
			q = s.words.Quantities[map[string]string{"bus": "voltage", "line": "current", "trafo": "loading", "gen": "p"}[a.Of.Kind]]
		}
		for _, a.Quantity = range []string{q.Min, q.Max} {
			if a.Form, a.Reduce = grammar.Value, "each"; a.Quantity != "" {
				found.add(s.value(a, at, run))
			}
		}
		if found.text != "" {
			return found
		}
	}
	wanted := map[string]string{"voltage": protocol.BusVoltage, "loading": protocol.BranchLoading}[a.Quantity]
	if wanted == "" && a.Quantity != "" || a.Of.Narrowed() {
		s.decline("The model has limits on voltage, loading and generators' power only.", "模型只有电压、负载率和发电机功率的限值。")
	}
	for _, c := range s.call(protocol.ConstraintsID, s.context(at)).at("constraints").items() {
		kind, quantity := c.at("source", "table").text(), c.at("quantity").text()
		if wanted != "" && quantity != wanted || a.Of.Kind != "" && !slices.Contains(tablesOf(a.Of.Kind), kind) || strings.Count(found.text, "{{") > 30 {
			continue
		}
		text := s.say("The loading limit is %s for %s %s.", "负载率限值为 %s（%s 个%s）。", c.at("upper"), c.at("applies_to_count"), s.kinds(kind))
		if quantity == protocol.BusVoltage {
			text = s.say("The model allows voltages from %s to %s at %s buses.", "模型允许的电压范围为 %s 至 %s（%s 个母线）。", c.at("lower"), c.at("upper"), c.at("applies_to_count"))
		}
		found.add(finding{text: text})
	}
	if found.text == "" {
		s.noLimits()
	}
	return found
}

func (s *session) noLimits() {
	s.decline(`The model sets no limits for that, and I assume none. State the limit in the question, as in "buses below" a voltage or "lines above" a loading.`,
		"模型没有给出相应的限值，我也不作假设。请在问题中给出限值，例如电压低于多少、负载率高于多少。")
}

var violationKinds = map[string][]string{
	"undervoltage": {protocol.VoltageLow}, "overvoltage": {protocol.VoltageHigh},
	"voltage": {protocol.VoltageLow, protocol.VoltageHigh}, "loading": {protocol.LoadingHigh, "line_overload"},
}

// violationFilters keeps the violations that an ask is about, and words them.
func (s *session) violationFilters(a grammar.Ask) (filters []protocol.Filter, tables []string, words string) {
	about := cmp.Or(ifElse(strings.HasSuffix(a.Of.State, "voltage"), a.Of.State, ""), a.Quantity)
	if a.Of.Kind == "bus" {
		about = cmp.Or(about, "voltage")
	} else if grammar.IsBranch(a.Of.Kind) {
		about = cmp.Or(about, "loading")
	}
	if words = s.say("violations", "越限"); about == "" && a.Of.Kind == "" {
		return nil, nil, words
	}
	if violationKinds[about] == nil || a.Of.At != nil || a.Of.Hosting != "" || len(a.Of.Except) > 0 || a.Of.Level != nil || a.Of.Kind != "" && a.Of.Kind != "bus" && !grammar.IsBranch(a.Of.Kind) {
		s.decline("I can check the limits on bus voltages and on the loading of lines and transformers.", "我可以检查母线电压，以及线路和变压器负载率的越限。")
	}
	tables = []string{"bus"}
	if about == "loading" {
		tables = ifElse(a.Of.Kind == "" || a.Of.Kind == "branch", []string{"line", "trafo", "trafo3w"}, []string{a.Of.Kind})
	}
	names := map[string][2]string{"undervoltage": {"low-voltage violations", "低电压越限"}, "overvoltage": {"high-voltage violations", "高电压越限"},
		"voltage": {"voltage violations", "电压越限"}, "loading": {"loading violations", "负载率越限"}}[about]
	return []protocol.Filter{{Field: "kind", Operator: "in", Value: violationKinds[about]}, {Field: "element_kind", Operator: "in", Value: tables}}, tables, s.own(names)
}

// violations checks a solution against the model's limits.
func (s *session) violations(a grammar.Ask, at state, run grammar.Run) finding {
	s.uses(a, "quantity named rank")
	if a.Of.Rank != nil && violationKinds[a.Of.Rank.By] != nil {
		a.Quantity = a.Of.Rank.By
	}
	filters, tables, words := s.violationFilters(a)
	if a.Of.Named() {
		named := s.pointed(a.Of, at, "")
		filters = append(filters, among("pandapower_index", indices(named, named[0].Kind)), equals("element_kind", named[0].Kind))
	}
	if slices.Contains(tables, "bus") {
		s.solveFor("voltage", at, run, scope{}) // declines a DC study
	}
	solved := s.solve(at, run, nil)
	s.warn(solved, ifElse(!slices.Contains(tables, "bus"), "loading", ""), a.Of.Kind)
	checked := solution{reply: s.call(protocol.ViolationsID, protocol.EvaluateViolations{OfResult: solved.of(), ElementKinds: tables})}
	once(&s.runs, s.say("the model's limits", "采用模型中的限值"))
	var sort *protocol.Sort
	if a.Of.State == "risk" || a.Of.Rank != nil || a.Form != grammar.Value {
		sort = sortBy("relative_deviation", true)
	}
	page := s.query(at, source{dataset: "result.res_violation", solution: &checked}, []string{"element_kind", "pandapower_index", "name", "value", "limit"}, filters, sort, listLimit(a))
	count, unchecked := page.at("row_count"), checked.summary("unchecked_count")
	if count.integer() == 0 && len(checked.summary("evaluated_quantities").items()) == 0 {
		s.noLimits()
	}
	found := s.figure(s.say("number of %s", "%s的数量", words), count)
	if unchecked.integer() > 0 {
		s.caveat(s.say("This is no all-clear: %s elements have no limit or no value, and were not checked.", "这不代表全部合格：有 %s 个元件没有限值或没有结果，未作检查。", unchecked))
	}
	if a.Form == grammar.Whether && a.Optional && count.integer() == 0 && unchecked.integer() > 0 {
		return found
	}
	if a.Form == grammar.Whether {
		clean := (a.Of.State == "secure") != a.None
		cut := checked.summary("unsupplied_bus_count")
		countsCut := a.Of.State == "secure" && !a.None && tables == nil
		if old, ok := s.deadBefore(at, run); ok && countsCut && s.onlyOutages(at) { // the outage is not to blame for those
			cut = s.calculate("difference", cut, old.summary("unsupplied_bus_count"))
		}
		switch {
		case count.integer() > 0, unchecked.integer() == 0, countsCut && cut.integer() > 0:
		case cut.integer() > 0:
			s.decline("No limit is violated where there is supply, but that is no all-clear: %s buses have lost supply. Ask which buses have no supply.",
				"带电部分没有越限，但不能算合格：有 %s 个母线失电。可以问哪些母线失电。", cut)
		default:
			s.decline("I cannot say. No limit is violated, but %s elements have no limit or no value. State the limits in the question.", "无法判断。没有发现越限，但有 %s 个元件没有限值或没有结果。请在问题中给出限值。", unchecked)
		}
		found.verdict, found.question = s.anyOrNone(clean, count), ifElse(clean, s.say("no ", "没有"), s.say("any ", "存在"))+words
		if countsCut {
			if found.verdict = s.calculate("none", count, cut); cut.integer() > 0 {
				found.text = s.say("Buses that lose supply: %s. ", "有 %s 个母线失电。", cut) + found.text
			}
		}
	}
	table := claim.Table{Header: []string{s.say("Element", "元件"), s.say("Value", "数值"), s.say("Limit", "限值")}}
	var elements []element
	for _, row := range page.at("rows").items() {
		e := element{Kind: row.at("element_kind").text(), Index: row.at("pandapower_index").integer(), Ranked: sort != nil}
		e.Label = s.identify(e.Kind, row.at("pandapower_index"), row.at("name"), a.ByName)
		elements, table.Rows = append(elements, e), append(table.Rows, []string{e.Label, row.at("value").String(), row.at("limit").String()})
	}
	if s.attend(elements); len(elements) > 0 && (a.Form == grammar.Value || len(elements) <= inlineRows) {
		found.tables = []claim.Table{table}
	} else if len(elements) > 0 {
		found.text += s.say(" The worst is %s, at %s against %s.", "最严重的是%s：%s，限值 %s。", table.Rows[0][0], table.Rows[0][1], table.Rows[0][2])
	}
	return found
}
