package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/calc"
	"capstone/kernel/claim"
)

// inlineRows is the most rows that a sentence lists. More go in a table.
const inlineRows = 4

// namedRows is the most elements that the sentence before a table names.
const namedRows = 10

// value answers with a quantity, or with the elements that a selection picks.
func (s *session) value(a grammar.Ask, at state, run grammar.Run) finding {
	of, q := a.Of, s.words.Quantities[a.Quantity]
	whole := !of.Named() && of.Rank == nil && a.Reduce != "each" && !a.Which
	switch {
	case subjectOf(a) == "voltage_drop":
		return s.drop(a, at, run)
	case of.Between && (a.Side == "first" || a.Side == "" && isFlow(a.Quantity, of.Kind)):
		return s.directed(a, at, run)
	case a.Quantity == "generation" && whole && of.At == nil && of.Filter == nil && (of.Kind == "" || of.Kind == "gen"), a.Quantity == "p" && whole && of.Kind == "gen" && !of.Narrowed() && a.Reduce == "total":
		return s.generation(a, at, run)
	case q.Describes("system") && whole && !of.Narrowed() && a.Reduce != "mean" && (of.Kind == "" || of.Kind == "branch" || !q.Adds || of.Kind == "gen"):
		return s.systemValue(a, at, run)
	case a.Quantity != "" && (a.Reduce == "mean" || a.Reduce == "total" && q.Adds || q.Adds && whole && of.Filter == nil && !isFlow(a.Quantity, of.Kind) && of.Kind != "bus" && (of.Kind != "gen" || of.At != nil || !of.All)):
		return s.reduced(a, at, run)
	case of.Kind == "" && !of.Named() && of.Rank != nil && (of.Rank.By == "loading" || of.Rank.By == "" && of.Rank.Order == grammar.Worst && run.Analysis != "short_circuit"):
		var found finding
		for _, kind := range []string{"line", "trafo"} {
			if a.Of.Kind = kind; s.count(at, kind).integer() > 0 && (kind == "line" || a.Change == "") {
				focus := s.Focus
				if found.add(s.value(a, at, run), s.say(" ", "")); kind == "trafo" && len(found.values) > 1 && found.values[0].value.number() >= found.values[1].value.number() {
					s.Focus = focus
				}
			}
		}
		return found
	case a.Quantity != "" && whole && !of.Narrowed() && !of.All && !q.Adds && (a.Quantity == "loading" || a.Quantity == "ikss") && of.Kind == "":
		a.Of.Rank, a.Quantity = &grammar.Rank{Order: grammar.Worst, By: a.Quantity}, ""
		return s.value(a, at, run)
	}
	p := s.pick(a, at, run)
	s.attend(p.elements())
	if len(p.rows) == 0 && of.Filter != nil || len(p.rows) == 0 && p.key == "" {
		return finding{text: s.say("There are %s %s.", "%[2]s有 %[1]s 个。", s.matches(p), p.words)}
	} else if len(p.rows) == 0 && a.Optional {
		return finding{}
	} else if len(p.rows) == 0 {
		s.decline("This network has no %s with a %s.", "该网络中没有具有%[2]s的%[1]s。", p.words, s.quantity(p.key))
	}
	found := s.present(a, p)
	if e := p.rows[0].element; of.Rank != nil && len(p.rows) == 1 && e.Kind != "bus" && len(busesOf(e.Kind)) == 1 {
		bus := s.busesAt(e, at, a.ByName)
		if s.attend(bus); a.ByBus {
			found.text = s.say("It is at %s. ", "位于%s。", bus[0].Label) + found.text
		} else {
			found.text += s.say(" It is at %s.", "它接在%s。", bus[0].Label)
			s.attend([]element{e})
		}
	}
	if of.Kind == "gen" && !of.Narrowed() && (p.key == "p" || p.key == "q") && s.count(at, "ext_grid").integer() > 0 && run.Analysis != "" {
		found.add(s.reduced(grammar.Ask{Quantity: p.key, Unit: a.Unit, Of: grammar.Selection{Kind: "ext_grid"}}, at, run), s.say(" ", ""))
	}
	if id := strings.Replace(a.Quantity, "generation", "p", 1); id != "" && id != p.key { // picked by one quantity, and asked for another
		other := grammar.Ask{Form: grammar.Value, Quantity: id, Unit: a.Unit, Side: a.Side, Phases: a.Phases, Of: grammar.Selection{Prior: grammar.Them}, Reduce: "each"}
		asked := s.value(other, at, run)
		asked.add(finding{text: found.text, tables: found.tables}, s.say(" ", ""))
		return asked
	}
	return found
}

// drop gives the voltage at a branch's first end less that at its other.
func (s *session) drop(a grammar.Ask, at state, run grammar.Run) finding {
	a.Quantity, a.Side = "voltage", "both"
	var ends finding
	if a.Of.Named() && a.Of.Rank == nil && a.Of.Filter == nil {
		ends = s.value(a, at, run)
	}
	if len(ends.values) != 2 {
		s.decline("Across which line or transformer? Name one.", "请指明一条线路或一台变压器。")
	}
	found := s.figure(s.quantity("voltage_drop"), s.calculate("difference", "", ends.values[0].value, ends.values[1].value))
	found.text += s.say(" ", "") + ends.text
	return found
}

// directed gives a flow between two buses as it leaves the first, whichever end of the branch that is.
func (s *session) directed(a grammar.Ask, at state, run grammar.Run) (found finding) {
	first := s.resolve(*a.Of.At, at, run, "")[0]
	for _, e := range s.resolve(a.Of, at, run, "") {
		a.Of, a.Side = grammar.Selection{Kind: e.Kind, Refs: []grammar.Ref{{Kind: e.Kind, Index: e.Index}}}, "from"
		if a.Quantity == "loading" {
			a.Side = ""
		} else if s.busesAt(e, at, false)[0].Index != first.Index {
			a.Side = "to"
		}
		found.add(s.value(a, at, run), s.say(" ", ""))
	}
	return found
}

// matches returns how many rows a pick matched.
func (s *session) matches(p picked) fact {
	if len(p.counts) == 0 {
		s.decline("This network has no %s.", "该网络中没有%s。", s.kinds(p.kind))
	}
	return s.total(p.counts...)
}

// shown returns a row's value in the unit asked for.
func (s *session) shown(a grammar.Ask, key string, r row) fact {
	return s.express(r.value, s.unitOf(key, r.value.pointer), a.Unit)
}

func (s *session) withPart(words, part string) string {
	if part == "" {
		return words
	}
	return s.say("%s %s", "%[2]s%[1]s", words, part)
}

// present words the rows of a pick, leading with what was asked.
func (s *session) present(a grammar.Ask, p picked) (found finding) {
	first, what := p.rows[0], s.quantity(p.key)
	switch {
	case a.Of.Rank != nil && len(p.rows) == 1:
		value, label := s.shown(a, p.key, first), s.say("%[1]s %[2]s %[3]s", "%[2]s%[1]s%[3]s", s.extreme(p.descending), s.kind(first.Kind), what)
		if a.Of.At != nil || a.Of.Hosting != "" || a.Of.Level != nil || len(a.Of.Except) > 0 || a.Of.Named() {
			label = s.say("%[1]s %[3]s of the %[2]s", "%[2]s中的%[1]s%[3]s", s.extreme(p.descending), p.words, what)
		}
		label = s.withPart(label, map[bool]string{true: first.part}[len(a.Phases) == 1 || a.Side != ""])
		place := first.Label + map[bool]string{true: s.say(", ", "，") + first.part}[first.part != "" && len(a.Phases) != 1 && a.Side == ""]
		if found.text = s.say("The %s is %s, at %s.", "%s为 %s，位于%s。", label, value, place); a.Which {
			found.text = s.say("%s has the %s: %s.", "%s 具有%s：%s。", capital(place), label, value)
		}
		found.values = []measured{{label, value, s.say(" at %s", "（%s）", place)}}
	case a.Of.Rank == nil && a.Of.Filter == nil && p.key != "" && len(p.rows) <= inlineRows && !a.Which:
		for _, r := range p.rows {
			found.add(s.statement(a, p, r), s.say(" ", ""))
		}
	default:
		found = s.listing(a, p)
	}
	return found
}

// statement gives one value of one element.
func (s *session) statement(a grammar.Ask, p picked, r row) finding {
	what := s.withPart(s.quantity(p.key), r.part)
	if !r.value.known() {
		s.decline("There is no %s for %s: it is out of service, has no supply, or lacks the data.", "%[2]s 没有%[1]s：它可能已停运、失电，或缺少数据。", what, r.Label)
	}
	value, label := s.shown(a, p.key, r), s.say("%s of %s", "%[2]s 的%[1]s", what, r.Label)
	if !r.Given { // its identifier is a claim, and the value must be the first
		return finding{text: s.say("The %s is %s for %s.", "%s为 %s（%s）。", what, value, r.Label), values: []measured{{what, value, s.say(" for %s", "（%s）", r.Label)}}}
	}
	return finding{text: s.say("The %s is %s.", "%s为 %s。", label, value), values: []measured{{label, value, ""}}}
}

// listing gives many rows: in the sentence if they are few, and else in a table.
func (s *session) listing(a grammar.Ask, p picked) (found finding) {
	title := s.say("The %s", "%s", p.words)
	if a.Of.Rank != nil {
		title = s.say("The %s with the %s %s", "%[3]s%[2]s的%[1]s", p.words, s.extreme(p.descending), s.quantity(p.key))
	}
	if len(p.rows) <= 2 || p.key == "" {
		var items []string
		for _, r := range p.rows {
			item := r.Label
			if p.key != "" {
				item = s.withPart(s.say("%s at %s", "%s 为 %s", item, s.shown(a, p.key, r)), r.part) + r.cause
			}
			items = append(items, item)
		}
		found.text = s.say("%s: %s.", "%s：%s。", title, strings.Join(items, s.say("; ", "；")))
	} else {
		table := claim.Table{Header: []string{s.say("Element", "元件"), capital(s.quantity(p.key))}}
		for _, r := range p.rows {
			table.Rows = append(table.Rows, []string{s.withPart(r.Label, r.part), s.shown(a, p.key, r).String() + r.cause})
		}
		found.text, found.tables = s.say("%s are in the table.", "%s见下表。", title), []claim.Table{table}
		if elements := p.elements(); len(elements) <= namedRows && (a.Of.Rank != nil || a.Of.Filter != nil) {
			found.text = s.say("%s: %s.", "%s：%s。", title, s.list(labels(elements)))
		}
	}
	if p.more {
		found.text += s.say(" There are %s in all; only the first are listed.", "共 %s 个，仅列出前面的一部分。", s.matches(p))
	}
	return found
}

// systemValue gives a figure of the whole network, from an analysis's summary.
func (s *session) systemValue(a grammar.Ask, at state, run grammar.Run) finding {
	q, field := s.words.Quantities[a.Quantity], ""
	for from := range strings.FieldsSeq(s.words.Analyses[cmp.Or(run.Analysis, "powerflow")].Sources) {
		field = cmp.Or(field, q.Column(from, "system"))
	}
	if field == "" || len(a.Phases) > 0 || a.Side != "" {
		s.decline("I have no %s for %s from this study (%s).", "该分析（%[3]s）不提供%[2]s的%[1]s。", s.quantity(a.Quantity), s.say("the network", "全网"), s.analysisName(run))
	}
	value := s.solveFor(a.Quantity, at, run, scope{}).summary(field)
	if !value.known() {
		s.decline("This study (%s) gives no %s.", "该分析（%s）没有给出%s。", s.analysisName(run), s.quantity(a.Quantity))
	}
	label := s.quantity(a.Quantity)
	if q.Adds {
		label = s.say("total %s of lines and transformers", "线路和变压器的总%s", label)
	}
	found := s.figure(label, s.express(value, q.Unit, a.Unit))
	if a.Of.Kind == "branch" && run.Analysis != "three_phase" {
		for _, a.Of.Kind = range []string{"line", "trafo"} {
			if s.count(at, a.Of.Kind).integer() > 0 {
				found.add(s.reduced(a, at, run), s.say(" ", ""))
			}
		}
	}
	return found
}

func (s *session) figure(label string, value fact) finding {
	return finding{text: s.say("The %s is %s.", "%s为 %s。", label, value), values: []measured{{label: label, value: value}}}
}

// aggregate returns the sum or the mean of a column.
func (s *session) aggregate(at state, c source, filters []protocol.Filter, operation string) fact {
	in := protocol.Aggregation{Selection: protocol.Selection{Dataset: c.dataset, Filters: filters}, Metrics: []protocol.Metric{{Field: c.field, Operation: operation, Alias: "value"}}}
	if c.solution == nil {
		return s.call("model.aggregate", protocol.ModelAggregation{InContext: s.context(at), Aggregation: in}).at("rows", 0, "value")
	}
	return s.call("result.aggregate", protocol.ResultAggregation{OfResult: c.solution.of(), Aggregation: in}).at("rows", 0, "value")
}

// reduced gives the total or the mean of a quantity over a selection.
func (s *session) reduced(a grammar.Ask, at state, run grammar.Run) finding {
	id := a.Quantity
	if id == "generation" {
		id = "p"
	}
	if a.Of.Filter != nil || a.Of.Rank != nil || a.Of.State == "overloaded" {
		elements := s.resolve(a.Of, at, run, id)
		s.attend(elements)
		a.Of = grammar.Selection{Prior: grammar.Them}
	}
	s.keyOf(&a, run)
	sc := s.settle(a.Of, at, run, id)
	operation, words := "sum", s.say("total", "总")
	if a.Reduce == "mean" {
		operation, words = "avg", s.say("mean", "平均")
	}
	var parts []fact
	var last source
	var phases []string
	for _, kind := range sc.tables() {
		if n := s.count(at, kind, sc.rows[kind]...).integer(); n == 0 {
			continue
		} else if n == 1 && len(sc.rows) == 1 && kind == "ext_grid" {
			words, sc.words = "", s.say("the external grid (slack)", "外部电网（平衡机）")
		}
		for _, last = range s.sources(a, id, kind, at, run, sc) {
			if parts = append(parts, s.aggregate(at, last, sc.rows[kind], operation)); last.part != "" {
				phases = append(phases, s.withPart(s.express(parts[len(parts)-1], s.unitOf(id, last.field), a.Unit).String(), last.part))
			}
		}
	}
	switch {
	case len(parts) == 0:
		s.decline("This network has no %s.", "该网络中没有%s。", sc.words)
	case len(parts) > 1 && (operation == "avg" || a.Side == "both"), slices.ContainsFunc(parts, func(f fact) bool { return !f.known() }):
		s.decline("I cannot give one %s %s for the %s.", "无法给出%[3]s的%[1]s%[2]s。", words, s.quantity(id), sc.words)
	}
	s.attend(sc.buses)
	unit := s.unitOf(id, last.field)
	label := strings.TrimSpace(s.say("%s %s of %s", "%[3]s的%[1]s%[2]s", words, s.withPart(s.quantity(id), map[bool]string{true: last.part}[len(parts) == 1]), sc.words))
	found := s.figure(label, s.express(s.total(parts...), unit, a.Unit))
	if len(phases) > 1 {
		found.text += s.say(" That is %s.", "其中%s。", s.series(phases))
	}
	if entered, scaled := strings.CutPrefix(last.field, "scaled_"); scaled && len(parts) == 1 {
		last.field = entered
		if nominal := s.aggregate(at, last, sc.rows[last.kind], operation); nominal.number() != parts[0].number() {
			found.text += s.say(" That is with scaling and service state applied; as entered it is %s.", "该值已计入缩放系数和投运状态；按录入值为 %s。", s.express(nominal, unit, a.Unit))
		}
	}
	return found
}

// generation gives what is generated. The slack is in a table of its own, so the parts are given too.
func (s *session) generation(a grammar.Ask, at state, run grammar.Run) finding {
	run.Analysis = cmp.Or(run.Analysis, "powerflow")
	var parts []fact
	var words []string
	for _, kind := range []string{"gen", "sgen", "ext_grid"} {
		if s.count(at, kind).integer() > 0 || kind == a.Of.Kind {
			sum := fact{}
			for _, c := range s.sources(a, "p", kind, at, run, scope{}) {
				if sum = s.aggregate(at, c, nil, "sum"); c.part != "" {
					s.decline("Ask for the power of the slack or of the loads, phase by phase.", "三相潮流请分别询问平衡机或负荷各相的功率。")
				}
			}
			parts, words = append(parts, sum), append(words, s.say("%s from %s", "%[2]s %[1]s", s.express(sum, "MW", a.Unit), s.kinds(kind)))
		}
	}
	all := s.express(s.total(parts...), "MW", a.Unit)
	if a.Of.Kind == "gen" {
		found := s.figure(s.say("total active power of the generators, without the slack,", "发电机（不含平衡机）的总有功出力"), s.express(parts[0], "MW", a.Unit))
		if len(parts) > 1 {
			found.text += s.say(" With %s, all sources give %s.", "加上%s，全部电源共 %s。", s.series(words[1:]), all)
		}
		return found
	}
	found := s.figure(s.say("total generation", "总发电出力"), all)
	found.text += s.say(" It is made up of %s.", "其中%s。", s.series(words))
	return found
}

// counted answers "how many".
func (s *session) counted(a grammar.Ask, at state, run grammar.Run) finding {
	of := a.Of
	if of.Filter == nil && of.State != "overloaded" {
		if of.Kind == "" || of.Rank != nil {
			s.decline("How many of what? Name a kind of element.", "请指明要统计哪类元件。")
		}
		sc := s.settle(of, at, run, "")
		var counts []fact
		var parts []string
		for _, kind := range sc.tables() {
			counts = append(counts, s.count(at, kind, sc.rows[kind]...))
			parts = append(parts, s.say("%s %s", "%[2]s %[1]s", counts[len(counts)-1], s.kinds(kind)))
		}
		found := s.figure(s.say("number of %s", "%s的数量", sc.words), s.total(counts...))
		if len(counts) > 1 {
			found.text += s.say(" That is %s.", "其中%s。", s.series(parts))
		}
		if other := map[string]string{"gen": "ext_grid", "trafo": "trafo3w", "branch": "trafo3w"}[of.Kind]; other != "" && !of.Narrowed() && s.count(at, other).integer() > 0 {
			found.text += s.say(" Not counted in that: %s, of which there are %s.", "另有%s %s 个，未计入。", s.kinds(other), s.count(at, other))
		}
		return found
	}
	a.Quantity = ""
	p := s.pick(a, at, run)
	if len(p.rows) > 0 && p.rows[0].part != "" && run.Analysis == "three_phase" && len(a.Phases) != 1 {
		s.decline("In which phase? Each has its own count.", "请指明是哪一相，各相的数量不同。")
	}
	s.attend(p.elements())
	found := s.figure(s.say("number of %s", "%s的数量", p.words), s.matches(p))
	if n := len(p.rows); n > 0 && (n <= inlineRows || a.Which) {
		found.add(s.listing(a, p), s.say(" ", ""))
	}
	return found
}

// whether answers yes or no about a selection, or about one figure.
func (s *session) whether(a grammar.Ask, at state, run grammar.Run) finding {
	f := a.Of.Filter
	if f != nil && (f.Op == "eq" || a.Of.Rank != nil || !a.Of.Named() && !a.None && (a.Reduce == "total" || a.Reduce == "mean" || s.words.Quantities[f.Quantity].Describes("system") && a.Of.Kind == "" || f.Quantity == "generation" && a.Of.Kind == "")) {
		return s.compared(a, at, run)
	}
	a.Quantity = ""
	p := s.pick(a, at, run)
	s.attend(p.elements())
	count := s.matches(p)
	found := finding{verdict: s.calculate(map[bool]string{true: "none", false: "any"}[a.None], "", count)}
	found.question = s.say("%s %s", "%s%s", map[bool]string{true: s.say("no", "没有"), false: s.say("any", "存在")}[a.None], p.words)
	switch {
	case a.Of.Named() && f != nil:
		plain := a
		plain.Form, plain.Quantity, plain.Of.Filter, plain.Reduce = grammar.Value, f.Quantity, nil, "each"
		found.text = s.value(plain, at, run).text
	case a.Of.Named():
		found.text = s.say("The number of them that are so is %s.", "其中符合条件的有 %s 个。", count)
	case len(p.rows) > 0 && len(p.rows) <= inlineRows:
		found.add(s.listing(a, p), "")
	default:
		found.text = s.figure(s.say("number of %s", "%s的数量", p.words), count).text
		if f != nil && f.High.Text == "" && p.key != "p" && p.key != "q" {
			focus, nearest := s.Focus, grammar.Ask{Form: grammar.Value, Of: a.Of, Phases: a.Phases, Side: a.Side, Optional: true}
			nearest.Of.Filter, nearest.Of.Rank = nil, &grammar.Rank{Order: map[byte]string{'g': grammar.Max, 'l': grammar.Min}[f.Op[0]], By: f.Quantity}
			found.add(finding{text: s.value(nearest, at, run).text}, s.say(" ", ""))
			s.Focus = focus
		}
	}
	return found
}

// compared tests one figure against a number of the question: "are the losses above 50 MW?"
func (s *session) compared(a grammar.Ask, at state, run grammar.Run) finding {
	f := a.Of.Filter
	a.Form, a.Of.Filter = grammar.Value, nil
	if a.Of.Rank == nil {
		a.Quantity = f.Quantity
	}
	found := s.find(a, at, run)
	if len(found.values) == 0 || f.High.Text != "" || a.None || len(found.values) > 1 && a.Of.Rank == nil && a.Of.Kind != "branch" {
		s.decline("I can compare one value with one number. Ask for the values instead.", "只能把一个值与一个数比较，请改为直接询问数值。")
	}
	value := found.values[0]
	for _, other := range found.values[1:] {
		if a.Of.Rank != nil && (other.value.number() > value.value.number()) == (a.Of.Rank.Order != grammar.Min) {
			value = other
		}
	}
	found.verdict = s.call(calc.ID, calc.Arguments{Operation: f.Op, Operands: []calc.Operand{value.value.operand(), {Quoted: &f.Value.Value, Unit: f.Value.Unit}}}).at("value")
	found.question = s.test(f)
	return found
}
