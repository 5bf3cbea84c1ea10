package grammar

import "slices"

// factorSubject returns what factors next to an item apply to: "load", "generation", "other", or "" if it does not say.
func factorSubject(it *item) string {
	switch {
	case it.is(kind, "load"):
		return "load"
	case it.is(kind, "gen"), it.is(quantity, "generation"):
		return "generation"
	case it.is(kind, "sgen", "storage", "shunt"):
		return "other"
	}
	return ""
}

// takeFactors reads the steps of a time series: "load scaling 0.8, 1" or "at 50% and 100% generation".
// They apply to the loads unless something else is named.
func takeFactors(ask *Ask, s items) {
	role := "load"
	for _, earlier := range ask.Arguments {
		if earlier.Role == "load" || earlier.Role == "generation" {
			role = earlier.Role
		}
	}
	named := false
	for i, it := range s {
		if subject := factorSubject(it); subject != "" {
			role, named = subject, true
			it.used = it.used || subject == "generation" && s.has(number)
		}
		if it.is(asking, "limit") {
			return
		}
		if !it.is(number) || !slices.Contains([]string{"", "times", "percent"}, it.number.Unit) {
			continue
		}
		end := i
		for s.at(end).is(number) {
			end++
		}
		after := s.at(end)
		if after.is(asking, "limit") || after.is(quantity, "loading", "voltage") && after.plain() {
			return
		}
		if !named && factorSubject(after) != "" {
			role = factorSubject(after)
		}
		ask.Arguments, it.used = append(ask.Arguments, Argument{Role: role, Number: &it.number}), true
	}
}
