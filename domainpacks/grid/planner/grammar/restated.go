package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// restated settles the words that only repeat or introduce what the rest of the question says.
func (p *parser) restated(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	opens := i == 0 || before.is(mark) || before.is(link) || before.is(network)
	switch {
	case it.is(state, "islanding") && it.says("split") && opens && slices.ContainsFunc(s[i+1:min(len(s), i+4)], func(x *item) bool { return x.is(quantity, "loss", "reactive_loss") }):
		it.used = true // "split the losses into …"
	case it.is(action) && strings.HasSuffix(it.Text, "前后") && opens && (s[:i].has(action) || len(p.edited) > 0 && !s[i+1:].has(action) && !it.is(action, Off)):
		it.used = true // "接入…，给出接入前后的电压"
	case it.is(action, "up", "down") && next.is(quantity, "cost") && next.Start == it.Start && before.is(unit, "percent"):
		it.Class = unknown // no edit makes a generator "10% dearer"
	}
}

// consumedInBranch reports whether the question is about the power that branches use up, which is their loss.
func (p *parser) consumedInBranch(s items) bool {
	text := strings.ToLower(p.text)
	consumes := slices.ContainsFunc([]string{"consum", "absorb", "消耗", "吸收"}, func(verb string) bool { return strings.Contains(text, verb) })
	other := func(it *item) bool { return isSubject(it) && !IsBranch(it.Meaning) || it.is(side) || it.is(action) }
	return consumes && slices.ContainsFunc(s, isSubject) && !slices.ContainsFunc(s, other)
}

// asLoss turns an ask for power into one for the loss of that power.
func asLoss(a *Ask) {
	loss := func(id string) string {
		return cmp.Or(map[string]string{"p": "loss", "q": "reactive_loss"}[id], id)
	}
	if a.Quantity = loss(a.Quantity); a.Of.Rank != nil {
		a.Of.Rank.By = loss(a.Of.Rank.By)
	}
	if a.Of.Filter != nil {
		a.Of.Filter.Quantity = loss(a.Of.Filter.Quantity)
	}
}

// statedLimit reads the "lower voltage limit of 0.92 pu" that a question about violations brings with it.
func (p *parser) statedLimit(s items, i int) {
	it, value := s[i], s.at(i+1)
	if !it.is(quantity, "min_voltage", "max_voltage") || !value.is(number) || value.number.Unit != "p.u." || s.at(i-1).is(action) || s.has(element) {
		return
	}
	if s.has(state, "violated", "undervoltage", "overvoltage") && (value.number.Value < 1) == (it.Meaning == "min_voltage") {
		it.Class, it.Meaning = asking, "limit"
	}
}

// ifTripped reads "which lines split the system if they trip?" as "which line outages split the system?".
func (p *parser) ifTripped(s items, i int) {
	verb, after := s.at(i+1), s.at(i+2)
	k := s[:i].index(kind)
	if !s[i].is(link, "if", "when") || s[i].chinese() || !verb.is(action, "outage", Off) || k < 1 || !IsBranch(s[k].Meaning) || !s[k-1].is(asking, "which", "count") || s.has(element) {
		return
	}
	if i+2 < len(s) && !after.is(mark) && !after.is(asking, "each") {
		return
	}
	s[i].used, verb.Meaning, verb.gap = true, "outage", false
	after.used = after.is(asking, "each")
	copy(s[k+2:i+2], s[k+1:i+1])
	s[k+1] = verb
}
