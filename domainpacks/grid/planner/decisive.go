package planner

import (
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// decisive answers for a value that a contingency study does not keep: the power on one branch,
// or the slack's. It finds the outage that bears hardest on the element, and solves that one.
func (w sweeper) decisive() finding {
	a, at := w.ask, w.at
	a.Quantity, a.Which, a.Outage, a.Reduce = a.Subject(), false, false, ""
	slack, low := a.Of.Kind == "ext_grid", a.Of.Rank != nil && a.Of.Rank.Order == grammar.Min
	if a.Form != grammar.Value || a.Of.Filter != nil || listLimit(a) > 1 && a.Of.Rank != nil || low && !slack || w.run.Analysis != "contingency" {
		w.unavailable()
	}
	a.Of.Rank = nil
	var kind, index fact
	var how string
	if slack {
		sort := sortBy("slack_burden_mw", !low)
		row := w.table("res_outage", []string{sort.Field}, w.solved(), sort, 1).at("rows", 0)
		kind, index = row.at("element_kind"), row.at("element_index")
		how = w.say("leaves the slack the %s to supply", "平衡机出力%s", ifElse(low, w.say("least", "最小"), w.say("most", "最大")))
	} else {
		branch := w.pointed(a.Of, at, "loading")[0]
		row := w.table("res_"+branch.Kind+"_worst", []string{"max_outage_kind", "max_outage_index"}, []protocol.Filter{among("index", []int{branch.Index})}, nil, 1).at("rows", 0)
		kind, index = row.at("max_outage_kind"), row.at("max_outage_index")
		how = w.say("loads %s most", "%s 的负载率最高", branch.Label)
	}
	if !index.known() {
		w.noOutageValue()
	}
	lost := element{Kind: kind.text(), Index: index.integer(), Label: w.identify(kind.text(), index, fact{}, false)}
	run := w.run
	run.Outages = new(selectionOf(lost))
	w.session.outages[encode(run.Outages)] = []element{lost}
	found := w.value(a, at, run)
	w.attend([]element{lost})
	cause := w.say("That is with %s out, which %s.", "这是%s 停运时的值，此时%s。", lost.Label, how)
	if w.ask.Which && w.ask.Outage {
		found.text = w.say("The outage of %s %s. %s", "%s 停运时%s。%s", lost.Label, how, found.text)
	} else {
		found.text = strings.TrimSpace(found.text + w.say(" ", "") + cause)
	}
	return found
}
