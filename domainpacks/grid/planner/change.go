package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

// change answers how something differs between two states, or else between two runs.
func (s *session) change(a grammar.Ask) (found finding) {
	before := s.lastTurn()
	switch {
	case a.FromBase:
		before = unedited
	case s.baseline >= 0:
		before = state(s.baseline)
	}
	runs := a.Runs
	// "The voltage rise in the high-load case" is that of the last edit, in that case.
	inCases := a.Change != "compare" && len(s.Layers) > 0 && caseOf(runs[0]) != "" && (len(runs) == 2 || a.Change == "up" || len(s.Asks) > 0 && s.Asks[0].Change != "")
	if old := s.Run; !inCases && len(s.Layers) == s.start && len(runs) == 1 && s.continued && encode(old) != encode(runs[0]) && s.supplies(cmp.Or(old.Analysis, "powerflow"), a.Subject()) && (len(runs[0].Options) != len(old.Options) || runs[0].Method != old.Method) {
		runs = []grammar.Run{old, runs[0]}
	} else if !inCases && s.Former != nil && len(s.Layers) == s.start && len(runs) == 1 && !a.FromBase && len(a.Of.Refs) < 2 {
		runs = []grammar.Run{*s.Former, runs[0]} // "… and with AC?", then "what is the difference?"
	}
	if a.Moves != "" {
		if len(runs) == 2 && len(s.Layers) == s.start {
			return s.movers(a, s.now(), [2]grammar.Run(runs))
		} else if len(runs) > 1 || len(s.Layers) == 0 {
			s.nothingToCompare()
		}
		return s.movers(a, before, [2]grammar.Run{runs[0], runs[0]})
	}
	plain := a
	plain.Change, plain.Form = "", ifElse(a.Form == grammar.Whether, grammar.Value, a.Form)
	if a.Unit == "percent" && s.words.Quantities[a.Subject()].Unit != "percent" {
		plain.Unit = ""
	}
	switch {
	case len(runs) == 2 && len(s.Layers) == s.start && !inCases:
		s.sharpen(&plain, s.now())
		if len(a.Runs) == 2 && (a.Change == "up" || a.Change == "down") { // "how much more is A than B"
			runs = []grammar.Run{runs[1], runs[0]}
		}
		once(&s.conditions, s.say("the change is from %s to %s", "变化量为从%s到%s", s.variant(runs, runs[0]), s.variant(runs, runs[1])))
		var sides [2]finding
		for i, run := range runs {
			sides[i] = s.find(plain, s.now(), run)
			for j := range sides[i].values {
				sides[i].values[j].where += s.say(" (%s)", "（%s）", s.variant(runs, run))
			}
		}
		return s.difference(a, sides[0], sides[1])
	case len(a.Of.Refs) > 1 && len(s.Layers) == s.start:
		if plain.Which = false; a.Unit == "percent" && a.Quantity == "voltage" {
			plain.Quantity = "voltage_percent"
		}
		found = s.find(plain, s.now(), runs[0])
		if v := found.values; len(v) == 2 {
			gap, size := s.calculate("difference", v[0].value, v[1].value), ""
			if gap.number() < 0 {
				size = s.say(", or %s in size", "，绝对值为 %s", s.calculate("abs", gap))
			}
			found.text = s.say("The difference is %s%s. ", "相差 %s%s。", gap, size) + found.text
		}
		return found
	case isSweep(runs[0]) && s.single(runs[0], s.now()):
		return s.difference(a, s.find(plain, s.now(), grammar.Run{Method: runs[0].Method, Options: runs[0].Options}), s.find(plain, s.now(), runs[0]))
	case len(s.Layers) == 0 && a.Change == "compare" && a.Unit == plain.Unit && (len(s.verdicts) > 0 || !strings.Contains(s.question, "before") && !strings.Contains(s.question, "前后")):
		return s.find(plain, s.now(), runs[0]) // networks or quantities side by side
	case len(s.Layers) == 0, s.baseline == len(s.Layers):
		if len(s.verdicts) == 0 {
			s.nothingToCompare()
		}
		before = s.now()
	}
	if before > 0 && int(before) < len(s.Layers) {
		once(&s.conditions, s.say("the change is from the state before \"%s\"", "变化量相对于“%s”之前的状态", s.Layers[before].Said))
	}
	s.sharpen(&plain, before)
	for _, run := range runs {
		one := s.difference(a, s.find(plain, before, run), s.find(plain, s.now(), run))
		if len(runs) > 1 {
			one.text = s.say("%s (%s).", "%s（%s）。", strings.TrimRight(one.text, ".。"), s.variant(runs, run))
		}
		found.add(one)
	}
	return found
}

func (s *session) nothingToCompare() {
	s.decline("Compared with what? The network has not been edited. State a change, such as a line out of service.", "与什么比较？网络尚未修改。请说明一项改动，例如某条线路停运。")
}

// sharpen gives "the voltage rise" or "the change in loading" one value to be about.
func (s *session) sharpen(a *grammar.Ask, before state) {
	of := &a.Of
	if a.Quantity == "voltage" && grammar.IsBranch(of.Kind) {
		s.decline("The voltage at which bus? A branch has two.", "请指明是哪个母线的电压，支路有两端。")
	}
	if of.Narrowed() || a.Reduce != "" || s.words.Quantities[a.Quantity].Adds || a.Quantity == "cost" || a.Form != grammar.Value {
		return
	}
	if int(before) < len(s.Layers) && s.atAddition(a) {
		return
	}
	if of.Kind != "" && of.Kind != "branch" && s.count(s.now(), of.Kind).integer() <= inlineRows {
		return // few enough to give each
	}
	of.Rank, a.Quantity = &grammar.Rank{Order: grammar.Worst, By: a.Quantity}, ""
}

// difference sets two findings side by side.
func (s *session) difference(a grammar.Ask, before, after finding) (found finding) {
	if len(before.values) == 0 || len(before.values) != len(after.values) {
		if s.improves {
			s.cannotJudge()
		} else if before.text == "" && after.text == "" {
			return found
		}
		found.text = s.say("Before: %s After: %s", "之前：%s之后：%s", before.text, after.text)
		found.tables = append(before.tables, after.tables...)
		return found
	}
	for i, now := range after.values {
		old := before.values[i]
		if !old.value.known() || !now.value.known() {
			s.decline("There is no %s to compare, as it has no value in one of the two states.", "%s在其中一个状态下没有值，无法比较。", now.label)
		}
		operation, from, to := "difference", old.value.String()+old.where, now.value.String()+now.where
		if a.Unit == "percent" && s.words.Quantities[a.Subject()].Unit != "percent" {
			operation = "percent_change"
		}
		delta := s.calculate(operation, now.value, old.value)
		var text string
		switch {
		case a.Change == "compare":
			text = s.say("The %s goes from %s to %s, a change of %s.", "%s从 %s 变为 %s，变化量为 %s。", now.label, from, to, delta)
		case delta.number() < 0 && a.Change == "down":
			text = s.say("The %s falls by %s (a change of %s), from %s to %s.", "%s减少 %s（变化量 %s），从 %s 变为 %s。", now.label, s.calculate("abs", delta), delta, from, to)
		case delta.number() < 0:
			text = s.say("The %s changes by %s: it falls by %s, from %s to %s.", "%s变化 %s，即减少 %s，从 %s 变为 %s。", now.label, delta, s.calculate("abs", delta), from, to)
		case delta.number() > 0:
			text = s.say("The %s rises by %s, from %s to %s.", "%s增加 %s，从 %s 变为 %s。", now.label, delta, from, to)
		default:
			text = s.say("The %s changes by %s: it stays at %s.", "%s变化 %s，仍为 %s。", now.label, delta, to)
		}
		if s.improves {
			text = s.improvement(a, old.value, now.value) + text
		} else if a.Form == grammar.Whether && i == 0 {
			text = s.say("%s. %s", "%s。%s", s.calculate(map[string]string{"up": "gt", "down": "lt"}[a.Change], now.value, old.value), text)
		}
		found.add(finding{text: text})
	}
	return found
}

// improvement words whether a value has moved the way that anyone would want it to.
func (s *session) improvement(a grammar.Ask, old, now fact) string {
	id, better := a.Subject(), ""
	order := cmp.Or(a.Of.Rank, &grammar.Rank{}).Order
	switch low, high := min(old.number(), now.number()), max(old.number(), now.number()); {
	case slices.Contains([]string{"loss", "reactive_loss", "loading", "cost", "unbalance", "voltage_deviation", "voltage_sag"}, id),
		a.Form == grammar.Count && (a.Of.State == "overloaded" || a.Of.State == "violated"), a.Of.State == "unsupplied":
		better = "lt"
	case strings.HasSuffix(id, "headroom"), strings.HasSuffix(id, "margin"):
		better = "gt"
	case id != "voltage" || a.Form != grammar.Value:
	case order == grammar.Min || order == grammar.Worst || order == "" && high <= 1:
		better = "gt"
	case order == grammar.Max && low >= 1:
		better = "lt"
	}
	if better == "" || a.Optional {
		s.cannotJudge()
	}
	return s.say("%s. ", "%s。", s.calculate(better, now, old))
}

func (s *session) cannotJudge() {
	s.decline("Better in what? I can judge one value, such as the losses, a loading or the lowest voltage. Or ask what changes.",
		"指哪方面的改善？我可以判断单个量，例如网损、负载率或最低电压；也可以改问变化量。")
}
