package grammar

import (
	"slices"
	"strings"
)

// ledger is everything that a study mentions.
type ledger struct {
	refs       []Ref
	quantities []string
	changes    bool
	// open is set if the study has a part whose words are read by other rules.
	open bool
}

func (l *ledger) selection(of *Selection) {
	if of == nil {
		return
	}
	l.refs = slices.Concat(l.refs, of.Refs, of.Except)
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
	l.open = l.open || a.Form == Report
	for _, argument := range a.Arguments {
		l.selection(argument.Of)
	}
	for _, run := range a.Runs {
		l.selection(run.Outages)
	}
}

func newLedger(study *Study) *ledger {
	l := &ledger{open: study.Described != nil}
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

// account is the last check, and independent of the rules that made the study: an element or a
// computed quantity of the question that is nowhere in the study was swallowed by one of them.
func (p *parser) account(s items) {
	l := newLedger(&p.study)
	if l.open {
		return
	}
	summary := slices.ContainsFunc(p.study.Steps, func(step Step) bool { return step.Ask != nil && step.Ask.Optional })
	for _, it := range s {
		var found bool
		switch {
		case it.is(element):
			found = !slices.ContainsFunc(it.refs, func(ref Ref) bool {
				return !slices.ContainsFunc(l.refs, func(r Ref) bool { return r.Index == ref.Index && r.Name == ref.Name })
			})
		case it.is(quantity, "loss", "reactive_loss", "angle", "cost", "price", "unbalance", "ip", "ith", "ib"):
			found = slices.ContainsFunc(l.quantities, func(id string) bool { return slices.Contains(strings.Split(id, "_"), it.Meaning) || id == it.Meaning })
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
