// Package notes says when a model's data makes an answer hollow: true of the
// numbers given, and of no use about a real network.
package notes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

const (
	// placeholderMVA is above any circuit ever built. Case files write 9,900 MVA or more for "no limit".
	placeholderMVA = 9000
	// A state is far outside its limits if a voltage is off by farVoltagePU, or a loading is farLoading times its limit.
	farVoltagePU = 0.1
	farLoading   = 2
)

// OfModel returns the notes on a network's input data.
func OfModel(net *network.Network) (notes []protocol.Note) {
	notes = ratings(storedOptions(imported(net), net), net.Table("line"), lineRatings(net))
	notes = ratings(notes, net.Table("trafo"), trafoRatings(net.Table("trafo")))
	notes = zeroed(notes, net.Table("sgen"), protocol.GenerationZeroed)
	notes = zeroed(notes, net.Table("gen"), protocol.GenerationZeroed)
	return zeroed(notes, net.Table("load"), protocol.LoadZeroed)
}

// imported returns the part of a file's import report that could change an answer.
func imported(net *network.Network) (notes []protocol.Note) {
	report := net.Table(network.ImportTable)
	messages, counts := report.Texts("message"), report.FloatsOr("count", 1)
	for row, code := range report.Texts("code") {
		if code != "" {
			notes = append(notes, protocol.Note{Code: code, Table: report.Name, Count: int(counts[row]), Value: math.NaN(), Message: messages[row]})
		}
	}
	return notes
}

func storedOptions(notes []protocol.Note, net *network.Network) []protocol.Note {
	var settings []string
	for name, value := range net.StoredOptions() {
		settings = append(settings, fmt.Sprintf("%s=%v", name, value))
	}
	if slices.Sort(settings); settings == nil {
		return notes
	}
	return append(notes, protocol.Note{Code: protocol.ImportApproximated, Table: network.OptionsTable, Count: len(settings), Value: math.NaN(),
		Message: "unless told otherwise, AC power flows take the file's own options: " + strings.Join(settings, ", ")})
}

// lineRatings returns what one circuit of each line can carry, in MVA.
func lineRatings(net *network.Network) []float64 {
	lines, buses := net.Table("line"), net.Table("bus")
	kv, from, mva := buses.Floats("vn_kv"), lines.Floats("from_bus"), make([]float64, lines.Len())
	for row, ka := range lines.Floats("max_i_ka") {
		if bus, ok := buses.Row(int(from[row])); ok {
			mva[row] = math.Sqrt(3) * kv[bus] * ka
		}
	}
	return mva
}

// trafoRatings gives none where the rated power is only the base of the impedance.
func trafoRatings(t *table.Table) []float64 {
	mva := slices.Clone(t.Floats("sn_mva"))
	for row, unrated := range t.FloatsOr("unrated", 0) {
		if unrated != 0 {
			mva[row] = 0
		}
	}
	return mva
}

func ratings(notes []protocol.Note, t *table.Table, mva []float64) []protocol.Note {
	placeholders, missing, total, lowest := 0, 0, 0, math.Inf(1)
	for row, on := range network.InService(t) {
		if on == 0 {
			continue
		}
		if total++; !(mva[row] > 0) || math.IsInf(mva[row], 0) {
			missing++
		} else if mva[row] >= placeholderMVA {
			placeholders, lowest = placeholders+1, min(lowest, mva[row])
		}
	}
	if placeholders > 0 {
		notes = append(notes, protocol.Note{Code: protocol.PlaceholderRatings, Table: t.Name, Count: placeholders, Value: lowest, Unit: "MVA",
			Message: fmt.Sprintf("%d of %d %s are rated at %.0f MVA or more, a placeholder, so their loading says nothing about overloads",
				placeholders, total, plurals[t.Name], lowest)})
	}
	if missing > 0 {
		notes = append(notes, protocol.Note{Code: protocol.MissingRatings, Table: t.Name, Count: missing, Value: math.NaN(),
			Message: fmt.Sprintf("%d of %d %s have no rating, so their loading is unknown", missing, total, plurals[t.Name])})
	}
	return notes
}

var plurals = map[string]string{"bus": "buses", "line": "lines", "trafo": "transformers", "trafo3w": "three-winding transformers",
	"sgen": "static generators", "gen": "generators", "load": "loads"}

// zeroed notes a table whose scaling column takes away all of its power.
func zeroed(notes []protocol.Note, t *table.Table, code string) []protocol.Note {
	power, scaling := t.FloatsOr("p_mw", 0), t.FloatsOr("scaling", 1)
	count, mw := 0, 0.0
	for row, on := range network.InService(t) {
		if on == 0 || power[row] == 0 {
			continue
		}
		if scaling[row] != 0 {
			return notes
		}
		count, mw = count+1, mw+power[row]
	}
	if count == 0 {
		return notes
	}
	return append(notes, protocol.Note{Code: code, Table: t.Name, Count: count, Value: mw, Unit: "MW",
		Message: fmt.Sprintf("all %d %s have a scaling of zero, so their %.6g MW are not in the results", count, plurals[t.Name], mw)})
}

// OfOutcome returns the notes on a network and on the state that a study found
// in it. A study that computes no such state gets only those of the import.
func OfOutcome(net *network.Network, operation string, outcome *study.Outcome) []protocol.Note {
	if table.Find(outcome.Tables, "res_bus") == nil && table.Find(outcome.Tables, "res_outage") == nil {
		if table.Find(outcome.Tables, "res_step") != nil {
			return OfModel(net)
		}
		return imported(net)
	}
	notes := append(OfModel(net), ofSummary(outcome.Summary)...)
	set, _ := limits.Of(net, protocol.Limits{}) // only the user's own can be refused
	violations := set.Check(operation, outcome).Violations
	for _, band := range set {
		var worst limits.Violation
		count := 0
		for _, v := range violations {
			if v.Band == band && isFar(v) {
				if count++; v.Deviation() > worst.Deviation() {
					worst = v
				}
			}
		}
		if count > 0 {
			notes = append(notes, protocol.Note{Code: protocol.FarOutsideLimits, Table: band.Table.Name, Count: count, Value: worst.Value, Unit: band.Unit,
				Message: fmt.Sprintf("%d of %d %s are far outside their limits (%.4g %s at index %d, against %.4g), so the data or the operating point is not realistic there",
					count, band.Table.Len(), plurals[band.Table.Name], worst.Value, band.Unit, band.Table.Index[worst.Row], worst.Limit)})
		}
	}
	return notes
}

// ofSummary repeats what qualifies every value of a solution, for a reader who takes only one of them.
func ofSummary(summary map[string]any) (notes []protocol.Note) {
	count, _ := summary["unsupplied_bus_count"].(int)
	if stored, ok := summary["unsupplied_bus_count"].(float64); ok { // as a stored result has it
		count = int(stored)
	}
	if lost, known := summary["lost_load_mw"].(float64); known && count > 0 {
		notes = append(notes, protocol.Note{Code: protocol.UnsuppliedBuses, Table: "bus", Count: count, Value: lost, Unit: "MW",
			Message: fmt.Sprintf("the values leave out the buses without supply: %d, with %.6g MW of load", count, lost)})
	}
	if summary["low_voltage_solution"] == true {
		notes = append(notes, protocol.Note{Code: protocol.LowVoltageSolution, Table: "bus", Value: math.NaN(),
			Message: "this is a low-voltage solution, not a normal operating point"})
	}
	return notes
}

func isFar(v limits.Violation) bool {
	if v.Kind == protocol.LoadingHigh {
		return v.Value > farLoading*v.Limit
	}
	return v.Deviation() > farVoltagePU
}
