package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// sweeper reads the tables of a contingency study.
type sweeper struct {
	*session
	solution
	ask grammar.Ask
	at  state
	// only, if set, keeps the outages of lines or of transformers.
	only string
}

// sweep answers an ask over many outages.
func (s *session) sweep(a grammar.Ask, at state, run grammar.Run) finding {
	s.uses(a, selecting+"quantity")
	w := sweeper{session: s, solution: s.solve(at, run, nil), ask: a, at: at}
	of, key := &w.ask.Of, a.Subject()
	if key == "" && of.State == "" && of.Narrowed() && (of.Named() || of.At != nil) { // "the worst outage for line 5"
		key = usualMeasure(of.Kind, grammar.Worst, run)
		w.ask.Quantity = key
	}
	if of.Rank != nil && of.Rank.Nth {
		s.decline("Over many outages, ask for the worst few instead.", "对多个停运，请改问最严重的前几个。")
	}
	s.warn(w.solution, key, of.Kind)
	w.caution()
	switch {
	case of.State == "unsupplied" && (a.Quantity == "p" || of.Rank != nil):
		of.Rank = cmp.Or(of.Rank, &grammar.Rank{Order: grammar.Max})
		return w.worst("lost_load_mw", s.say("load cut off", "损失负荷"), "", "", true)
	case of.State == "unsupplied" || of.State == "islanding" || of.Kind == "island":
		return w.outages(s.say("that cut off buses", "造成母线失电"), protocol.Filter{Field: "unsupplied_bus_count", Operator: "gt", Value: 0})
	case of.State == "converged" && a.Form == grammar.Count:
		return w.outages(s.say("that converge", "收敛"), protocol.Filter{Field: "status", Operator: "ne", Value: protocol.OutageDiverged})
	case of.State == "diverged" || of.State == "converged":
		w.ask.None = a.None != (of.State == "converged")
		return w.outages(s.say("that do not converge", "不收敛"), equals("status", protocol.OutageDiverged))
	case of.State == "secure" && a.Form == grammar.Whether:
		return w.security()
	case of.State == "violated" && a.Outage && key == "" && of.Rank == nil:
		return w.outages(s.say("that cause a new violation", "造成新越限"), append(w.solved(), protocol.Filter{Field: "new_violation_count", Operator: "gt", Value: 0})...)
	case of.State != "":
		return w.breaches()
	case key == "":
		return w.ranking()
	case key == "p" && of.Kind == "ext_grid", len(of.Refs) == 1 && grammar.IsBranch(of.Kind) && slices.Contains([]string{"p", "s", "current"}, key):
		return w.decisive()
	case of.Filter != nil && of.Rank != nil && a.Form == grammar.Whether:
		return s.compared(w.ask, at, run)
	case of.Filter != nil && a.Outage && of.Rank == nil && !of.Named():
		return w.crossing(key)
	case of.Filter != nil || of.Narrowed() && (of.Rank == nil || of.Named() || of.At != nil || of.Hosting != "" || of.Level != nil || len(of.Except) > 0) || !a.Outage && of.Rank != nil && (of.Rank.Count > 1 || of.Rank.Many) && key != "loss" && of.Kind != "":
		return w.exposure(key)
	}
	return w.extremes(key)
}

// caution says which outages the figures leave out or take in.
func (w sweeper) caution() {
	told := w.ask.Of.State == "secure" && w.ask.Form == grammar.Whether // the verdict gives both counts
	if n := w.summary("non_converged_count"); n.integer() > 0 && !told {
		w.caveat(w.say("Outages that do not converge, and so have no values: %s.", "有 %s 个停运不收敛，没有结果。", n))
	}
	if n := w.summary("islanded_count"); n.integer() > 0 && !told && !slices.Contains(w.run.Options, "skip_islanding") {
		w.caveat(w.say("Outages that cut off buses, and count with what stays supplied: %s.", "有 %s 个停运造成解列，按仍带电的部分计入。", n))
	}
	if share := w.summary("coverage_percent"); share.known() && share.number() < 100 {
		w.caveat(w.say("Only %s of the pairs were solved, chosen by a DC estimate.", "仅求解了 %s 的组合（按直流估算筛选）。", share))
	}
}

func (w sweeper) solved() []protocol.Filter {
	if slices.Contains(w.run.Options, "skip_islanding") {
		return []protocol.Filter{equals("status", protocol.OutageSucceeded)}
	}
	return []protocol.Filter{{Field: "status", Operator: "ne", Value: protocol.OutageDiverged}}
}

func (w sweeper) table(name string, fields []string, filters []protocol.Filter, sort *protocol.Sort, limit int) reply {
	if name == "res_outage" {
		if fields = append(fields, "element_kind", "element_index"); w.run.Analysis == "double_contingency" {
			fields = append(fields, "second_kind", "second_index")
		}
	}
	return w.query(0, source{dataset: "result." + name, solution: &w.solution}, fields, filters, sort, limit)
}

// lost returns the element that a row of res_outage takes out.
func (w sweeper) lost(row fact) element {
	e := element{Kind: row.at("element_kind").text(), Index: row.at("element_index").integer(), Ranked: true}
	if e.Label = w.identify(e.Kind, row.at("element_index"), fact{}, false); row.at("second_index").known() {
		e.Label = w.series([]string{e.Label, w.identify(row.at("second_kind").text(), row.at("second_index"), fact{}, false)})
	}
	return e
}

// columnOf returns the column of res_outage for the extreme of a quantity, with the kind and the column of its place.
func (w sweeper) columnOf(key, kind string, high bool) (field, place, index string) {
	switch {
	case key == "loading" && high && kind == "line":
		return "max_line_loading_percent", kind, "max_line_index"
	case key == "loading" && high && kind == "trafo":
		return "max_trafo_loading_percent", kind, "max_trafo_index"
	case key == "loading" && high && (kind == "" || kind == "branch"):
		return "max_loading_percent", "", ""
	case key == "voltage" && w.run.Method != "dc" && (kind == "" || kind == "bus"):
		end := ifElse(high, "max", "min")
		return end + "_vm_pu", "bus", end + "_vm_bus"
	case key == "loss" && w.run.Method != "dc" && (kind == "" || kind == "branch"):
		return "loss_mw", "", ""
	}
	w.unavailable()
	return "", "", ""
}

func (w sweeper) unavailable() {
	w.decline("Over many outages I have the highest loading, the voltage extremes (AC only), the total losses and the load cut off. For anything else, name one outage.",
		"对多个停运，我可以给出最高负载率、电压极值（仅交流）、总损耗和损失负荷。其他量请指定一个停运元件。")
}

func (w sweeper) extremes(key string) (found finding) {
	of := &w.ask.Of
	if of.Rank == nil {
		of.Rank = &grammar.Rank{Order: grammar.Worst, Many: w.ask.Reduce == "each" || w.ask.Outage || w.run.Outages != nil && w.run.Outages.Named()}
	}
	if listed := w.run.Outages; listed != nil && len(listed.Refs) > 0 && of.Rank.Count == 0 { // a few outages are all shown
		of.Rank = &grammar.Rank{Order: of.Rank.Order, Count: len(listed.Refs)}
	}
	high := of.Rank.Order == grammar.Max || of.Rank.Order == grammar.Worst && key != "voltage"
	kinds := []string{of.Kind}
	if key == "loading" && of.Kind == "" && listLimit(w.ask) == 1 && !w.ask.Outage {
		kinds = []string{"line", "trafo"}
	}
	for _, kind := range kinds {
		field, place, index := w.columnOf(key, kind, high)
		what := strings.TrimSpace(w.say("%s %s", "%s%s", ifElse(place != "", w.kind(place), ""), w.quantity(key)))
		// A bare "N-1" is taken by some to mean lines only, so the two sorts of outage are told apart.
		sorts := []string{""}
		if w.run.Outages == nil && w.run.Analysis == "contingency" && !w.ask.Which && !w.ask.Optional && w.ask.Change == "" && w.ask.Form == grammar.Value && listLimit(w.ask) == 1 && kind != "trafo" {
			sorts = []string{"line", "trafo"}
		}
		for _, w.only = range sorts {
			found.add(w.worst(field, what, place, index, high))
		}
	}
	if key == "loss" && len(found.values) == 1 && w.ask.Change == "" {
		intact := w.systemValue(grammar.Ask{Quantity: key, Unit: w.ask.Unit}, w.at, grammar.Run{Options: slices.DeleteFunc(slices.Clone(w.run.Options), func(id string) bool { return !optionRules[id].fits("powerflow") })})
		found.text += w.say(" Against no outage, that is a change of %s.", "与无停运时相比变化 %s。", w.calculate("difference", found.values[0].value, intact.values[0].value))
	}
	if found.text == "" && !w.ask.Optional {
		w.noOutageValue()
	}
	return found
}

// worst ranks the outages by one column.
func (w sweeper) worst(field, what, place, index string, high bool) finding {
	sort := sortBy(field, high)
	filters, over := w.solved(), w.say("all outages", "各停运")
	if w.only != "" {
		filters = append(filters, protocol.Filter{Field: "element_kind", Operator: map[string]string{"line": "eq", "trafo": "ne"}[w.only], Value: "line"})
		over = w.say("%s outages", "各%s停运", w.kind(w.only))
	}
	rows := w.table("res_outage", slices.DeleteFunc([]string{field, index}, func(f string) bool { return f == "" }), filters, sort, listLimit(w.ask)).at("rows").items()
	rows = slices.DeleteFunc(rows, func(row fact) bool { return !row.at(field).known() })
	label := w.say("%s %s", "%s%s", w.extreme(high), what)
	table := claim.Table{Header: []string{w.say("Outage", "停运元件"), capital(what)}}
	var elements []element
	var found finding
	for _, row := range rows {
		e, value, where := w.lost(row), w.express(row.at(field), w.words.Quantities[cmp.Or(w.ask.Subject(), "p")].Unit, w.ask.Unit), ""
		if index != "" {
			where = w.say(", at %s", "（%s）", w.identify(place, row.at(index), fact{}, false))
		}
		elements, table.Rows = append(elements, e), append(table.Rows, []string{e.Label, value.String() + where})
		found.values = append(found.values, measured{label: label, value: value, where: w.say(" with %s out", "（%s 停运）", e.Label)})
		switch {
		case len(elements) > 1:
		case w.ask.Which && w.ask.Outage:
			found.text = w.say("The outage of %s gives the %s: %s%s.", "%s 停运时出现%s：%s%s。", e.Label, label, value, where)
		case w.ask.Which && index != "":
			found.text = w.say("%s has the %s: %s, with %s out.", "%s 出现%s：%s，发生在%s 停运时。", capital(w.identify(place, row.at(index), fact{}, false)), label, value, e.Label)
		default:
			found.text = w.say("The %s over %s is %s%s, with %s out.", "%[2]s中的%[1]s为 %[3]s%[4]s，发生在%[5]s 停运时。", label, over, value, where, e.Label)
		}
	}
	if w.attend(elements); len(rows) > 1 {
		found.add(finding{text: w.say("The table ranks the outages.", "各停运的排序见下表。"), tables: []claim.Table{table}})
	}
	return found
}

// outages lists or counts the outages that pass some filters.
func (w sweeper) outages(words string, filters ...protocol.Filter) finding {
	shown := filters[len(filters)-1].Field
	page := w.table("res_outage", []string{shown}, filters, nil, 2*pageRows)
	var elements []element
	var items []string
	for _, row := range page.at("rows").items() {
		elements, items = append(elements, w.lost(row)), append(items, w.lost(row).Label)
		if strings.HasSuffix(shown, "_percent") || strings.HasSuffix(shown, "_pu") || strings.HasSuffix(shown, "_mw") {
			items[len(items)-1] += w.say(" (%s)", "（%s）", row.at(shown))
		}
	}
	w.attend(elements)
	w.requireRatings(w.ask.Of.Filter, len(elements))
	count := page.at("row_count")
	found := w.figure(w.say("number of outages %s", "%s的停运数", words), count)
	listed := finding{text: w.say("The outages %s: %s.", "%s的停运：%s。", words, w.list(items))}
	switch {
	case w.ask.Form == grammar.Whether:
		found.verdict, found.question = w.anyOrNone(w.ask.None, count), w.say("outages %s", "%s的停运", words)
	case len(items) > 0 && (w.ask.Form != grammar.Count || w.ask.Which):
		if w.ask.Form == grammar.Count {
			found, listed = listed, found
		}
		listed.add(found)
		return listed
	}
	if len(items) > 0 && len(items) <= inlineRows {
		found.add(listed)
	}
	return found
}

// crossing finds the outages that take a quantity past a threshold.
func (w sweeper) crossing(key string) finding {
	f := w.ask.Of.Filter
	if f.High.Text != "" || f.Op == "eq" {
		w.decline("Over many outages, ask about one limit at a time.", "对多个停运，请每次只问一个限值。")
	}
	field, _, _ := w.columnOf(key, w.ask.Of.Kind, f.Op[0] == 'g')
	return w.outages(w.say("that give %s", "使%s", w.test(f)), append(w.solved(), w.tests(f, source{field: field}, false)[0]...)...)
}

// exposure gives elements' worst values over all outages.
func (w sweeper) exposure(key string) finding {
	a := w.ask
	w.keyOf(&a, w.run)
	f, rank := a.Of.Filter, a.Of.Rank
	high := key == "loading"
	if f != nil && key == "voltage" {
		high = f.Op[0] == 'g'
	} else if rank != nil && key == "voltage" {
		high = rank.Order == grammar.Max
	}
	if key != "loading" && key != "voltage" || w.run.Method == "dc" && key == "voltage" || f != nil && (f.Op == "eq" || f.Op == "within" || key == "loading" && f.Op[0] != 'g') {
		w.unavailable()
	}
	p := picked{scope: w.settle(a.Of, w.at, grammar.Run{}, key), key: key, descending: high}
	if (p.kind == "bus") != (key == "voltage") || p.kind != "bus" && !grammar.IsBranch(p.kind) {
		w.unavailable()
	}
	for _, kind := range p.tables() {
		for i, test := range w.tests(f, source{}, false) {
			high = high && f == nil || f != nil && (f.Op[0] == 'g' || i == 1)
			end := ifElse(high, "max", "min")
			c := source{kind: kind, dataset: "res_" + kind + "_worst", field: end + map[string]string{"loading": "_loading_percent", "voltage": "_vm_pu"}[key]}
			if w.size("result."+c.dataset) == 0 {
				continue
			}
			for j := range test {
				test[j].Field = c.field
			}
			sort := sortBy(c.field, high)
			page := w.table(c.dataset, []string{"index", "name", c.field, end + "_outage_kind", end + "_outage_index"}, slices.Concat(p.scope.rows[kind], test), sort, listLimit(a))
			from := len(p.rows)
			w.collect(&p, a, c, page)
			for j, r := range p.rows[from:] {
				if index := r.cells.at(end + "_outage_index"); index.known() {
					p.rows[from+j].cause = w.say(", with %s out", "（%s 停运时）", w.identify(r.cells.at(end+"_outage_kind").text(), index, fact{}, false))
				}
			}
			p.counts, p.more = append(p.counts, page.at("row_count")), p.more || rank == nil && page.at("next_offset").known()
		}
	}
	if w.requireRatings(f, len(p.rows)); f != nil {
		p.words = w.say("%s with %s after some outage", "某一停运后%[2]s 的%[1]s", p.words, w.test(f))
	}
	found := w.figure(w.say("number of %s", "%s的数量", p.words), w.matches(p))
	switch {
	case a.Form == grammar.Whether:
		found.verdict, found.question = w.anyOrNone(a.None, w.matches(p)), p.words
		if p.rows = p.rows[:min(len(p.rows), 1)]; len(p.rows) > 0 {
			found.text += w.say(" The worst is %s at %s%s.", "最严重的是%s，为 %s%s。", p.rows[0].Label, p.rows[0].value, p.rows[0].cause)
		}
	case a.Form == grammar.Count || len(p.rows) == 0:
	case len(p.rows) == 1 && f == nil:
		r := p.rows[0]
		found = finding{text: w.say("The %s %s over all outages is %s, at %s%s.", "各停运中的%s%s为 %s，位于%s%s。", w.extreme(high), w.quantity(key), r.value, r.Label, r.cause)}
	default:
		found = w.listing(a, p)
	}
	w.attend(p.elements())
	return found
}

func (w sweeper) security() finding {
	secure := w.summary("secure")
	found := finding{verdict: secure, question: w.say("N-1 secure", "满足 N-1"), text: w.say("Of %s outages, %s cause a new violation, %s cut off buses and %s do not converge. Violations before any outage: %s.",
		"共 %s 个停运，其中 %s 个造成新越限，%s 个造成解列，%s 个不收敛。基态已有 %s 处越限。",
		w.summary("outage_count"), w.summary("violating_count"), w.summary("islanded_count"), w.summary("non_converged_count"), w.summary("base_violation_count"))}
	switch {
	case w.ask.Optional:
		found.verdict = fact{}
	case !secure.known():
		w.noLimits()
	case w.ask.None:
		found.verdict = w.calculate("none", secure)
	}
	if unchecked := w.summary("unchecked_count"); unchecked.integer() > 0 {
		found.text += w.say(" Elements with no limit, which were not checked: %s.", "有 %s 个元件没有限值，未作检查。", unchecked)
	}
	return found
}

// ranking lists the outages, worst first.
func (w sweeper) ranking() finding {
	if w.ask.Form == grammar.Count {
		return w.figure(w.say("number of outages studied", "计算的停运数"), w.summary("outage_count"))
	}
	fields := []string{"status", "max_line_loading_percent", "max_trafo_loading_percent", "min_vm_pu", "new_violation_count"}
	table := claim.Table{Header: strings.Split(w.say("Outage|Status|Highest line loading|Highest transformer loading|Lowest voltage|New violations", "停运元件|状态|线路最高负载率|变压器最高负载率|最低电压|新越限数"), "|")}
	var filters []protocol.Filter
	if slices.Contains(w.run.Options, "skip_islanding") {
		filters = w.solved()
	}
	var elements []element
	for _, row := range w.table("res_outage", slices.Clone(fields), filters, &protocol.Sort{Field: "rank"}, listLimit(w.ask)).at("rows").items() {
		cells := []string{w.lost(row).Label}
		for _, field := range fields {
			cells = append(cells, row.at(field).String())
		}
		elements, table.Rows = append(elements, w.lost(row)), append(table.Rows, cells)
	}
	if w.attend(elements); len(elements) == 0 {
		w.noOutageValue()
	}
	return finding{text: w.say("The worst outage is that of %s. The table ranks them by status and by the severity of their violations.", "最严重的停运是%s。下表按状态和越限的严重程度排序。", elements[0].Label), tables: []claim.Table{table}}
}

// breaches lists the violations of the model's limits that outages cause.
func (w sweeper) breaches() finding {
	a := w.ask
	if a.Of.Rank != nil {
		a.Quantity = cmp.Or(a.Quantity, a.Of.Rank.By)
	}
	filters, _, words := w.violationFilters(a)
	if a.Of.Named() || a.Outage && a.Form == grammar.Count || a.Of.State == "secure" || strings.HasSuffix(a.Of.State, "_service") || a.Of.State == "supplied" {
		w.decline("Over many outages, ask whether the network is secure, or which violations they cause.", "对多个停运，可以问是否满足 N-1，或造成哪些越限。")
	}
	filters = append(filters, protocol.Filter{Field: "outage_index", Operator: "ne", Value: nil})
	page := w.table("res_violation", []string{"outage_kind", "outage_index", "element_kind", "element_index", "value", "limit", "existing"}, filters,
		sortBy("relative_deviation", true), min(listLimit(a), 10))
	count := page.at("row_count")
	if count.integer() == 0 && w.summary("unchecked_count").integer() > 0 {
		w.noLimits()
	}
	found := w.figure(w.say("number of %s after outages", "停运后%s的数量", words), count)
	if a.Form == grammar.Whether {
		found.verdict, found.question = w.anyOrNone(a.None, count), words
	}
	table := claim.Table{Header: strings.Split(w.say("Outage|Element|Value|Limit|Also before", "停运元件|越限元件|数值|限值|基态已越限"), "|")}
	for _, row := range page.at("rows").items() {
		table.Rows = append(table.Rows, []string{w.identify(row.at("outage_kind").text(), row.at("outage_index"), fact{}, false),
			w.identify(row.at("element_kind").text(), row.at("element_index"), fact{}, false), row.at("value").String(), row.at("limit").String(), row.at("existing").String()})
	}
	if len(table.Rows) > 0 && a.Form == grammar.Value {
		found.text, found.tables = found.text+w.say(" The worst are in the table.", "最严重的见下表。"), []claim.Table{table}
	}
	return found
}

func (w sweeper) noOutageValue() {
	w.decline("No outage gives a value for that.", "没有任何停运能给出该值。")
}
