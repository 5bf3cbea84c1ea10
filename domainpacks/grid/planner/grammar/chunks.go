package grammar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// chunk joins the small phrases that always belong together.
func (p *parser) chunk(s items) items {
	passes := []func(items, int){
		// Words with several meanings.
		p.jargon, p.restated, p.homonym, p.chineseIndex,
		// Numbers, networks and elements.
		p.measure, p.pairs, p.impedance, p.plus,
		p.mention,
		p.span, p.reference, p.place, p.numberFirst,
		p.likeLastOutage,
		// Limits and extremes.
		p.shareUnit, p.opfLimit, p.threshold, p.sameBand, p.ownLimit,
		p.absorption, p.locative, p.band,
		p.bothBounds, p.caseOfFault, p.derived, p.superlative, p.statedLimit,
		// Words that depend on the phrases around them.
		p.parenthesis, p.coordinate, p.bothPowers, p.terminal, p.headCount,
		p.bridges, p.ifTripped, p.lossOf, p.skipping,
		p.demonstrative,
	}
	for _, pass := range passes {
		for i, it := range s {
			if !it.used {
				pass(s, i)
			}
		}
		s = s.unused()
	}
	return s
}

// neverSized lists the units that make "bus 29 pu" an element and a unit rather than a size.
var neverSized = map[string][]string{"bus": {"p.u.", "MW", "Mvar", "kA", "degree"}, "line": {"percent", "MW", "kW", "Mvar", "kvar", "p.u.", "A", "kA"}, "trafo": {"percent", "MW", "kW", "Mvar", "kvar", "A", "kA"}}

// measure joins a number and its unit.
func (p *parser) measure(s items, i int) {
	it, before, after := s[i], s.at(i-1), s.at(i+1)
	if !it.is(number) {
		return
	}
	cross := func(x *item) bool { return x.is(quantity, "x") && strings.EqualFold(x.Text, "x") && !x.used }
	switch {
	case after.is(unit) && it.whole() && it.plain() && (before.is(tag) || !before.Plural && slices.Contains(neverSized[before.Meaning], after.Meaning) && before.is(kind) && (it.number.Value != 1 || after.Meaning == "percent") && !s.at(i+2).is(compare, "gt_after", "lt_after")):
	case after.is(unit) && after.plain():
		it.number.Unit = after.Meaning
		it.absorb(after)
	case cross(after) && after.Start == it.End:
		it.number.Unit = "times"
		it.absorb(after)
	case before.used:
	case before.is(unit, "percent") && before.chinese(), before.is(unit, "times"), cross(before) && it.prep == "":
		it.number.Unit = map[bool]string{true: "percent", false: "times"}[before.Meaning == "percent"]
		it.absorb(before)
	}
	if it.number.Unit != "" {
		it.number.Text = strings.TrimPrefix(p.text[it.Start:it.End], "by ") // of "by a third"
	}
	if it.Meaning == "0" && it.Text != "0" && !it.chinese() { // from a phrase such as "absorbing vars"
		it.number.Text = "zero"
	}
}

// joins reports whether an item can stand between the members of a list.
func joins(it *item) bool { return it.is(link, "and") || it.is(mark, ",") }

// shareUnit gives "110/20 kV" and "0.95 to 1.05 pu" their unit twice.
func (p *parser) shareUnit(s items, i int) {
	if !s[i].is(number) || s[i].number.Unit != "" {
		return
	}
	j := i + 1
	for ; joins(s.at(j)) || s.at(j).is(mark, "~") || s.at(j).is(number) && s.at(j).number.Unit == ""; j++ {
	}
	if next := s.at(j); next.is(number) && (next.plain() && j > i+1 || next.prep == "to") && !s.at(i-1).is(quantity, "rx", "xr", "power_factor", "scaling") {
		s[i].number.Unit = next.number.Unit
	}
}

// threshold reads "above 80%", "80%以上" and "outside 0.95 to 1.05 pu".
func (p *parser) threshold(s items, i int) {
	it := s[i]
	if !it.is(number) {
		return
	}
	if sign := s.at(i - 1); sign.is(compare, "about") && it.number.Unit == "percent" { // of the rated voltage
		n := it.number
		it.Class, it.filter = filter, &Filter{Op: "within", Value: Number{1 - n.Value/100, "p.u.", "-" + n.Text}, High: Number{1 + n.Value/100, "p.u.", "+" + n.Text}}
		if side := s.at(i - 2); side.is(compare, "within", "outside", "gt") {
			it.filter.Op = strings.Replace(side.Meaning, "gt", "outside", 1)
			it.absorb(side)
		}
		if after := s.at(i + 1); after.is(compare, "within_after", "outside_after") {
			it.filter.Op = strings.TrimSuffix(after.Meaning, "_after")
			it.absorb(after)
		}
		it.absorb(sign)
		return
	}
	f, end := Filter{Value: it.number}, i+1
	j := end
	if s.at(j).is(mark, "~") || s.at(j).is(link, "and") {
		j++
	}
	if high := s.at(j); high.is(number) && (j > end || high.prep == "to") && high.number.Unit == it.number.Unit && high.number.Value > it.number.Value {
		if j == end || s[end].is(mark) || it.prep == "between" || s.at(j+1).is(compare) || s.at(i-1).is(compare, "within", "outside") ||
			(s.at(i-1).is(asking, "limit") || s.at(j+1).is(asking, "limit")) && it.number.Value < 1 && high.number.Value > 1 {
			f.High, end = high.number, j+1
		}
	}
	start := i - 1
	for s.at(start).is(asking, "limit") || s.at(start).is(quantity) && s.at(start-1).is(compare) {
		start--
	}
	parts := slices.Clone(s[i+1 : end])
	if before := s.at(start); before.is(compare) && !strings.HasSuffix(before.Meaning, "_after") && !before.used {
		f.Op, parts = before.Meaning, append(parts, before)
	}
	if after := s.at(end); after.is(compare) && strings.HasSuffix(after.Meaning, "_after") {
		if parts = append(parts, after); f.Op == "" || after.Meaning == "outside_after" {
			f.Op = strings.TrimSuffix(after.Meaning, "_after")
		}
	}
	ranged := f.High.Text != ""
	if f.Op == "" && ranged && (it.prep == "between" || it.number.Unit == "p.u." && it.prep != "from" || s.at(end).is(asking, "limit") || s.at(i-1).is(asking, "limit")) {
		f.Op = "within"
	}
	if f.Op == "within" && it.number.Unit == "hop" {
		f.Op = "lte"
	}
	if f.Op == "gt" && ranged {
		f.Op = "outside" // "beyond 0.95 to 1.05"
	}
	if f.Op != "" && ranged == (f.Op == "within" || f.Op == "outside") {
		it.Class, it.filter = filter, &f
		it.absorb(parts...)
	}
}

// superlative ties an order to the quantity that it ranks.
func (p *parser) superlative(s items, i int) {
	it := s[i]
	if !it.is(order) || it.by != "" {
		return
	}
	for j, count := range s {
		before := j == i-1 && it.prep == "" || j < i && count.the && s[j+1].is(kind) && s.at(j+2).is(action, "outage") // "the three line outages with the highest …"
		count.counts = count.counts || count.whole() && (before || j == i+1 && count.plain())
	}
	if it.is(order, Listed) {
		return
	}
	j := i + 1
	for ; !s.at(j).is(element) && slices.Contains([]class{kind, unit, phase, letter, option, analysis, method, side, order}, s.at(j).Class) || s.at(j).is(asking, "total", "limit") || s.at(j).is(state, "in_service") || s.at(j).whole() && j == i+1; j++ {
	}
	after, before := s.at(j), s.at(i-1)
	if before.is(unit) {
		before = s.at(i - 2)
	}
	// "the output of the largest generator" ranks by size, and "负载率最高的线路" by loading.
	owner := s.at(i+1).is(kind) && (it.prep == "of" || it.prep == "at" || it.prep == "from")
	var by *item
	switch next := s.at(i + 1); {
	case next.is(unit, "MW", "kW", "Mvar", "kvar", "A", "kA", "p.u.") && next.plain() && !after.is(quantity) && !after.is(asking, "limit") && !before.is(quantity) && !s.at(i+2).is(asking, "limit"): // "the most MW"
		it.by = byUnit[base(next.Meaning)]
		return
	case before.is(quantity) && !before.used && it.chinese() && it.prep == "":
		by = before
	case after.is(quantity) && !after.used:
		by = after
	case before.is(quantity) && !before.used && !owner:
		by = before
	default:
		return
	}
	it.by, by.used = by.Meaning, true
	if by == before {
		it.prep, it.Start = by.prep, by.Start
	} else if j == i+1 {
		it.End, it.tight = by.End, true
	}
	it.Plural = by.Plural
	if by.Text == "loaded" || strings.HasSuffix(by.Text, " loaded") || by == before || by.prep == "by" {
		it.names = true
	}
	// "maximum voltage limit" is a quantity of its own.
	for _, limit := range []*item{s.at(j + 1), s.at(j - 1), s.at(i + 1)} {
		if bound := p.bound(it); bound != "" && limit.is(asking, "limit") && limit.plain() {
			it.Class, it.Meaning, it.by, limit.used = quantity, bound, "", true
		}
	}
	// So is a maximum that is summed.
	summed := s.at(i-1).is(asking, "total") && s.at(i-1).says("sum", "total", "combined") || s.at(j+1).is(asking, "total") && s.at(j+1).chinese()
	if bound := p.bound(it); summed && p.words.Quantities[bound].Adds && s.has(kind, "gen", "sgen") {
		it.Class, it.Meaning, it.by = quantity, bound, ""
	}
}

// bound returns the quantity that "maximum X" is when said of one element.
func (p *parser) bound(it *item) string {
	q := p.words.Quantities[it.by]
	return map[string]string{Max: q.Max, Min: q.Min}[it.Meaning]
}

// coordinate joins "lines and transformers" and "load buses".
func (p *parser) coordinate(s items, i int) {
	it := s[i]
	if !it.is(kind) {
		return
	}
	if next := s.at(i + 1); next.is(kind, "bus") && next.plain() && it.is(kind, "load", "gen", "sgen") && !it.Plural {
		next.host = it.Meaning
		next.absorb(it)
		return
	}
	for j := i + 1; joins(s.at(j)); j += 2 {
		if s.at(j+1).is(link, "and") {
			j++
		}
		next, beyond := s.at(j+1), s.at(j+2)
		opens := !s.at(i-1).is(quantity) && !s.at(i-1).is(asking) && !s.at(i-1).is(action)
		opens = opens || s.at(i-1).is(asking, "total") && beyond.is(quantity, "loss", "reactive_loss") && IsBranch(it.Meaning) // "total line and transformer losses"
		opens = opens || s.at(i-1).is(action, "up", "down", Scale) && beyond.is(number)                                        // "raise loads and generators by 10%"
		continues := beyond.is(quantity) || beyond.is(order) || beyond.is(action) || beyond.is(number) || beyond.is(negation) || beyond.is(asking, "index", "name")
		if next.is(kind, "bus") && it.host != next.host && it.is(kind, "bus") {
			p.fail(Several, it, next) // "PV buses and PQ buses"
		}
		if !next.is(kind) || next.verb || continues && (!opens || s[j].is(mark) || beyond.is(asking)) || s[j].is(mark) && !joins(beyond) {
			return
		}
		it.kinds = append(it.kinds, next.Meaning)
		it.absorb(s[i+1 : j+2]...)
	}
}

// band joins "below 0.95 or above 1.05 pu" into one filter.
func (p *parser) band(s items, i int) {
	low, high := s[i], s.at(i+2)
	if !low.is(filter) || !joins(s.at(i+1)) || !high.is(filter) || low.filter.Op[0] == high.filter.Op[0] || low.filter.High.Text+high.filter.High.Text != "" {
		return
	}
	a, b := *low.filter, *high.filter
	if a.Value.Unit != b.Value.Unit && a.Value.Unit != "" {
		return
	}
	if a.Value.Unit = b.Value.Unit; a.Value.Value > b.Value.Value {
		a, b = b, a
	}
	low.filter = &Filter{Op: map[byte]string{'l': "outside", 'g': "within"}[a.Op[0]], Value: a.Value, High: b.Value}
	low.absorb(s[i+1], high)
}

// skipping reads "ignoring outages that split the network" and "造成解列的不计".
func (p *parser) skipping(s items, i int) {
	step := map[string]int{"except": 1, "except_after": -1}[s[i].Meaning]
	if !s[i].is(negation) || step == 0 {
		return
	}
	var parts, pending items
	for j := i + step; ; j += step {
		it := s.at(j)
		if pending = append(pending, it); it.is(state, "islanding", "unsupplied", "diverged") || it.is(kind, "island") {
			parts, pending = append(parts, pending...), nil
		} else if len(parts) > 0 && len(pending) == 1 && (it.is(action, "outage", Off) || it.is(analysis, "contingency") || it.is(kind)) {
			parts, pending = append(parts, it), nil
		} else if !it.is(action, "outage", Off) && !it.is(analysis, "contingency") && !it.is(refer) && !it.is(kind) && !it.is(asking, "which", "any") && !it.is(link, "and", "with") {
			break
		}
	}
	if parts.has(state, "islanding", "unsupplied") || parts.has(kind, "island") {
		s[i].Class, s[i].Meaning = option, "skip_islanding"
		s[i].absorb(parts...)
	} else if len(parts) > 0 { // outages that diverge are always left out
		s[i].absorb(append(parts, s[i])...)
	}
}

// demonstrative keeps the "that" of "that line", and drops any other.
func (p *parser) demonstrative(s items, i int) {
	it, next := s[i], s.at(i+1)
	points := next.plain() && (next.is(kind) || next.is(refer, It) || next.is(action, "outage") && !next.Plural && next.says("outage"))
	if it.is(refer, Them) && next.is(kind) && next.prep == "of" && it.says("those") { // "those of the lines"
		it.used = true
	}
	if it.is(refer, "that") && !points || it.is(refer, It) && it.chinese() && (next.is(network) || next.is(kind) && s.at(i-1).is(order) || next.is(element) || next.gap && len(it.Text) == 3 && it.Text != "它") ||
		it.is(refer, It) && it.Text == "one" && (next.is(kind) || next.is(quantity, "parallel")) {
		it.used, next.gap, next.an = true, true, next.an || it.Text == "one"
		next.prep = cmp.Or(next.prep, it.prep)
	}
}

// locative drops the words that compare only when a number follows: "N-1 over lines",
// and the "before" of "before rerunning the power flow".
func (p *parser) locative(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.is(compare) && slices.Contains([]string{"over", "under", "within", "inside", "处于"}, strings.ToLower(it.Text)) && !next.is(number) && !next.is(asking, "limit") && !next.is(quantity) {
		it.used, next.prep = true, cmp.Or(next.prep, "at")
	}
	if before := s.at(i - 1); it.is(compare, "within_after") && (before.is(element) || before.is(kind)) {
		it.used, before.prep = true, "between"
	} else if it.is(refer, "before") && it.chinese() && before.is(element) {
		p.fail(Unread, before, it) // "线路9停运前" hides an edit
	}
	if it.is(refer, "before") && strings.EqualFold(it.Text, "before") && next.gap && next.is(analysis) {
		it.used = true
	}
}

// lossOf tells "the loss of line 5: which lines overload?" from "the loss of line 5 in MW".
func (p *parser) lossOf(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.is(quantity, "loss") || !strings.EqualFold(it.Text, "loss") || next.prep != "of" || !isSubject(next) && !next.is(order) && !next.is(asking, "any", "each") {
		return
	}
	asked := slices.ContainsFunc(s, func(x *item) bool {
		return x != it && x != next && (x.is(quantity) || x.is(order) || x.is(state) || x.is(filter) || x.is(analysis, "contingency"))
	})
	if s.at(i-1).is(link, "when", "with") || asked && !s.at(i-1).is(link, "and") && !s.at(i+2).is(link, "and") && !s.at(i+2).is(unit) {
		it.Class, it.Meaning = action, "outage"
	}
}

// impedance reads "0.2 + j0.08 ohm/km" as "r 0.2 ohm/km, x 0.08 ohm/km".
func (p *parser) impedance(s items, i int) {
	r, plus, j, x := s[i], s.at(i+1), s.at(i+2), s.at(i+3)
	if r.is(number) && plus.is(mark, "+") && j.is(quantity, "x") && x.is(number) && strings.HasPrefix(x.number.Unit, "ohm") {
		*plus = *r
		plus.number.Unit, plus.prep, plus.gap = x.number.Unit, "", false
		r.Class, r.Meaning = quantity, "r"
	}
}

// homonym settles "the current loading", and "the voltage level" of a solved network.
func (p *parser) homonym(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.is(quantity, "current") && strings.EqualFold(it.Text, "current") && next.plain() && !next.says("flows") && (next.is(quantity) || next.is(order) || next.is(analysis) || next.is(asking, "total") || next.is(kind) && !s.at(i+2).whole()) {
		it.used, next.prep, next.gap = true, it.prep, it.gap
	}
	switch before := s.at(i - 1); {
	case it.is(quantity, "c") && before.is(unit, "Mvar", "kvar"): // "0.5Mvar电容"
		it.Class, it.Meaning, it.kinds = kind, "capacitor", []string{"capacitor"}
	case it.is(quantity, "p") && strings.HasPrefix(it.Text, "flow") && before.is(quantity, "current", "ikss"):
		it.used = true
	case it.is(quantity, "loading") && it.Text == "重载" && !s.has(compare): // utilities differ on where it starts
		it.Class = unknown
	case it.is(state, "secure") && i == 0 && strings.EqualFold(it.Text, "ok") && len(s) > 1 && !next.is(mark, "?"): // "OK, and the losses?"
		it.used = true
	case it.is(negation, "except_after") && next.is(kind) && (before.is(mark) || !before.is(kind) && !before.is(state) && !before.is(number)): // "不算线路"
		it.Meaning = "except"
	case it.is(asking, "why") && s.has(state, "diverged"):
		it.Class, it.Meaning = analysis, "diagnosis"
	case it.is(asking, "why"):
		it.Class = unknown
	case it.is(analysis, "short_circuit") && (s.has(analysis, "restoration") || it.says("fault") && s.has(state, "unsupplied")):
		it.Class, it.Meaning = action, "outage"
	case it.is(negation, "without") && (next.is(state, "overloaded", "violated") || next.is(asking, "any")) && s.has(state, "secure"): // "survive it without overloads"
		survives := s[s.index(state, "secure")]
		survives.Class, survives.Meaning, it.Class, it.Meaning = asking, "whether", asking, "none"
	}
	if next.is(order) && (it.is(ordinal) || it.is(unit, "s") && strings.EqualFold(it.Text, "second")) {
		next.nth, _ = strconv.Atoi(strings.Replace(it.Meaning, "s", "2", 1))
		next.absorb(it)
	}
	if it.is(quantity, "rated_voltage") && strings.Contains(it.Text, "level") && (s.has(analysis) || s.has(order) || s.has(unit, "p.u.") || s.has(action)) {
		it.Meaning = "voltage"
	}
}
