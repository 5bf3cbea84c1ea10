package shortcircuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

func anyRated(switches *table.Table, field string) bool {
	return slices.ContainsFunc(switches.Floats(field), func(ka float64) bool { return ka > 0 })
}

// checkBreakers compares each rated switch with the whole fault level of its bus, or the higher
// of its two. That is the most it can see, whichever side of it the fault is on.
func (s *Study) checkBreakers(buses *table.Table, outcome *study.Outcome) {
	switches := s.Net.Table("switch")
	breaking, making := switches.Floats("rated_breaking_ka"), switches.Floats("rated_making_ka")
	bus, element, et := switches.Floats("bus"), switches.Floats("element"), switches.Texts("et")
	level := func(row int, values []float64) float64 {
		sides, highest := []float64{bus[row], element[row]}, math.NaN()
		if et[row] != "b" {
			sides = sides[:1]
		}
		for _, side := range sides {
			if at, ok := buses.Row(int(side)); ok && (math.IsNaN(highest) || values[at] > highest) {
				highest = values[at]
			}
		}
		return highest
	}
	initial, peak := buses.Floats("ikss_ka"), buses.Floats("ip_ka")
	var rows, index []int
	for row := range breaking {
		if (breaking[row] > 0 || making[row] > 0) && !math.IsNaN(level(row, initial)) {
			rows, index = append(rows, row), append(index, switches.Index[row])
		}
	}
	if len(rows) == 0 {
		return
	}
	t := table.New("res_breaker", index)
	ikss, ratedBreaking, ip, ratedMaking := t.AddNumbers("ikss_ka"), t.AddNumbers("rated_breaking_ka"), t.AddNumbers("ip_ka"), t.AddNumbers("rated_making_ka")
	duty, adequate, overstressed := t.AddNumbers("duty_percent"), t.Add("adequate", table.Boolean).Floats, 0
	for i, row := range rows {
		ikss[i], ratedBreaking[i], ip[i], ratedMaking[i] = level(row, initial), breaking[row], level(row, peak), making[row]
		if breaking[row] > 0 {
			duty[i] = 100 * ikss[i] / breaking[row]
		}
		if making[row] > 0 {
			duty[i] = max(duty[i], 100*ip[i]/making[row])
		}
		if duty[i] <= 100 {
			adequate[i] = 1
		} else {
			overstressed++
		}
	}
	outcome.Tables = append(outcome.Tables, t)
	outcome.Summary["breaker_count"], outcome.Summary["overstressed_breaker_count"] = len(rows), overstressed
}
