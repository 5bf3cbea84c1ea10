package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// takeReport reads a study that has a report of its own, such as a hosting capacity.
// Its clause, and the neighbours that only add elements or numbers, are its arguments.
func (p *parser) takeReport(c *clause) *Ask {
	i := slices.IndexFunc(c.settings, func(s setting) bool { return s.axis == "analysis" && p.words.Analyses[s.value].About != "" })
	if i < 0 || slices.ContainsFunc(p.clauses[:c.at], func(o *clause) bool { return slices.Contains(o.settings, c.settings[i]) }) {
		return nil
	}
	id := c.settings[i].value
	if id == "transfer" && (p.mentioned("ptdf") || p.mentioned("lodf")) {
		return nil // "the PTDF for a transfer"
	}
	series := id == "timeseries"
	if series && slices.ContainsFunc(p.clauses, func(o *clause) bool {
		return o.stage == c.stage && slices.Contains(o.settings, setting{"analysis", "contingency"})
	}) {
		id = "series_contingency"
	} else if series && slices.ContainsFunc(p.clauses, (*clause).phased) {
		id = "series_three_phase"
	}
	about := strings.Fields(p.words.Analyses[id].About)
	ask := &Ask{Form: Report}
	for _, other := range p.clauses {
		s := other.unused()
		own := slices.Contains(other.settings, c.settings[i])
		adds := s.has(number) || s.has(filter) || !s.has(quantity) && !s.has(state) && !slices.ContainsFunc(s, func(it *item) bool { return it.by != "" })
		// A time series or a curve has values of its own, which the base case must not stand in for.
		adds = adds || series || id == "loadability"
		if own || adds && len(other.edits) == 0 && !slices.ContainsFunc(other.settings, func(s setting) bool {
			return s.axis == "analysis" && s.value != "short_circuit" && s.value != "powerflow" && (s.value != "contingency" || id != "series_contingency")
		}) {
			if series {
				takeFactors(ask, s)
			}
			p.arguments(ask, s.unused(), about)
			if left := s.unused(); len(left) > 0 && (series || own && !other.has(action) && id != "binding" && (left.has(quantity) && left[0].prep == "of" || left.has(asking))) {
				p.fail(Unread, left...) // "the sensitivity of the losses" is not a sensitivity and the losses
			}
		}
	}
	if id == "loadability" && len(ask.Arguments) > 0 && !p.saying("curve", "曲线") {
		p.fail(Unread, c.items...) // all load grows, and a bus can only be watched
	}
	if p.sweeps && id != "restoration" && id != "transfer" && id != "lodf" && id != "series_contingency" {
		p.fail(Several, c.items...)
	}
	if slices.ContainsFunc(p.clauses, func(o *clause) bool { return slices.ContainsFunc(o.items, isTrouble) }) {
		ask.Reduce = ""
	}
	ask.Runs = p.runsFor(c, false)
	for j := range ask.Runs {
		run := &ask.Runs[j]
		if run.Analysis == "short_circuit" || p.mentioned("contingency") && id == "transfer" {
			run.Options = append(run.Options, cmp.Or(run.Analysis, "contingency"))
		}
		run.Analysis, run.Outages = id, p.outages
	}
	return ask
}

// phased reports whether a clause asks for the three phases to be solved apart.
func (c *clause) phased() bool {
	return slices.ContainsFunc(c.settings, func(s setting) bool { return s.value == "three_phase" || s.value == "unbalanced" })
}

// isTrouble reports whether an item asks for what is wrong. A report's verdict says that all
// is well, so its yes would then answer the opposite question.
func isTrouble(it *item) bool {
	return it.is(state, "overloaded", "violated", "unsupplied", "diverged") || it.is(filter) || it.is(option, "unrestorable") ||
		it.is(analysis, "observability") && (strings.HasPrefix(strings.ToLower(it.Text), "un") || strings.HasPrefix(it.Text, "不"))
}

func (p *parser) arguments(ask *Ask, s items, about []string) {
	role := ""
	for i, it := range s {
		switch it.used = true; {
		case it.is(option, "boundary", "internal"):
			if role = it.Meaning; s.at(i-1).is(element) && !s.at(i+1).is(element) && len(ask.Arguments) > 0 {
				ask.Arguments[len(ask.Arguments)-1].Role, role = role, ""
			}
		case it.is(element), it.is(refer, It) && s.at(i+1).is(kind), it.is(refer, "that", "same") && s.at(i+1).is(kind), it.is(refer, It) && it.Text == "there":
			of := Selection{Kind: s.at(i + 1).Meaning, Prior: It}
			if it.is(element) {
				of = Selection{Kind: tableOf(it.refs[0].Kind), Refs: it.refs}
			} else if it.Text == "there" {
				of.Kind = "bus"
			}
			if s.at(i-1).is(action, "outage", Off) || s.at(i+1).is(action, "outage", Off) && !s.at(i+2).is(element) {
				role = "outage"
			}
			ask.Arguments, role = append(ask.Arguments, Argument{Role: cmp.Or(role, it.prep), Of: &of}), ""
		case it.is(number):
			if s[i+1:min(len(s), i+3)].has(asking, "change") || s.at(i+1).is(quantity, "voltage") && s.at(i+2).is(action, "up") {
				role = "change" // "a 2% voltage change"
			} else if s.at(i+1).is(quantity, "voltage") && s[i+1].plain() {
				role = "voltage"
			}
			ask.Arguments, role = append(ask.Arguments, Argument{Role: role, Number: &it.number}), ""
		case it.is(filter):
			role = cmp.Or(role, "limit")
			ask.Arguments = append(ask.Arguments, Argument{Role: role, Number: &it.filter.Value})
			if it.filter.High.Text != "" {
				ask.Arguments = append(ask.Arguments, Argument{Role: role, Number: &it.filter.High})
			}
		case it.is(quantity, "power_factor"), it.is(asking, "change", "up"), it.is(action, "up") && s.at(i-1).is(quantity, "voltage"), it.is(quantity, "voltage", "loading") && slices.Contains(about, it.Meaning), it.is(asking, "limit") && role == "":
			role = it.Meaning
		case it.is(kind, "line", "trafo", "branch") && (s.at(i+1).is(action, "outage", Off) || s.at(i-1).is(action, "outage")):
			p.outagesOf(it, Selection{Kind: it.Meaning})
		case it.is(kind, "load") && ask.Of.Kind == "":
			ask.Of.Kind = "load"
		case it.is(kind, "line", "trafo") && len(it.kinds) == 1 && ask.Of.Kind == "":
			ask.Of.Kind = it.Meaning
		case it.is(asking, "mean"), it.is(asking, "total") && slices.Contains(about, "capacity"), it.is(order) && it.by == "loss":
			it.used = false // no report has these
		case it.is(order) && (it.by == "" || slices.Contains(about, it.by)):
			ask.Of.Rank = &Rank{Order: it.Meaning}
		case it.is(asking, "compare"):
			ask.Change = it.Meaning
		case it.is(asking, "whether"), it.is(asking, "any") && i == 0:
			ask.Reduce = "whether"
		case it.is(unit):
			ask.Unit = it.Meaning
		case it.is(quantity, about...), it.is(kind), it.is(asking), it.is(refer, It, Them, "that", "same", "other"), it.is(relation), it.is(action, "outage", Off, On, Add, "up", "down") && (!s.has(number) || s.at(i-1).is(quantity, "voltage")),
			it.is(state, "overloaded", "violated", "unsupplied", "diverged", "secure"), it.is(option, "unity_pf", "constant_pf"):
		case it.is(negation, "without", "not") && (s[i:].has(state) || s[i:].has(filter)): // "without overloading a line"
		default:
			it.used = false
		}
	}
}

// reportsIn reports whether a clause names a study with a report, or the outage of an LODF.
func (p *parser) reportsIn(c *clause) bool {
	return slices.ContainsFunc(c.settings, func(s setting) bool { return s.axis == "analysis" && p.words.Analyses[s.value].About != "" }) ||
		p.mentioned("lodf") && c.has(action, "outage", Off)
}
