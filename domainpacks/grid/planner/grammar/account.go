package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// ledger is everything that a study mentions.
type ledger struct {
	refs       []Ref
	quantities []string
	// changes is set if it asks for a change, verdict for a yes or no, and prior if it refers back.
	changes, verdict, prior bool
	// open is set if the study has a part whose words are read by other rules.
	open bool
}

func (l *ledger) selection(of *Selection) {
	if of == nil {
		return
	}
	l.refs = slices.Concat(l.refs, of.Refs, of.Except)
	l.prior = l.prior || of.Prior != ""
	if of.Rank != nil {
		l.quantities = append(l.quantities, of.Rank.By)
	}
	if of.Filter != nil {
		l.quantities = append(l.quantities, of.Filter.Quantity)
	}
	l.selection(of.At)
}

func (l *ledger) ask(a *Ask) {
	l.selection(&a.Of)
	l.quantities = append(l.quantities, a.Quantity)
	l.changes = l.changes || a.Change != ""
	l.verdict = l.verdict || a.Form == Whether && (!a.Optional || a.Of.State == "secure") || a.Reduce == "whether" || a.Direction || cmp.Or(a.Change, a.Moves) != ""
	l.open = l.open || a.Form == Report
	for _, argument := range a.Arguments {
		l.selection(argument.Of)
	}
	for _, run := range a.Runs {
		l.selection(run.Outages)
	}
}

func newLedger(study *Study) *ledger {
	l := &ledger{open: study.Described != nil, verdict: study.Contest != ""}
	for _, step := range study.Steps {
		if step.Ask != nil {
			l.ask(step.Ask)
		}
		if step.If != nil {
			l.ask(step.If.Ask)
		}
		if step.Edit != nil {
			l.selection(&step.Edit.Target)
			for _, setting := range step.Edit.Settings {
				l.quantities = append(l.quantities, setting.Quantity)
			}
		}
	}
	return l
}

// account is the last check, and independent of the rules that made the study: an element, a computed
// quantity, a pronoun or a call for a verdict that is nowhere in the study was swallowed by one of them.
func (p *parser) account(s items) {
	l := newLedger(&p.study)
	if l.open {
		return
	}
	summary := slices.ContainsFunc(p.study.Steps, func(step Step) bool { return step.Ask != nil && step.Ask.Optional })
	for i, it := range s {
		var found bool
		switch {
		case it.is(element):
			found = !slices.ContainsFunc(it.refs, func(ref Ref) bool {
				return !slices.ContainsFunc(l.refs, func(r Ref) bool { return r.Index == ref.Index && r.Name == ref.Name })
			})
		case it.is(quantity, "loss", "reactive_loss", "angle", "cost", "price", "unbalance", "ip", "ith", "ib"):
			found = slices.ContainsFunc(l.quantities, func(id string) bool { return slices.Contains(strings.Split(id, "_"), it.Meaning) || id == it.Meaning })
		case it.is(asking, "whether"):
			if !l.verdict && !p.wantsNoVerdict(s, it) {
				before, after := clauseOf(s, i)
				p.fail(NoVerdict, slices.Concat(before, items{it}, after)...)
			}
			continue
		case p.pointsAtLastTurn(s, i):
			found = l.prior || p.repeats
		case it.is(asking, "with_slack"):
			found = !p.hasEdits() || slices.ContainsFunc(p.frames, func(f *frame) bool { return f.has(kind, "gen") || f.has(quantity, "generation") })
		case it.is(asking, "change", "up", "down"):
			found = l.changes || len(p.study.Networks) > 1
		case it.is(asking, "count", "amount"), it.is(unit):
			found = !summary || len(p.previous) > 0
		case it.is(action, "outage"):
			found = p.hasEdits() || p.sweeps || p.faults || len(p.previous) > 0
		default:
			continue
		}
		if !found {
			p.fail(Unread, it)
		}
	}
}

// pointsAtLastTurn reports whether the item at i is a pronoun that only the last turn can explain.
// "It" may stand for nothing and "its" for the network, so they count only after an outage was found.
func (p *parser) pointsAtLastTurn(s items, i int) bool {
	place := s[i].Text == "there" && s.at(i-1).is(kind, "load") || s.at(i-1).is(relation, "feeds") && s.at(i-2).is(kind) // "the load there", "the line feeding it"
	earlier := slices.ContainsFunc(s[:i], func(it *item) bool {
		return it.is(element) || it.is(order) || !place && (it.is(kind) || it.is(quantity))
	})
	return s[i].is(refer, It, Them) && !earlier && len(p.previous) > 0 && len(p.study.Networks) == 0 && ifElse(possessive(s[i]), s[i].Meaning == It && p.previous[0].Outage, s[i].Meaning == Them || place)
}

// wantsNoVerdict reports whether the opening of a yes-or-no question leads on to another, as in "are there any,
// and which?", or is a request, as in "do the same" and 能帮我算一下吗. One that a pattern wrote has no text.
func (p *parser) wantsNoVerdict(s items, opener *item) bool {
	return opener.End == opener.Start || p.saying("do the same") || opener.chinese() && p.saying("帮", "一下", "能把", "给我", "告诉") ||
		slices.ContainsFunc(s, func(it *item) bool { return it.is(asking, "which", "count", "amount", "index", "name", "details") })
}
