package planner

import (
	"cmp"
	"path"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// inlineRows is the most rows that a sentence lists. More go in a table.
const inlineRows = 4

// namedRows is the most elements that the sentence before a table names.
const namedRows = 10

// value answers with a quantity, or with the elements that a selection picks.
func (s *session) value(a grammar.Ask, at state, run grammar.Run) finding {
	if a.Of.Named() && a.Of.Rank == nil && a.Of.Filter == nil && a.Quantity != "" {
		a.Which = false // "which voltage has bus 3?"
	}
	of, q := a.Of, s.words.Quantities[a.Quantity]
	whole := !of.Named() && of.Rank == nil && a.Reduce != "each" && !a.Which
	switch {
	case a.ShareOf != "":
		return s.share(a, at, run)
	case a.Direction:
		return s.direction(a, at, run)
	case a.Reduce == "spread":
		return s.spread(a, at, run)
	case a.Reduce == "total" && whole && (a.Quantity == "s" || a.Quantity == "power_factor") && of.Kind != "ext_grid" && of.Kind != "":
		s.decline("That does not add up over elements. Ask for their total active and reactive power.", "该量不能逐个相加，请改问它们的总有功和总无功。")
	case q.In["context"] != "":
		return s.networkValue(a, at)
	case q.In["costs"] != "":
		return s.costCurves(a, at, run)
	case a.Quantity == "rated_voltage" && of.Kind == "" && !of.Narrowed() && !isStatistic(a.Reduce) && a.Side == "":
		return s.voltageLevels(a, at)
	case strings.HasSuffix(a.Quantity, "_drop") && (len(of.Refs) == 1 || of.Prior == grammar.It) && of.Rank == nil && of.Filter == nil, a.Subject() == "voltage_kv_drop":
		return s.drop(a, at, run)
	case of.Between && (a.Side == "first" || a.Side == "" && isFlow(a.Quantity, of.Kind)), len(of.Refs) == 1 && of.At != nil && a.Side == "" && isFlow(a.Quantity, of.Kind):
		return s.directed(a, at, run)
	case a.Quantity == "generation" && whole && of.At == nil && of.Filter == nil && (of.Kind == "" || of.Kind == "gen"), a.Quantity == "p" && whole && of.Kind == "gen" && !of.Narrowed() && a.Reduce == "total":
		return s.generation(a, at, run)
	case q.Describes("system") && whole && !of.Narrowed() && !isStatistic(a.Reduce) && (of.Kind == "" || of.Kind == "branch" || !q.Adds || of.Kind == "gen"):
		return s.systemValue(a, at, run)
	case a.Quantity != "" && (isStatistic(a.Reduce) || a.Reduce == "total" && q.Adds || q.Adds && whole && of.Filter == nil && !isFlow(a.Quantity, of.Kind) && of.Kind != "bus" && (of.Kind != "gen" || of.At != nil || !of.All)):
		return s.reduced(a, at, run)
	case of.Kind == "" && !of.Named() && of.Rank != nil && (of.Rank.By == "loading" || of.Rank.By == "" && of.Rank.Order == grammar.Worst && run.Analysis != "short_circuit"):
		var found finding
		for _, kind := range []string{"line", "trafo"} {
			if a.Of.Kind = kind; s.count(at, kind).integer() > 0 && (kind == "line" || a.Change == "") {
				focus := s.Focus
				if found.add(s.value(a, at, run)); kind == "trafo" && len(found.values) > 1 && found.values[0].value.number() >= found.values[1].value.number() {
					s.Focus = focus
				}
			}
		}
		return found
	case a.Quantity != "" && whole && !of.Narrowed() && !of.All && !q.Adds && (a.Quantity == "loading" || a.Quantity == "ikss" || strings.HasPrefix(a.Quantity, "voltage_sag")) && of.Kind == "":
		a.Of.Rank, a.Quantity = &grammar.Rank{Order: grammar.Worst, By: a.Quantity}, ""
		return s.value(a, at, run)
	}
	p := s.pick(a, at, run)
	if p.key == "" && !of.Narrowed() && !of.All && of.Kind == "bus" && len(p.rows) > inlineRows { // "which bus is it?"
		s.decline("Which of the %s do you mean? Say what sets it apart, such as the lowest voltage.", "请说明指的是哪个%s，例如电压最低的那个。", p.words)
	}
	s.attend(p.elements())
	if len(p.rows) == 0 && of.Kind == "trafo" && len(p.buses) == 1 && p.key == "" {
		if found := s.feeder(p.buses[0], at); found.text != "" {
			return found
		} else if s.questionMatches("feed|fed|suppl|供|带|馈") {
			s.decline("No transformer is at %s, and I trace its supply only in a radial network. Ask for the path from it to the slack bus.",
				"%s 处没有变压器，而我只能在辐射状网络中追溯电源。请改问它到平衡节点的路径。", p.buses[0].Label)
		}
	}
	if len(p.rows) == 0 && of.Filter != nil && of.Named() && of.Rank == nil {
		a.Form = grammar.Whether // "by how much is line 3 overloaded?"
		return finding{text: s.whether(a, at, run).text}
	} else if len(p.rows) == 0 && of.Filter != nil || len(p.rows) == 0 && p.key == "" {
		return finding{text: s.say("There are %s %s.", "%[2]s有 %[1]s 个。", s.matches(p), p.words)}
	} else if len(p.rows) == 0 && a.Optional {
		return finding{}
	} else if len(p.rows) == 0 {
		s.blameBaseVoltage(p.key)
		s.decline("This network has no %s with a %s.", "该网络中没有具有%[2]s的%[1]s。", p.words, s.quantity(p.key))
	}
	found := s.present(a, p)
	s.noteIdle(a, p, at)
	s.beside(&found, a, p, at, run)
	if _, numeric := p.rows[0].value.value.(float64); numeric && p.key != "" && len(p.rows) > inlineRows && of.Rank == nil && of.Filter == nil && !of.Named() {
		focus, extreme := s.Focus, a // a bare table gets a finding to lead it
		extreme.Quantity, extreme.Which, extreme.Of.Kind, extreme.Of.Rank = "", false, cmp.Or(of.Kind, p.kind), &grammar.Rank{Order: grammar.Worst, By: p.key}
		found.text, s.Focus = s.value(extreme, at, run).text+s.say(" ", "")+found.text, focus
	}
	s.locate(&found, a, p, at, run)
	if of.Kind == "gen" && !of.Narrowed() && (p.key == "p" || p.key == "q") && s.count(at, "ext_grid").integer() > 0 && run.Analysis != "" {
		found.add(s.reduced(grammar.Ask{Quantity: p.key, Unit: a.Unit, Of: grammar.Selection{Kind: "ext_grid"}}, at, run))
	}
	if id := strings.Replace(a.Quantity, "generation", "p", 1); id != "" && id != strings.TrimPrefix(p.key, "phase_") && id != p.key { // picked by one quantity, and asked for another
		other := grammar.Ask{Form: grammar.Value, Quantity: id, Unit: a.Unit, Side: a.Side, Phases: a.Phases, Of: grammar.Selection{Prior: grammar.Them}, Reduce: "each"}
		asked := s.value(other, at, run)
		asked.add(finding{text: found.text, tables: found.tables})
		return asked
	}
	return found
}

// directed gives a flow between two buses as it leaves the first, whichever end of the branch that is.
func (s *session) directed(a grammar.Ask, at state, run grammar.Run) (found finding) {
	first := s.resolve(*a.Of.At, at, run, "")[0]
	for _, e := range s.resolve(a.Of, at, run, "") {
		a.Of, a.Side = selectionOf(e), "from"
		if a.Quantity == "loading" {
			a.Side = ""
		} else if s.busesAt(e, at, false)[0].Index != first.Index {
			a.Side = "to"
		}
		found.add(s.value(a, at, run))
	}
	if v := found.values; len(v) > 1 && v[0].flow {
		var flows []fact
		for _, one := range v {
			flows = append(flows, one.value)
		}
		found.add(finding{text: s.say("Together they carry %s.", "合计 %s。", s.total(flows...))})
	}
	return found
}

// matches returns how many rows a pick matched.
func (s *session) matches(p picked) fact {
	if len(p.counts) == 0 {
		s.hasNo(s.kinds(p.kind))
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
		value, label := s.shown(a, p.key, first), s.say("%[1]s %[2]s %[3]s", "%[2]s%[1]s%[3]s", p.nth+s.extreme(p.descending), s.kind(first.Kind), what)
		if len(p.named) == 1 { // its phases or ends
			label = s.say("%s %s", "%s%s", s.extreme(p.descending), what)
		} else if a.Of.At != nil || a.Of.Hosting != "" || a.Of.Level != nil || a.Of.Construction != "" || len(a.Of.Except) > 0 || a.Of.Named() {
			label = s.say("%[1]s %[3]s of %[2]s", "%[2]s中的%[1]s%[3]s", p.nth+s.extreme(p.descending), ifElse(a.Of.Named(), "", s.say("the ", ""))+p.words, what)
		}
		label = s.withPart(label, ifElse(len(a.Phases) == 1 || a.Side != "", first.part, ""))
		place := first.Label + ifElse(first.part != "" && len(a.Phases) != 1 && a.Side == "", s.say(", ", "，")+first.part, "")
		if found.text = s.say("The %s is %s, at %s.", "%s为 %s，位于%s。", label, value, place); a.Which {
			found.text = s.say("%s has the %s: %s.", "%s 的%s，为 %s。", capital(place)+ifElse(place != first.Label, s.say(",", ""), ""), s.own([2]string{strings.Replace(label, s.kind(first.Kind)+" "+what, what, 1), what + p.nth + s.extreme(p.descending)}), value)
		}
		found.values = []measured{{label: label, value: value, where: s.say(" at %s", "（%s）", place), flow: isFlow(p.key, first.Kind)}}
	case a.Of.Rank == nil && a.Of.Filter == nil && p.key != "" && len(p.rows) <= inlineRows && !a.Which:
		for _, r := range p.rows {
			found.add(s.statement(a, p, r))
			if entered := r.cells.at(strings.TrimPrefix(path.Base(r.value.pointer), "scaled_")); entered.known() && entered.value != r.value.value {
				found.text += s.asEntered(s.shown(a, p.key, row{value: entered}))
			}
		}
	default:
		found = s.listing(a, p)
	}
	return found
}

// statement gives one value of one element.
func (s *session) statement(a grammar.Ask, p picked, r row) finding {
	what := s.withPart(s.quantity(p.key), r.part)
	if !r.value.known() && a.Optional {
		return finding{}
	} else if !r.value.known() {
		s.blameBaseVoltage(p.key)
		s.decline("There is no %s for %s: it is out of service, has no supply, or lacks the data.", "%[2]s 没有%[1]s：它可能已停运、失电，或缺少数据。", what, r.Label)
	}
	value, label := s.shown(a, p.key, r), s.say("%s of %s", "%[2]s 的%[1]s", what, r.Label)
	one := measured{label: label, value: value, flow: isFlow(p.key, r.Kind), owner: s.identify(r.Kind, r.cells.at("index"), r.cells.at("name"), a.ByName)}
	if !r.Given { // its identifier is a claim, and the value must be the first
		one.label, one.where = what, s.say(" for %s", "（%s）", r.Label)
		return finding{text: s.say("The %s is %s for %s.", "%s为 %s（%s）。", what, value, r.Label), values: []measured{one}}
	}
	return finding{text: s.say("The %s is %s.", "%s为 %s。", label, value), values: []measured{one}}
}

// listing gives many rows: in the sentence if they are few, and else in a table.
func (s *session) listing(a grammar.Ask, p picked) (found finding) {
	title := s.say("The %s", "%s", p.words)
	if a.Of.Rank != nil {
		title = s.say("The %s with the %s %s", "%[3]s%[2]s的%[1]s", p.words, s.extreme(p.descending), s.quantity(p.key))
	}
	if f := a.Of.Filter; f != nil && f.Value.Text == "" && f.Quantity != "loading" && len(p.rows) <= namedRows { // a state, whose margin was not asked for
		p.key = ""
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
		if a.Of.Rank == nil && a.Of.Filter == nil {
			found.text = s.say("The table has the %s of each.", "各自的%s见下表。", s.quantity(p.key))
		}
		if elements := p.elements(); len(elements) <= namedRows && (a.Of.Rank != nil || a.Of.Filter != nil) {
			found.text = s.say("%s: %s.", "%s：%s。", title, s.list(labels(elements)))
		}
	}
	if p.more {
		found.text += s.firstOf(s.matches(p))
	}
	return found
}

func (s *session) firstOf(count fact) string {
	return s.say(" There are %s in all; only the first are listed.", "共 %s 个，仅列出前面的一部分。", count)
}

// locate adds where a few loads or sources are, and for a bare list how large they are.
func (s *session) locate(found *finding, a grammar.Ask, p picked, at state, run grammar.Run) {
	elements := p.elements()
	if p.kind == "bus" || len(p.tables()) > 1 || len(busesOf(p.kind)) > 1 || len(elements) > ifElse(a.ByBus, maxFocus, namedRows) {
		return
	}
	switch size := map[string]string{"load": "p", "gen": "p", "sgen": "p", "shunt": "q"}[p.kind]; {
	case p.kind == "switch" && p.key == "":
		for _, e := range elements {
			found.add(finding{text: s.switchPlace(e, s.busesAt(e, at, a.ByName)[0], at)})
		}
	case size != "" && p.key == "":
		other := s.value(grammar.Ask{Quantity: size, Of: grammar.Selection{Prior: grammar.Them}, Reduce: "each", Optional: true}, at, run)
		found.add(finding{text: other.text, tables: other.tables})
	case a.Of.Rank != nil || a.ByBus || a.ByName && p.kind == "ext_grid":
		buses := s.hosts(elements, at, a.ByName)
		place := s.say("It is at %s.", "位于%s。", buses[0].Label)
		if len(buses) > 1 {
			place = s.say("They are at %s.", "依次位于%s。", s.list(labels(buses)))
		}
		if s.attend(buses); a.ByBus {
			found.text = place + s.say(" ", "") + found.text
		} else {
			found.text += s.say(" ", "") + place
			s.attend(elements)
		}
	}
}
