package planner

import (
	"cmp"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

// share gives a total as a percentage of the load, of the generation, or of the same over the whole network.
func (s *session) share(a grammar.Ask, at state, run grammar.Run) finding {
	id := a.Subject()
	whole := map[string]grammar.Ask{
		"generation":  {Quantity: "generation"},
		"load":        {Quantity: "p", Of: grammar.Selection{Kind: "load"}},
		grammar.Whole: {Quantity: id, Reduce: "total"},
	}[a.ShareOf]
	q := s.words.Quantities[id]
	if a.ShareOf == grammar.Whole && !q.Describes("system") {
		whole.Of.Kind = a.Of.Kind
	}
	if !q.Adds || a.ShareOf != grammar.Whole && q.Unit != "MW" || isFlow(id, a.Of.Kind) && (a.ShareOf == grammar.Whole || !a.Of.Named()) {
		s.decline("Only an active power, a loss, a length or a count can be given as a share.", "只有有功功率、损耗、长度或数量可以表示为比例。")
	}
	a.Quantity, a.ShareOf, a.Unit, a.Reduce, a.Which, run.Analysis = id, "", "", "total", false, cmp.Or(run.Analysis, "powerflow")
	return s.percentage(s.value(a, at, run), s.value(whole, at, run))
}

func (s *session) percentage(part, all finding) finding {
	if len(part.values) == 0 || len(all.values) == 0 {
		s.decline("A share needs one total on each side. Ask for the values instead.", "比例需要分子、分母各有一个合计值，请改为直接询问数值。")
	}
	found := s.figure(s.say("share", "比例"), s.calculate("percent_of", part.values[0].value, all.values[0].value))
	found.text += s.say(" %s %s", "%s%s", part.text, all.text)
	found.tables = part.tables
	return found
}

// spread gives the highest value less the lowest.
func (s *session) spread(a grammar.Ask, at state, run grammar.Run) finding {
	if a.Quantity == "" || a.Of.Rank != nil {
		s.decline("The spread of which quantity?", "请指明是哪个量的极差。")
	}
	var ends [2]finding
	id := a.Quantity
	if a.Of.Kind == "" && !a.Of.Named() {
		a.Of.Kind = s.usualKind(id, run)
	}
	for i, order := range []string{grammar.Max, grammar.Min} {
		a.Quantity, a.Reduce, a.Which, a.Of.Rank = "", "", false, &grammar.Rank{Order: order, By: id}
		ends[i] = s.value(a, at, run)
	}
	if len(ends[0].values) == 0 {
		return ends[0]
	}
	found := s.figure(s.say("spread of the %s", "%s的极差", s.quantity(id)), s.calculate("difference", ends[0].values[0].value, ends[1].values[0].value))
	found.text += s.say(" %s %s", "%s%s", ends[0].text, ends[1].text)
	return found
}

// drop gives the voltage or its angle at a branch's first end less that at its other.
func (s *session) drop(a grammar.Ask, at state, run grammar.Run) finding {
	id := a.Quantity
	a.Quantity, a.Side, a.Which = strings.TrimSuffix(id, "_drop"), "both", false
	ends := s.value(a, at, run)
	if len(ends.values) != 2 {
		s.decline("Across which line or transformer? Name one.", "请指明一条线路或一台变压器。")
	}
	found := s.figure(s.quantity(id), s.calculate("difference", ends.values[0].value, ends.values[1].value))
	found.text += s.say(" ", "") + ends.text
	return found
}

// direction says which way a power flows along a branch, or whether a source gives or takes it.
func (s *session) direction(a grammar.Ask, at state, run grammar.Run) (found finding) {
	if a.Quantity != "p" && a.Quantity != "q" || !a.Of.Narrowed() && a.Of.Kind != "ext_grid" && a.Of.Kind != "" {
		s.decline("I can give the direction of active or reactive power, for the elements that you name.", "我可以给出指定元件的有功或无功功率方向。")
	}
	if a.Reduce == "whether" {
		a.Direction, a.Reduce = false, ""
		found = s.directed(a, at, run)
		flow := found.values[0].value
		found.verdict = s.calculate("any", s.total(flow, s.calculate("abs", flow))) // it is above zero
		found.text = s.direction(grammar.Ask{Quantity: a.Quantity, Unit: a.Unit, Of: a.Of}, at, run).text
		return found
	}
	if a.Of.Kind == "" && !a.Of.Named() {
		a.Of.Kind = "ext_grid"
	}
	elements := s.resolve(a.Of, at, run, a.Quantity)
	if len(elements) > inlineRows {
		s.tooMany(a.Of.Kind)
	}
	for _, e := range elements {
		s.attend([]element{e})
		one := s.value(grammar.Ask{Quantity: a.Quantity, Unit: a.Unit, Of: grammar.Selection{Kind: e.Kind, Prior: grammar.It}, Reduce: "each"}, at, run)
		value, what := one.values[0].value, s.quantity(a.Quantity)
		size, gives := s.calculate("abs", value), value.number() > 0 == (e.Kind == "gen" || e.Kind == "sgen" || e.Kind == "ext_grid")
		var text string
		switch {
		case grammar.IsBranch(e.Kind):
			buses := s.busesAt(e, at, a.ByName)
			if value.number() < 0 {
				buses[0], buses[1] = buses[1], buses[0]
			}
			text = s.say("%s of %s flows from %s to %s.", "%s %s从%s 流向%s。", size, what, buses[0].Label, buses[1].Label)
		case e.Kind == "ext_grid" && gives:
			text = s.say("The slack supplies %s: the network imports %s.", "平衡机发出 %s：网络从外部电网输入%s。", size, what)
		case e.Kind == "ext_grid":
			text = s.say("The slack absorbs %s: the network exports %s.", "平衡机吸收 %s：网络向外部电网倒送%s。", size, what)
		case gives:
			text = s.say("It produces %s.", "它发出 %s。", size)
		default:
			text = s.say("It absorbs %s.", "它吸收 %s。", size)
		}
		if value.number() != 0 {
			one.text = text + s.say(" ", "") + one.text
		}
		found.add(one)
	}
	return found
}

// bothPowers answers about a source's limits for its active and then its reactive power.
func (s *session) bothPowers(a grammar.Ask, at state, run grammar.Run) (found finding) {
	var broken []fact
	for _, id := range []string{"p_margin", "q_margin"} {
		one := a
		one.None, one.Of.Filter = false, &grammar.Filter{Quantity: id, Op: a.Of.Filter.Op}
		if id == "p_margin" || run.Method != "dc" {
			part := s.find(one, at, run)
			broken, found.question = append(broken, part.verdict), part.question
			found.add(part)
		}
	}
	if a.Form == grammar.Whether {
		found.verdict = s.anyOrNone(a.None, broken...)
	}
	return found
}

// byConstruction answers for two sets of lines in turn.
func (s *session) byConstruction(a grammar.Ask, at state, run grammar.Run) (found finding) {
	constructions := []string{grammar.Overhead, grammar.Cable}
	if a.Of.Construction == grammar.CableAndAll {
		constructions = []string{grammar.Cable, ""}
	}
	for _, a.Of.Construction = range constructions {
		found.add(s.find(a, at, run))
	}
	return found
}

// beside adds the quantity that a derived one is read with, such as the loading with the headroom.
func (s *session) beside(found *finding, a grammar.Ask, p picked, at state, run grammar.Run) {
	id := s.words.Quantities[p.key].With
	if id == "" || id == a.Quantity || len(p.rows) > namedRows || a.Unit == "ohm/km" {
		return
	}
	with := grammar.Ask{Quantity: id, Of: grammar.Selection{Prior: grammar.Them}, Reduce: "each", Optional: true}
	if id == "rated_voltage" {
		with.Side = "both"
	}
	if other := s.value(with, at, run); other.text != "" {
		found.add(finding{text: other.text, tables: other.tables})
	}
}
