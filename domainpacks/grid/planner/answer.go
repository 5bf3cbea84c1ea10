package planner

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"capstone/authorities/grid/protocol"
	"capstone/kernel/claim"
	"capstone/kernel/pack"
)

var errUnsupported = errors.New("no rule reads this study")

// answer is a draft in the making.
type answer struct {
	turn  *pack.Turn
	draft claim.Draft
	last  pack.Result
}

func (a *answer) say(english, chinese string, args ...any) string {
	if a.draft.Language == "zh" {
		return fmt.Sprintf(chinese, args...)
	}
	return fmt.Sprintf(english, args...)
}

func (a *answer) decline(english, chinese string, args ...any) claim.Draft {
	return claim.Draft{Status: claim.Declined, Language: a.draft.Language, Text: a.say(english, chinese, args...)}
}

func (a *answer) call(id string, arguments, out any) (err error) {
	a.last, err = a.turn.Call(id, arguments, out)
	return err
}

func (a *answer) run(s study) error {
	var opened protocol.Context
	if err := a.call("context.open", protocol.OpenContext{ModelID: s.network}, &opened); err != nil {
		return err
	}
	in := protocol.InContext{ContextRef: opened.ContextRef}
	a.draft.Reading = a.say("Reading: %s", "理解为：%s", opened.Model.Model)
	if s.index != "" {
		a.draft.Reading += a.say("; %s index %s", "；%s 索引 %s", s.kind, s.index)
		if err := a.call("model.element.get", protocol.ElementQuery{InContext: in, Kind: s.kind, Namespace: "pandapower_index", Identifier: s.index}, nil); err != nil {
			return err
		}
	}
	switch {
	case s.quantity == "ends" && s.index != "" && (s.kind == "line" || s.kind == "trafo"):
		err := a.call("topology.branch.endpoints.get", protocol.BranchQuery{InContext: in, Kind: s.kind, Namespace: "pandapower_index", Identifier: s.index}, nil)
		a.draft.Text = a.say("It connects the bus named %s (index %s) and the bus named %s (index %s).", "连接名称为 %s（索引 %s）和名称为 %s（索引 %s）的母线。",
			a.last.Slot("/from_bus/name"), a.last.Slot("/from_bus/index"), a.last.Slot("/to_bus/name"), a.last.Slot("/to_bus/index"))
		return err
	case s.quantity == "count" && s.kind != "" && s.index+s.order == "":
		err := a.call("model.dataset.describe", protocol.ModelDataset{InContext: in, Dataset: "network." + s.kind}, nil)
		a.draft.Text = a.say("The number is %s.", "数量为 %s。", a.last.Slot("/row_count"))
		return err
	case s.quantity == "" || s.quantity == "ends" || s.quantity == "count":
		return errUnsupported
	}
	return a.solve(s, in)
}

func (a *answer) solve(s study, in protocol.InContext) error {
	var result protocol.Analysis
	operation := cmp.Or(s.analysis, "powerflow.ac")
	if err := a.call("analysis.run", protocol.RunAnalysis{InContext: in, Operation: operation}, &result); err != nil {
		return err
	}
	a.draft.Reading += "; " + operation
	if s.quantity == "loss" && s.kind+s.order == "" {
		a.draft.Text = a.say("The active power losses are %s.", "有功网损为 %s。", a.last.Slot("/summary/total_active_loss_mw"))
		return nil
	}
	query := protocol.Query{Selection: protocol.Selection{Dataset: "result.res_" + cmp.Or(s.kind, "bus")}, Select: []string{"index", s.quantity}}
	if index, err := strconv.Atoi(s.index); err == nil && s.order == "" {
		query.Where = map[string]any{"index": index}
	} else if s.order != "" && s.index == "" {
		query.Sort = &protocol.Sort{Field: s.quantity, Direction: s.order}
	} else {
		return errUnsupported
	}
	err := a.call("result.dataset.query", protocol.ResultQuery{OfResult: protocol.OfResult{ResultRef: result.ResultRef}, Query: query, Limit: min(max(s.limit, 1), 100)}, nil)
	a.draft.Text = a.say("%s, at index %s.", "%s，索引 %s。", a.last.Slot("/rows/*/"+s.quantity), a.last.Slot("/rows/*/index"))
	return err
}
