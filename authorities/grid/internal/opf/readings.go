package opf

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/dispatch"
	"capstone/kernel/table"
)

// reading is a limit at a solution, in the units of the tables.
type reading struct {
	Kind        string  `json:"element_kind"`
	Index       int     `json:"element_index"`
	Name        string  `json:"limit_name"`
	Value       float64 `json:"value"`
	Limit       float64 `json:"limit"`
	Excess      float64 `json:"excess"`
	Unit        string  `json:"unit"`
	ShadowPrice float64 `json:"shadow_price"` // what a unit more of room saves
	OutageKind  string  `json:"outage_kind"`
	OutageIndex float64 `json:"outage_index"`
	weight      float64
}

func (r reading) String() string {
	text := fmt.Sprintf("%s %d %s is %.6g %s against a limit of %.6g", r.Kind, r.Index, r.Name, r.Value, r.Unit, r.Limit)
	if r.OutageKind != "" {
		text += fmt.Sprintf(" without %s %v", r.OutageKind, r.OutageIndex)
	}
	return text
}

// stated takes a limit back from per unit, with its margin, to the number in the table.
func stated(limit float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(limit, 'g', 6, 64), 64)
	if math.Abs(rounded-limit) > 2e-7*math.Abs(limit) {
		return limit
	}
	return rounded
}

// readings returns the limits that are exceeded or hold the solution back.
func (f *formulation) readings(s *dispatch.Solution) (all []reading) {
	matters := func(l *dispatch.Limit) bool { return l.Breached || l.Price != 0 && l.Lo < l.Hi }
	add := func(l *dispatch.Limit, fields [2]field, scale float64, unit string) *reading {
		bound, from := l.Lo, fields[0]
		if l.Hi-l.Value < l.Value-l.Lo {
			bound, from = l.Hi, fields[1]
		}
		if !matters(l) || from.table == "" {
			return &reading{}
		}
		r := reading{Kind: from.table, Index: f.index(from.element), Name: from.name, Value: l.Value * scale, Limit: stated(bound * scale),
			Unit: unit, ShadowPrice: math.Abs(l.Price / scale), OutageIndex: math.NaN(), weight: l.Weighed}
		if l.Breached {
			r.Excess = math.Abs(r.Value - r.Limit)
		}
		all = append(all, r)
		return &all[len(all)-1]
	}
	pair := func(e element, quantity string) [2]field {
		return [2]field{{e, "min_" + quantity}, {e, "max_" + quantity}}
	}
	for i := range f.Flows {
		if flow := &f.Flows[i]; matters(&flow.Limit) {
			from := field{f.branch(flow.Branch), "max_loading_percent"}
			if r := add(&flow.Limit, [2]field{from, from}, math.Copysign(f.ratings[i], flow.Value), "percent"); flow.Share != 0 {
				outage := f.branch(flow.Outage)
				r.OutageKind, r.OutageIndex = outage.table, float64(f.index(outage))
			}
		}
	}
	for i := range f.Angles {
		if a := &f.Angles[i]; matters(&a.Limit) {
			add(&a.Limit, pair(f.branch(a.Branch), "angle_degree"), 1/radiansPerDegree, "degree")
		}
	}
	for node := range f.Voltages {
		add(&f.Voltages[node], f.voltages[node], 1, "p.u.")
	}
	for i, o := range f.owners {
		p, q := pair(o.element, "p_mw"), pair(o.element, "q_mvar")
		if o.held && o.table != "ext_grid" && f.Units[i].P.Lo == f.Units[i].P.Hi {
			p[0].name, p[1].name = "p_mw", "p_mw"
		}
		add(&f.Units[i].P.Limit, p, f.c.BaseMVA, "MW")
		add(&f.Units[i].Q.Limit, q, f.c.BaseMVA, "Mvar")
	}
	for i, from := range f.links {
		add(&f.Links[i].P.Limit, pair(f.owners[from].element, "p_mw"), f.c.BaseMVA, "MW")
	}
	for row, node := range f.c.NodeOf {
		if s.Shortfalls != nil && int(node) == row {
			p, q := field{element{"bus", row}, "unserved_p_mw"}, field{element{"bus", row}, "unserved_q_mvar"}
			add(&s.Shortfalls[2*node], [2]field{p, p}, f.c.BaseMVA, "MW")
			add(&s.Shortfalls[2*node+1], [2]field{q, q}, f.c.BaseMVA, "Mvar")
		}
	}
	return mergeEnds(all)
}

// mergeEnds makes one reading of those for a branch's two ends.
func mergeEnds(all []reading) (merged []reading) {
	for _, r := range all {
		last := len(merged) - 1
		if last < 0 || r.Unit != "percent" || r.OutageKind != "" || merged[last].OutageKind != "" || r.Kind != merged[last].Kind || r.Index != merged[last].Index {
			merged = append(merged, r)
			continue
		}
		price := r.ShadowPrice + merged[last].ShadowPrice
		if r.Value > merged[last].Value {
			merged[last] = r
		}
		merged[last].ShadowPrice = price
	}
	return merged
}

// readingTable leaves out the columns that would say nothing.
func readingTable(name string, readings []reading, secure bool, omit ...string) *table.Table {
	t := table.FromRecords(name, readings)
	t.Columns = slices.DeleteFunc(t.Columns, func(c *table.Column) bool {
		return slices.Contains(omit, c.Name) || !secure && strings.HasPrefix(c.Name, "outage_")
	})
	return t
}
