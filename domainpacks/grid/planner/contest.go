package planner

import (
	"cmp"
	"slices"

	"capstone/domainpacks/grid/planner/grammar"
)

// contestOf returns how a study sets its values against each other. "The difference between A
// and B" is a contest if there is no edit or second run for it to be about.
func (s *session) contestOf(study *grammar.Study) string {
	var changes []*grammar.Ask
	for _, step := range study.Steps {
		if a := step.Ask; a == nil || a.Change != "change" || len(a.Runs) > 1 || a.FromBase {
			return study.Contest
		}
		changes = append(changes, step.Ask)
	}
	if study.Contest != "" || len(changes)*max(len(study.Networks), 1) != 2 || len(study.Networks) == 0 && len(s.Layers) > 0 {
		return study.Contest
	}
	for _, a := range changes {
		a.Change = ""
	}
	return grammar.Difference
}

// repeatedContest returns the last turn's contest if the study asks for the same values after an edit.
func (s *session) repeatedContest(study *grammar.Study) string {
	asks := slices.DeleteFunc(slices.Clone(study.Steps), func(step grammar.Step) bool { return step.Ask == nil })
	same := slices.EqualFunc(asks, s.Asks, func(step grammar.Step, old grammar.Ask) bool { return encode(step.Ask) == encode(old) })
	return ifElse(same && len(asks) < len(study.Steps), s.Contest, "")
}

// balanceOnOneFlow takes the load from the power flow too, where it is set against the generation.
// The load of the input data includes what has no supply.
func balanceOnOneFlow(study *grammar.Study) {
	generates := func(step grammar.Step) bool { return step.Ask != nil && step.Ask.Quantity == "generation" }
	for _, step := range study.Steps {
		if a := step.Ask; a != nil && a.Of.Kind == "load" && len(a.Runs) == 1 && slices.ContainsFunc(study.Steps, generates) {
			a.Runs = []grammar.Run{a.Runs[0]}
			a.Runs[0].Analysis = cmp.Or(a.Runs[0].Analysis, "powerflow")
		}
	}
}

// enter keeps a finding's values for a contest, with the words for what they were found on.
func (s *session) enter(found finding, variant string) {
	values := slices.Clone(found.values)
	for i := range values {
		if values[i].label += values[i].where; variant != "" {
			values[i].label += s.say(" (%s)", "（%s）", variant)
		}
	}
	s.entries = append(s.entries, values)
}

// sides returns the values to set against each other: those of the only finding, or the first of each.
func (s *session) sides(contest string) (sides []measured) {
	for _, values := range s.entries {
		if len(values) == 0 || len(s.entries) > 1 && len(values) > 1 && values[1].owner != "" {
			sides = nil
			break
		}
		sides = append(sides, values[:ifElse(len(s.entries) == 1, len(values), 1)]...)
	}
	if len(sides) < 2 || len(sides) > 2 && contest != grammar.Max && contest != grammar.Min {
		s.decline("Which two values should I compare? Name each, as in \"the loading of one line and of another\".", "要比较哪两个值？请分别指明，例如两条线路各自的负载率。")
	}
	for i, side := range sides {
		if side.flow {
			sides[i].value = s.calculate("abs", side.value)
			once(&s.conditions, s.say("flows are compared by size", "潮流按绝对值比较"))
		}
	}
	return sides
}

// decide words the outcome of a contest.
func (s *session) decide(contest string) string {
	sides := s.sides(contest)
	if contest == grammar.Max || contest == grammar.Min {
		slices.SortStableFunc(sides, func(a, b measured) int { return compareNumbers(a.value, b.value, contest == grammar.Max) })
	}
	first, second := sides[0], sides[1]
	if contest == grammar.Ratio {
		return s.say("The ratio is %s.", "比值为 %s。", s.calculate("ratio", first.value, second.value))
	}
	gap := s.calculate("difference", first.value, second.value)
	how := ifElse(gap.number() > 0, s.say("higher", "高"), s.say("lower", "低"))
	text := s.say("The %s is %s than the %s, by %s.", "%[1]s比%[3]s%[2]s %[4]s。", first.label, how, second.label, s.calculate("abs", gap))
	if gap.number() == 0 {
		text = s.say("The %s equals the %s.", "%s与%s相同。", first.label, second.label)
	}
	switch contest {
	case grammar.Max, grammar.Min:
		if first.owner != "" && first.owner != second.owner && gap.number() != 0 {
			return s.say("%s. %s", "%s。%s", capital(first.owner), text)
		}
	case "gt", "lt":
		return s.say("%s. %s", "%s。%s", s.calculate(contest, first.value, second.value), text)
	case grammar.Shortfall:
		gap = s.calculate("difference", second.value, first.value)
		fallthrough
	case grammar.Difference:
		if gap.number() <= 0 {
			return s.say("The difference is %s. %s", "相差 %s。%s", gap, text)
		}
	}
	return text
}

func compareNumbers(a, b fact, descending bool) int {
	if descending {
		a, b = b, a
	}
	return cmp.Compare(a.number(), b.number())
}
